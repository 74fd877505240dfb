"""Imported coverage, in local state, with the version of each function that was measured."""

import json
from collections.abc import Collection, Iterable
from typing import NamedTuple

from codemem.store.database import LISTED, json_list
from codemem.store.state import LocalState

_SCHEMA = """
CREATE TABLE IF NOT EXISTS coverage (
    path TEXT, key TEXT, version TEXT, ran INTEGER, runnable INTEGER, tests TEXT,
    PRIMARY KEY (path, key)
)
"""


class CoverageRow(NamedTuple):
    path: str
    key: str
    version: str  # A hash of its text. Empty if it had changed before the report was imported.
    ran: int  # Lines.
    runnable: int
    tests: list[tuple[str, str]]


def save_coverage(state: LocalState, paths: Iterable[str], rows: Iterable[CoverageRow]) -> None:
    """Replace what was imported before for these files."""
    database = state.open(_SCHEMA)
    with database.writing():
        database.run(f"DELETE FROM coverage WHERE path IN {LISTED}", json_list(paths))
        stored = ((*row[:-1], json.dumps(row.tests)) for row in rows)
        database.run_many("REPLACE INTO coverage VALUES (?, ?, ?, ?, ?, ?)", stored)
        state.mark_graph_changed()


def load_coverage(state: LocalState, paths: Collection[str] | None) -> list[CoverageRow]:
    where = ("true",) if paths is None else (f"path IN {LISTED}", json_list(paths))
    return [
        CoverageRow._make((*row, [(path, key) for path, key in json.loads(tests)]))
        for *row, tests in state.read("coverage", "*", *where)
    ]
