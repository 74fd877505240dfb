"""The catalog's resolved edges, by the two files that they join, and what resolvers remember."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple
from zlib import crc32

from codemem.schema.code import Edge, Node, ResolvedFile
from codemem.store.catalog_tables.route_rows import RouteRows
from codemem.store.database import LISTED, Database, json_list, pack, unpack

SCHEMA = """
CREATE TABLE IF NOT EXISTS resolved (
    path TEXT PRIMARY KEY, family TEXT, calls INTEGER, unknown_calls INTEGER, meaning BLOB
);
CREATE TABLE IF NOT EXISTS borders (path TEXT PRIMARY KEY, border TEXT);
CREATE TABLE IF NOT EXISTS edges (source TEXT, target TEXT, edges BLOB, is_request INTEGER);
CREATE INDEX IF NOT EXISTS edges_by_source ON edges (source);
CREATE INDEX IF NOT EXISTS edges_by_target ON edges (target);
CREATE TABLE IF NOT EXISTS resolver_notes (
    family TEXT, name TEXT, shard INTEGER, value BLOB, PRIMARY KEY (family, name, shard)
)
"""


class PackedFile(NamedTuple):
    meaning: bytes  # All that has no field here.
    edges: dict[str, bytes]  # By where they lead.
    border: str
    calls: tuple[int, int]
    nodes: Sequence[Any]  # These two hold plain tuples, so that a worker can send them.
    requests: Sequence[Any]


PackedFiles = dict[str, PackedFile]  # By path.
PackedNotes = dict[str, list[bytes]]  # By name, the pieces that shards kept.


def pack_resolved(resolved: ResolvedFile) -> PackedFile:
    nodes = [tuple(node) for node in resolved.nodes]
    not_ours = resolved.outside, list(resolved.handed)
    return PackedFile(
        pack((resolved.module, resolved.prefix, resolved.flags, nodes, *not_ours)),
        _by_target(resolved.edges),
        resolved.border,
        resolved.calls,
        nodes,
        [tuple(request) for request in resolved.requests],
    )


def _by_target(edges: Iterable[Edge]) -> dict[str, bytes]:
    grouped: dict[str, list[tuple[Any, ...]]] = {}
    for edge in edges:
        grouped.setdefault(edge.path, []).append(tuple(edge))
    return {path: pack(found) for path, found in grouped.items()}


class EdgeRows:
    def __init__(self, database: Database, routes: RouteRows) -> None:
        self._database, self._routes = database, routes

    def get(self, path: str, *, with_edges: bool = True) -> ResolvedFile | None:
        blob = self._database.value("SELECT meaning FROM resolved WHERE path = ?", path)
        if blob is None:
            return None
        module, prefix, flags, nodes, *not_ours = unpack(blob)
        edges = sorted(edge for _, edge in self.leaving([path])) if with_edges else []
        return ResolvedFile(module, prefix, edges, flags, list(map(Node._make, nodes)), *not_ours)

    def packed(self, family: str) -> PackedFiles:
        """Return a family's files as `put` took them."""
        run, borders = self._database.run, self.borders()
        edges: dict[str, dict[str, bytes]] = defaultdict(dict)
        for source, target, blob in run(
            "SELECT source, target, edges FROM edges WHERE NOT is_request"
        ):
            edges[source][target] = blob
        requests = defaultdict(list)
        for path, request in self._routes.requests():
            requests[path].append(request)
        files: PackedFiles = {}
        sql = "SELECT path, meaning, calls, unknown_calls FROM resolved WHERE family = ?"
        for path, meaning, calls, unknown in run(sql, family):
            _, _, _, nodes, *_ = unpack(meaning)
            border = borders.get(path, "")
            files[path] = PackedFile(
                meaning, edges[path], border, (calls, unknown), nodes, requests[path]
            )
        return files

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

    def between(self, source: str, target: str) -> list[Edge]:
        return [edge for _, edge in self._edges("WHERE source = ? AND +target = ?", source, target)]

    def checksum(self, path: str) -> int:
        """Return a number that changes with whatever resolving made of a file."""
        sql = (
            "SELECT meaning FROM resolved WHERE path = ?1"
            " UNION ALL SELECT edges FROM edges WHERE source = ?1"
        )
        return crc32(b"".join(self._database.column(sql, path)))

    def paths_using(self, path: str) -> set[str]:
        return set(self._database.column("SELECT source FROM edges WHERE target = ?", path))

    def every(self) -> Iterator[tuple[str, Edge]]:
        return self._edges("")

    def _edges(self, where: str, *parameters: str) -> Iterator[tuple[str, Edge]]:
        sql = f"SELECT source, edges FROM edges {where}"
        for source, blob in self._database.run(sql, *parameters):
            for edge in unpack(blob):
                yield source, tuple.__new__(Edge, edge)  # Twice as fast as `Edge._make`.

    def count_calls(self) -> dict[str, tuple[int, int]]:
        """Return, for each language, how many calls it makes and how many lead nowhere known."""
        sql = (
            "SELECT language, sum(calls), sum(unknown_calls) FROM resolved JOIN files USING (path)"
            " WHERE calls GROUP BY 1 ORDER BY 2 DESC"
        )
        return {name: (calls, unknown) for name, calls, unknown in self._database.run(sql)}

    def put_requests(self, edges: Mapping[str, list[Edge]]) -> None:
        """Replace the edges that lead from these files to routes."""
        sql = f"DELETE FROM edges WHERE source IN {LISTED} AND is_request"
        self._database.run(sql, json_list(edges))
        rows = ((path, *pair) for path in edges for pair in _by_target(edges[path]).items())
        self._database.run_many("INSERT INTO edges VALUES (?, ?, ?, 1)", rows)

    def notes(self, family: str, name: str) -> list[Any]:
        sql = "SELECT value FROM resolver_notes WHERE family = ? AND name = ?"
        return list(map(unpack, self._database.column(sql, family, name)))

    def drop_family(self, family: str) -> None:
        self.remove(self._database.column("SELECT path FROM resolved WHERE family = ?", family))
        self._database.run("DELETE FROM resolver_notes WHERE family = ?", family)

    def remove(self, paths: Iterable[str]) -> None:
        listed = json_list(paths)
        for table in ("resolved", "borders", "routes", "requests"):
            self._database.run(f"DELETE FROM {table} WHERE path IN {LISTED}", listed)
        self._database.run(f"DELETE FROM edges WHERE source IN {LISTED}", listed)

    def put(self, family: str, files: PackedFiles, notes: PackedNotes) -> None:
        run_many = self._database.run_many
        self.remove(files)
        run_many(
            "INSERT INTO resolved VALUES (?, ?, ?, ?, ?)",
            ((path, family, *file.calls, file.meaning) for path, file in files.items()),
        )
        run_many(
            "INSERT INTO borders VALUES (?, ?)",
            ((path, file.border) for path, file in files.items() if file.border),
        )
        for path, file in files.items():
            if file.nodes or file.requests:
                self._routes.add(path, map(Node._make, file.nodes), file.requests)
        run_many(
            "INSERT INTO edges VALUES (?, ?, ?, 0)",
            ((path, *pair) for path, file in files.items() for pair in file.edges.items()),
        )
        run_many(
            "DELETE FROM resolver_notes WHERE family = ? AND name = ?",
            ((family, name) for name in notes),
        )
        run_many(
            "INSERT INTO resolver_notes VALUES (?, ?, ?, ?)",
            ((family, name, *shard) for name in notes for shard in enumerate(notes[name])),
        )
