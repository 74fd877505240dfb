"""The catalog's resolved edges, by the two files that they join, and what resolvers remember."""

import marshal
from collections.abc import Iterable, Iterator
from typing import Any

from codemem.schema.code import Edge, Node, ResolvedFile
from codemem.schema.errors import DamagedCacheError
from codemem.store.database import LISTED, Database, json_list, pack, unpack

SCHEMA = """
CREATE TABLE IF NOT EXISTS resolved (path TEXT PRIMARY KEY, family TEXT, meaning BLOB);
CREATE TABLE IF NOT EXISTS borders (path TEXT PRIMARY KEY, border TEXT);
CREATE TABLE IF NOT EXISTS edges (source TEXT, target TEXT, edges BLOB);
CREATE INDEX IF NOT EXISTS edges_by_source ON edges (source);
CREATE INDEX IF NOT EXISTS edges_by_target ON edges (target);
CREATE TABLE IF NOT EXISTS resolver_notes (
    family TEXT, name TEXT, shard INTEGER, value BLOB, PRIMARY KEY (family, name, shard)
)
"""

# All but its edges and its border; the edges, by where they lead; and the border.
PackedFile = tuple[bytes, dict[str, bytes], str]
PackedFiles = dict[str, PackedFile]  # By path.
PackedNotes = dict[str, list[bytes]]  # By name, one for each shard of the files.


def pack_resolved(resolved: ResolvedFile) -> PackedFile:
    by_target: dict[str, list[tuple[Any, ...]]] = {}
    for edge in resolved.edges:
        by_target.setdefault(edge.path, []).append(tuple(edge))
    nodes = [tuple(node) for node in resolved.nodes]
    unseen = (list(resolved.unresolved), list(resolved.handed))
    meaning = pack((resolved.module, resolved.prefix, resolved.flags, nodes, *unseen))
    # Most of these are too small to gain from compression.
    edges = {path: marshal.dumps(edges) for path, edges in by_target.items()}
    return meaning, edges, resolved.border


class EdgeRows:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, path: str, *, with_edges: bool = True) -> ResolvedFile | None:
        blob = self._database.value("SELECT meaning FROM resolved WHERE path = ?", path)
        if blob is None:
            return None
        module, prefix, flags, nodes, *unseen = unpack(blob)
        edges = sorted(edge for _, edge in self.leaving([path])) if with_edges else []
        return ResolvedFile(module, prefix, edges, flags, list(map(Node._make, nodes)), *unseen)

    def borders(self, paths: Iterable[str] | None = None) -> dict[str, str]:
        if paths is None:
            return dict(self._database.run("SELECT path, border FROM borders"))
        sql = f"SELECT path, border FROM borders WHERE path IN {LISTED}"
        return dict(self._database.run(sql, json_list(paths)))

    def leaving(self, paths: Iterable[str]) -> Iterator[tuple[str, Edge]]:
        """Yield the edges that start in these files, each with the path in which it starts."""
        return self._edges(f"WHERE source IN {LISTED}", json_list(paths))

    def entering(self, paths: Iterable[str]) -> Iterator[tuple[str, Edge]]:
        return self._edges(f"WHERE target IN {LISTED}", json_list(paths))

    def every(self) -> Iterator[tuple[str, Edge]]:
        return self._edges("")

    def _edges(self, where: str, *parameters: str) -> Iterator[tuple[str, Edge]]:
        rows = self._database.run(f"SELECT source, edges FROM edges {where}", *parameters)
        try:
            for source, blob in rows:
                for edge in marshal.loads(blob):
                    yield source, Edge._make(edge)
        except (ValueError, EOFError, TypeError) as error:
            raise DamagedCacheError(f"The cache is damaged ({error}). Delete it.") from None

    def notes(self, family: str, name: str) -> list[Any]:
        sql = "SELECT value FROM resolver_notes WHERE family = ? AND name = ?"
        return list(map(unpack, self._database.column(sql, family, name)))

    def drop_family(self, family: str) -> None:
        self.remove(self._database.column("SELECT path FROM resolved WHERE family = ?", family))
        self._database.run("DELETE FROM resolver_notes WHERE family = ?", family)

    def remove(self, paths: Iterable[str]) -> None:
        listed = json_list(paths)
        self._database.run(f"DELETE FROM resolved WHERE path IN {LISTED}", listed)
        self._database.run(f"DELETE FROM borders WHERE path IN {LISTED}", listed)
        self._database.run(f"DELETE FROM edges WHERE source IN {LISTED}", listed)

    def put(self, family: str, files: PackedFiles, notes: PackedNotes) -> None:
        run_many = self._database.run_many
        self.remove(files)
        run_many(
            "INSERT INTO resolved VALUES (?, ?, ?)",
            ((path, family, meaning) for path, (meaning, _, _) in files.items()),
        )
        run_many(
            "INSERT INTO borders VALUES (?, ?)",
            ((path, border) for path, (_, _, border) in files.items() if border),
        )
        run_many(
            "INSERT INTO edges VALUES (?, ?, ?)",
            ((path, *pair) for path, (_, edges, _) in files.items() for pair in edges.items()),
        )
        run_many(
            "DELETE FROM resolver_notes WHERE family = ? AND name = ?",
            ((family, name) for name in notes),
        )
        run_many(
            "INSERT INTO resolver_notes VALUES (?, ?, ?, ?)",
            ((family, name, *shard) for name in notes for shard in enumerate(notes[name])),
        )
