"""Changes one project's rows in the hub, inside a transaction that the caller holds."""

from collections.abc import Iterable
from typing import Any

from codemem.schema.hub import Dependency, FileRows, NoteRows, Package, Published
from codemem.store.hub.connection import Connection
from codemem.store.hub.tables import OF_FILES, OF_NOTES, OF_PROJECTS, TABLE_OF


class ProjectRows:
    def __init__(self, connection: Connection, project: str) -> None:
        self._connection, self._project = connection, project

    def file_digests(self) -> dict[str, str]:
        sql = "SELECT path, digest FROM codemem_files WHERE project = ?"
        return dict(self._connection.run(sql, self._project))

    def note_digests(self) -> dict[str, str]:
        sql = "SELECT note, digest FROM codemem_notes WHERE project = ?"
        return dict(self._connection.run(sql, self._project))

    def replace_files(self, paths: Iterable[str], rows: Iterable[FileRows]) -> None:
        self._delete(OF_FILES.values(), "path", list(paths))
        self._insert(rows)

    def replace_notes(self, ids: Iterable[str], rows: Iterable[NoteRows]) -> None:
        self._delete(OF_NOTES.values(), "note", list(ids))
        self._insert(rows)

    def replace_project(self, published: Published, rows: Iterable[Package | Dependency]) -> None:
        self._delete_all([*OF_PROJECTS.values(), "codemem_projects"])
        self._connection.run("INSERT INTO codemem_projects VALUES (?, ?, ?, ?, ?, ?)", *published)
        self._insert(rows)

    def add_ids(self, ids: list[str], address: str) -> None:
        """Siblings share the id of their first commit, but an address changes hands."""
        self._connection.run("DELETE FROM codemem_identities WHERE id = ?", address)
        self._delete(["codemem_identities"], "id", ids)
        known_by = [(self._project, each) for each in ids]
        self._connection.insert("codemem_identities", ("project", "id"), known_by)

    def withdraw(self) -> None:
        self._delete_all([*TABLE_OF.values(), "codemem_identities", "codemem_projects"])

    def _delete_all(self, tables: Iterable[str]) -> None:
        for table in tables:
            self._connection.run(f"DELETE FROM {table} WHERE project = ?", self._project)

    def _delete(self, tables: Iterable[str], column: str, listed: list[str]) -> None:
        for table in tables if listed else ():
            sql = f"DELETE FROM {table} WHERE project = ? AND {column} IN ?"
            self._connection.run(sql, self._project, listed)

    def _insert(self, rows: Iterable[tuple[Any, ...]]) -> None:
        by_kind: dict[Any, list[tuple[Any, ...]]] = {}
        for row in rows:
            by_kind.setdefault(type(row), []).append((self._project, *row))
        for kind, listed in by_kind.items():
            self._connection.insert(TABLE_OF[kind], ("project", *kind._fields), listed)
