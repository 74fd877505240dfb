"""Writes the graph as CSV files in the layout of `neo4j-admin database import`."""

import re
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any

from codemem.schema.graph import TABLES, Row

ARGUMENTS_FILE = "import.args"
_TYPES = {"STRING": "", "INT64": ":long", "DOUBLE": ":double", "BOOL": ":boolean"}
_TYPES["TIMESTAMP"] = ":datetime"


class Neo4jExport(ExitStack):
    """A GraphSink. Ids repeat between repositories, so each gets id spaces of its own."""

    def __init__(self, folder: Path, repository: str) -> None:
        super().__init__()
        self._folder = folder
        self._repository = repository
        self._space = re.sub(r"\W+", "_", repository, flags=re.ASCII)
        self._files: dict[str, IO[str]] = {}
        self._arguments = ["--multiline-fields=true"]
        self.nodes = self.edges = 0

    def rows(self, table: str, ends: tuple[str, str] | None = None) -> Callable[[Row], None]:
        ends = ends or next(iter(TABLES[table].ends), None)
        in_order = TABLES[table].in_order()

        def add(row: Row) -> None:
            if ends:
                self.edges += 1
            else:
                self.nodes += 1
            fields = (*in_order(row), *(() if ends else (self._repository,)), table)
            self._file(table, ends).write(",".join(map(_field, fields)) + "\n")

        return add

    def flush(self) -> None:
        """Nothing is loaded until the importer runs, and it takes files in any order."""

    def write_arguments(self) -> None:
        lines = "".join(f"{argument}\n" for argument in self._arguments)
        (self._folder / ARGUMENTS_FILE).write_text(lines, encoding="utf-8")

    def _file(self, table: str, ends: tuple[str, str] | None) -> IO[str]:
        name = "-".join((table, *(ends or ()))) + ".csv"
        if name not in self._files:
            file = (self._folder / name).open("w", encoding="utf-8", errors="replace", newline="")
            self._files[name] = self.enter_context(file)
            file.write(",".join(self._header(table, ends)) + "\n")
            self._arguments.append(f"--{'relationships' if ends else 'nodes'}={name}")
        return self._files[name]

    def _header(self, table: str, ends: tuple[str, str] | None) -> list[str]:
        columns = [name + _TYPES[kind] for name, kind in TABLES[table].columns.items()]
        if ends:
            start, end = (f"({self._space}_{end})" for end in ends)
            return [f":START_ID{start}", f":END_ID{end}", *columns, ":TYPE"]
        return [f"{columns[0]}:ID({self._space}_{table})", *columns[1:], "repository", ":LABEL"]


def _field(value: Any) -> str:
    """The importer tells an empty string from no value by its quotes, which `csv` cannot write."""
    if isinstance(value, str):
        return '"' + value.replace('"', '""') + '"'
    return "" if value is None else str(value).lower()
