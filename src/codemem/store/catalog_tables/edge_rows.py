"""The catalog's resolved edges, by the file in which they start, and what resolvers remember."""

import marshal
from collections.abc import Iterable
from typing import Any

from codemem.schema.code import Edge, Node, ResolvedFile
from codemem.store.database import Database, pack, unpack

SCHEMA = """
CREATE TABLE IF NOT EXISTS edges (path TEXT PRIMARY KEY, family TEXT, resolved BLOB);
CREATE TABLE IF NOT EXISTS resolver_notes (
    family TEXT, name TEXT, shard INTEGER, value BLOB, PRIMARY KEY (family, name, shard)
)
"""

PackedFiles = dict[str, bytes]  # By path.
PackedNotes = dict[str, list[bytes]]  # By name, one for each shard of the files.


def pack_resolved(resolved: ResolvedFile) -> bytes:
    """The edges are wrapped once more, so that the rest can be read without them."""
    edges = marshal.dumps([tuple(edge) for edge in resolved.edges])
    nodes = [tuple(node) for node in resolved.nodes]
    unseen = (list(resolved.unresolved), list(resolved.handed))
    return pack((resolved.module, resolved.prefix, edges, resolved.flags, nodes, *unseen))


class EdgeRows:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, path: str, *, with_edges: bool = True) -> ResolvedFile | None:
        blob = self._database.value("SELECT resolved FROM edges WHERE path = ?", path)
        if blob is None:
            return None
        module, prefix, wrapped, flags, nodes, *unseen = unpack(blob)
        edges = list(map(Edge._make, marshal.loads(wrapped))) if with_edges else []
        return ResolvedFile(module, prefix, edges, flags, list(map(Node._make, nodes)), *unseen)

    def notes(self, family: str, name: str) -> list[Any]:
        sql = "SELECT value FROM resolver_notes WHERE family = ? AND name = ?"
        return list(map(unpack, self._database.column(sql, family, name)))

    def drop_family(self, family: str) -> None:
        self._database.run("DELETE FROM edges WHERE family = ?", family)
        self._database.run("DELETE FROM resolver_notes WHERE family = ?", family)

    def remove(self, paths: Iterable[str]) -> None:
        self._database.run_many("DELETE FROM edges WHERE path = ?", ((path,) for path in paths))

    def put(self, family: str, files: PackedFiles, notes: PackedNotes) -> None:
        run_many = self._database.run_many
        run_many("REPLACE INTO edges VALUES (?, ?, ?)", ((p, family, b) for p, b in files.items()))
        run_many(
            "DELETE FROM resolver_notes WHERE family = ? AND name = ?",
            ((family, name) for name in notes),
        )
        run_many(
            "INSERT INTO resolver_notes VALUES (?, ?, ?, ?)",
            ((family, name, *shard) for name in notes for shard in enumerate(notes[name])),
        )
