"""Loads rows into a new Kuzu database, by way of CSV files: nothing else is fast enough."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from codemem.cypher.rows import CatalogRows
from codemem.cypher.rows.memories import NOT_SOURCE
from codemem.schema.errors import CodememError
from codemem.schema.graph import CODE_TABLES, TABLES, Row, Table
from codemem.workspace.child import Child

_LOAD_SECONDS = 600


class GraphLoad:
    """A GraphSink. A child process loads each flush while the next rows are being written."""

    def __init__(self, database: Path, expected_bytes: int, child: Child) -> None:
        self._database, self._folder = database, database.parent
        self._expected_bytes = expected_bytes
        self._null = f"null-{os.urandom(8).hex()}"
        self._open: dict[tuple[str, tuple[str, ...]], tuple[IO[str], Callable[[Row], None]]] = {}
        self._files = self._unanswered = 0
        self._child = child

    def run(self, rows: CatalogRows, *, has_code: bool) -> None:
        """Return when all is on the disk. With `has_code`, only the memories are replaced."""
        self._send("open_database", str(self._database), False, self._expected_bytes)
        if has_code:
            self._send("execute", _without_memories())
        else:
            self._send("execute", _transaction(map(_create_table, TABLES.values())))
            rows.add_code(self)
        rows.add_memories(self)
        self.flush()
        self._send("close_database")
        self._wait()
        for path in self._folder.glob("*.csv"):
            path.unlink()

    def rows(self, table: str, ends: tuple[str, str] | None = None) -> Callable[[Row], None]:
        key = (table, ends or next(iter(TABLES[table].ends), ()))
        if key not in self._open:
            self._files += 1
            path = self._folder / f"{self._files}.csv"
            file = open(path, "w", encoding="utf-8", errors="replace", newline="")  # noqa: SIM115
            self._open[key] = (file, _row_writer(file, TABLES[table], self._null))
        return self._open[key][1]

    def flush(self) -> None:
        copies = []
        for table, ends in sorted(self._open, key=lambda key: bool(key[1])):
            file = self._open.pop((table, ends))[0]
            file.close()
            if os.path.getsize(file.name):
                copies.append(self._copy(table, ends, Path(file.name)))
        if copies:  # On its own, each would end with a checkpoint.
            self._send("execute", _transaction(copies))

    def close(self) -> None:
        self._child.close()
        for file, _ in self._open.values():
            with suppress(OSError):
                file.close()

    def _wait(self) -> None:
        try:
            for _ in range(self._unanswered):
                self._child.receive()
        except CodememError as error:
            raise CodememError(
                f"The graph could not be built: {error}. Check the free memory, and the free "
                f"space in {self._folder.parent}. Memories and recall do not need it."
            ) from None

    def _send(self, function: str, *arguments: Any) -> None:
        self._child.send(function, *arguments, seconds=_LOAD_SECONDS)
        self._unanswered += 1

    def _copy(self, table: str, ends: tuple[str, ...], path: Path) -> str:
        options = "header=false, parallel=false, auto_detect=false, escape='\"'"
        options += f", null_strings=['{self._null}']"
        if ends:
            options += f", from='{ends[0]}', to='{ends[1]}'"
        # The child works in the database's folder, so no path of the user's has to be quoted.
        return f"COPY `{table}` FROM '{path.name}' ({options});"


def _row_writer(file: IO[str], table: Table, null_text: str) -> Callable[[Row], None]:
    """Quote every value. Few rows need more than that, so this is far quicker than `csv`."""
    # The sentinel keeps "" apart from null, and Kuzu reads it in strings alone.
    nulls = [null_text if kind == "STRING" else "" for kind in table.fields.values()]
    in_order = table.in_order()
    template = ",".join(['"%s"'] * len(nulls)) + "\n"
    quotes = template.count('"')

    def write(row: Row) -> None:
        values = in_order(row)
        if None in values:
            pairs = zip(values, nulls, strict=True)
            values = tuple([null if one is None else one for one, null in pairs])
        line = template % values
        if line.count('"') != quotes:
            line = template % tuple([str(one).replace('"', '""') for one in values])
        file.write(line)

    return write


def _without_memories() -> str:
    """Drop their tables and make them anew, so that Kuzu uses the same pages again."""
    tables = [table for table in TABLES.values() if not _is_of_code(table)]
    # One table of edges joins code to code, and also memories to memories.
    pairs = [
        (table.name, f"FROM {source} TO {target}")
        for table in filter(_is_of_code, TABLES.values())
        for source, target in table.ends
        if source not in CODE_TABLES
    ]
    dropping = [
        *(f"ALTER TABLE `{name}` DROP {pair};" for name, pair in pairs),
        *(f"DROP TABLE `{table.name}`;" for table in reversed(tables)),
        f"MATCH (file:CodeFile {{language: '{NOT_SOURCE}'}}) DELETE file;",
    ]
    adding = [f"ALTER TABLE `{name}` ADD {pair};" for name, pair in pairs]
    making = [*map(_create_table, tables), *adding]
    return f"{_transaction(dropping)} CHECKPOINT; {_transaction(making)}"


def _is_of_code(table: Table) -> bool:
    return (table.ends[0][0] if table.ends else table.name) in CODE_TABLES


def _transaction(statements: Iterable[str]) -> str:
    return f"BEGIN TRANSACTION; {''.join(statements)} COMMIT;"


def _create_table(table: Table) -> str:
    columns = [f"`{name}` {kind}" for name, kind in table.columns.items()]
    if table.ends:
        ends = [f"FROM {source} TO {target}" for source, target in table.ends]
        return f"CREATE REL TABLE `{table.name}` ({', '.join(ends + columns)});"
    key = f"PRIMARY KEY ({table.key})"
    return f"CREATE NODE TABLE `{table.name}` ({', '.join([*columns, key])});"
