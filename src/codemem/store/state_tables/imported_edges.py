"""Edges from outside indexes, in local state, with the content of the files that they join."""

import json
from collections.abc import Callable, Mapping

from codemem.schema.code import Edge
from codemem.store.database import LISTED, json_list
from codemem.store.state import LocalState

_SCHEMA = """
CREATE TABLE IF NOT EXISTS imported_edges (
    source_path TEXT, source_content TEXT, target_content TEXT,
    kind TEXT, source TEXT, target_path TEXT, target TEXT, label TEXT, lines TEXT, names TEXT
)
"""
_VERSION = "imported edges"
ContentHash = Callable[[str], str]


def save_imported(state: LocalState, edges: Mapping[str, list[Edge]], content: ContentHash) -> None:
    """Replace what was imported before for these files."""
    database = state.open(_SCHEMA)
    rows = [
        (path, content(path), content(edge.path), *edge[:5], *map(json.dumps, edge[5:7]))
        for path, found in edges.items()
        for edge in found
    ]
    with database.writing():
        database.run(f"DELETE FROM imported_edges WHERE source_path IN {LISTED}", json_list(edges))
        database.run_many("INSERT INTO imported_edges VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
        state.mark_graph_changed()
        state.renew_version(_VERSION)


def imported_version(state: LocalState) -> str:
    """Return a token that changes with each import, by whichever worktree."""
    return state.version(_VERSION)


def load_imported(state: LocalState, content: ContentHash) -> dict[str, list[Edge]]:
    """Return the edges whose two files are as they were, by the path in which they start."""
    edges: dict[str, list[Edge]] = {}
    rows = state.read("imported_edges")
    for path, was, target_was, kind, source, target_path, target, label, lines, names in rows:
        if (content(path), content(target_path)) == (was, target_was):
            lists = tuple(json.loads(lines)), tuple(json.loads(names))
            edge = Edge(kind, source, target_path, target, label, *lists)
            edges.setdefault(path, []).append(edge)
    return edges
