"""Imported coverage, in local state, with the version of the code that was measured."""

import json
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from codemem.schema.coverage import CoveredLines
from codemem.store.database import LISTED, json_list
from codemem.store.state import LocalState

_SCHEMA = """
CREATE TABLE IF NOT EXISTS coverage (
    path TEXT, key TEXT, version TEXT, ran INTEGER, runnable INTEGER, tests TEXT,
    PRIMARY KEY (path, key)
);
CREATE TABLE IF NOT EXISTS covered_lines (path TEXT PRIMARY KEY, ran TEXT, missed TEXT)
"""


class CoverageRow(NamedTuple):
    path: str
    key: str
    version: str  # A hash of its text. Empty if it had changed before the report was imported.
    ran: int
    runnable: int
    tests: list[tuple[str, str]]


def save_coverage(
    state: LocalState, lines: Mapping[str, CoveredLines], rows: Iterable[CoverageRow]
) -> None:
    """Replace what was imported before for these files."""
    database = state.open(_SCHEMA)
    with database.writing():
        database.run(f"DELETE FROM coverage WHERE path IN {LISTED}", json_list(lines))
        listed = ((path, *map(json.dumps, lists)) for path, lists in lines.items())
        database.run_many("REPLACE INTO covered_lines VALUES (?, ?, ?)", listed)
        stored = ((*row[:-1], json.dumps(row.tests)) for row in rows)
        database.run_many("REPLACE INTO coverage VALUES (?, ?, ?, ?, ?, ?)", stored)
        state.mark_graph_changed()


def load_lines(state: LocalState, path: str) -> CoveredLines | None:
    rows = state.read("covered_lines", "ran, missed", "path = ?", path)
    return CoveredLines(*map(json.loads, rows[0])) if rows else None


def load_coverage(state: LocalState, paths: Collection[str] | None) -> list[CoverageRow]:
    where = ("true",) if paths is None else (f"path IN {LISTED}", json_list(paths))
    return [
        CoverageRow._make((*row, [(path, key) for path, key in json.loads(tests)]))
        for *row, tests in state.read("coverage", "*", *where)
    ]
