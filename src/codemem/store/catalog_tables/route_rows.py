"""The catalog's routes, and the requests that code makes of them."""

from collections.abc import Iterable, Sequence

from codemem.schema.code import ROUTE, Node, Request
from codemem.schema.memory import Place
from codemem.store.database import LISTED, Database, json_list
from codemem.text.routes import shape_of

# `routes` starts with the columns of `definitions`. A route's `name` is its shape.
SCHEMA = """
CREATE TABLE IF NOT EXISTS routes (
    path TEXT, key TEXT, kind TEXT, line INTEGER, name TEXT, flags INTEGER, last_line INTEGER,
    known_as TEXT, PRIMARY KEY (path, key)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS requests (
    path TEXT, source TEXT, wanted TEXT, label TEXT, line INTEGER, is_joined INTEGER
);
CREATE INDEX IF NOT EXISTS requests_by_path ON requests (path)
"""
ANY_ROUTE = "/routes"  # What a link to a route watches.


class RouteRows:
    def __init__(self, database: Database) -> None:
        self._database = database

    def every(self) -> list[tuple[str, Node]]:
        """Return each route with the path of its file."""
        sql = "SELECT path, key, line, last_line, known_as FROM routes"
        return [
            (path, Node(ROUTE, key, line, last_line, tuple(names.split())))
            for path, key, line, last_line, names in self._database.run(sql)
        ]

    def places(self, path: str | None = None) -> list[Place]:
        where = "?1 IS NULL" if path is None else "path = ?1"  # With an OR, no index is used.
        sql = f"SELECT path, key, kind, line FROM routes WHERE {where} ORDER BY 1, 4"
        return list(map(Place._make, self._database.run(sql, path)))

    def requests(self, paths: Iterable[str] | None = None) -> list[tuple[str, Request]]:
        return (
            self._requests(f"path IN {LISTED}", json_list(paths))
            if paths is not None
            else self._requests("1")
        )

    def unjoined(self) -> list[tuple[str, Request]]:
        """Return the requests that reach no route of the project."""
        return self._requests("NOT is_joined")

    def _requests(self, where: str, *parameters: str) -> list[tuple[str, Request]]:
        sql = f"SELECT path, source, wanted, label, line FROM requests WHERE {where} ORDER BY 1, 5"
        return [(path, Request(*rest)) for path, *rest in self._database.run(sql, *parameters)]

    def mark_joined(self, marks: Iterable[tuple[bool, str, str]]) -> None:
        """Each mark ends with a path and what is wanted there."""
        sql = "UPDATE requests SET is_joined = ? WHERE path = ? AND wanted = ?"
        self._database.run_many(sql, marks)

    def add(self, path: str, nodes: Iterable[Node], requests: Sequence[Request]) -> None:
        self._database.run_many(
            "REPLACE INTO routes VALUES (?, ?, ?, ?, ?, 0, ?, ?)",
            [
                (path, n.key, n.kind, n.line, shape_of(n.key), n.last_line, " ".join(n.names))
                for n in nodes
            ],
        )
        rows = [(path, *request) for request in requests]
        self._database.run_many("INSERT INTO requests VALUES (?, ?, ?, ?, ?, 0)", rows)
