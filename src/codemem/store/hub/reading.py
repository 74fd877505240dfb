"""Reads the hub. Each statement is served by an index, and takes a whole batch of keys."""

from collections.abc import Iterable
from typing import Any, TypeVar

from codemem.schema import hub
from codemem.schema.hub import Published
from codemem.store.hub.connection import Connection
from codemem.store.hub.tables import TABLE_OF

Row = TypeVar("Row", bound=tuple[Any, ...])

MOST_ROWS = 20_000


class HubRows:
    def __init__(self, connection: Connection) -> None:
        self._run = connection.run

    def projects(self, ids: Iterable[str]) -> dict[str, Published]:
        return {each.id: each for each in self._projects("project IN ?", sorted(ids))}

    def projects_named(self, name: str) -> list[Published]:
        return self._projects("name = ? OR project = ?", name, name)

    def projects_known_by(self, ids: Iterable[str]) -> list[Published]:
        known = "project IN (SELECT project FROM codemem_identities WHERE id IN ?)"
        return self._projects(known, sorted(ids))

    def ids_of(self, project: str) -> list[str]:
        sql = "SELECT id FROM codemem_identities WHERE project = ?"
        return [row[0] for row in self._run(sql, project)]

    def _projects(self, condition: str, *parameters: Any) -> list[Published]:
        columns = ", ".join(("project", *Published._fields[1:]))
        sql = f"SELECT {columns} FROM codemem_projects WHERE {condition} ORDER BY project"
        return list(map(Published._make, self._run(sql, *parameters)))

    def where(self, kind: type[Row], **listed: Iterable[str]) -> list[tuple[str, Row]]:
        """Return the rows, each with its project, whose columns each hold one of some values."""
        values = [sorted(set(each)) for each in listed.values()]
        if not all(values):
            return []
        condition = " AND ".join(f"{column} IN ?" for column in listed)
        limit = f" LIMIT {MOST_ROWS}" if kind in (hub.Use, hub.Request, hub.Route) else ""
        return self._rows(kind, f"{_select(kind)} WHERE {condition}{limit}", *values)

    def at(
        self, kind: type[Row], column: str, keys: Iterable[tuple[str, str]]
    ) -> list[tuple[str, Row]]:
        """The same for pairs of a project and a value."""
        wanted = set(keys)
        found = self.where(kind, project=(p for p, _ in wanted), **{column: (v for _, v in wanted)})
        return [
            (project, row) for project, row in found if (project, getattr(row, column)) in wanted
        ]

    def definitions(self, keys: set[tuple[str, str, str]]) -> list[tuple[str, hub.Defined]]:
        projects, paths, names = zip(*keys, strict=True) if keys else ((), (), ())
        return self.where(hub.Defined, project=projects, path=paths, symbol_key=names)

    def owners_in(self, files: list[tuple[str, str]]) -> list[str]:
        sql = "SELECT DISTINCT owner FROM codemem_scopes WHERE project IN ? AND path IN ?"
        projects, paths = sorted({p for p, _ in files}), [path for _, path in files]
        return [row[0] for row in self._run(sql, projects, paths)] if files else []

    def some_with_terms(
        self,
        kind: type[Row],
        terms: Iterable[str],
        most: int,
        projects: Iterable[str] | None = None,
    ) -> list[tuple[str, Row]]:
        """Return at most so many rows for each term, however many projects have it."""
        column = "terms" if kind is hub.Defined else "term"
        among = [] if projects is None else [sorted(projects)]
        if not (terms := sorted(terms)) or among == [[]]:
            return []
        condition = f"{column} = ? AND {column} <> ''" + " AND project IN ?" * len(among)
        one = f"{_select(kind)} WHERE {condition} ORDER BY project LIMIT {most}"
        sql = " UNION ALL ".join(f"SELECT * FROM ({one}) AS t{n}" for n in range(len(terms)))
        return self._rows(kind, sql, *(value for term in terms for value in (term, *among)))

    def _rows(self, kind: Any, sql: str, *parameters: Any) -> list[tuple[str, Any]]:
        return sorted((row[0], kind._make(row[1:])) for row in self._run(sql, *parameters))


def _select(kind: Any) -> str:
    return f"SELECT project, {', '.join(kind._fields)} FROM {TABLE_OF[kind]}"
