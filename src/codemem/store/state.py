"""Local state: what cannot be rebuilt, and must not dirty git. It outlives every upgrade."""

import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from codemem.schema.errors import CodememError, DamagedCacheError, Warn
from codemem.store.database import Database, remove_database

FORMAT = 1
_SCHEMA = "CREATE TABLE IF NOT EXISTS versions (name TEXT PRIMARY KEY, token TEXT) WITHOUT ROWID"


class LocalState:
    """One SQLite file, made on first use. Each kind of state brings its own tables.

    Values are plain SQL types or JSON, never `pack`ed: that form belongs to one Python version.
    """

    def __init__(
        self, folder: Path, prepare: Callable[[Path], None], warn: Warn, longest_wait: float | None
    ) -> None:
        self.path = folder / "state.db"
        self._prepare, self._warn, self._longest_wait = prepare, warn, longest_wait
        self._database: Database | None = None
        self._created: set[str] = set()

    @property
    def exists(self) -> bool:
        return os.path.isfile(self.path)

    def open(self, schema: str, *, wait: bool = True) -> Database:
        """Return the database, with the tables of `schema` in it."""
        database = self._connected()
        if schema not in self._created:
            database.create(schema, wait=wait)
            self._created.add(schema)
        return database

    def read(self, table: str, columns: str = "*", where: str = "true", *values: Any) -> list[Any]:
        """Return a table's rows. This creates nothing, so it never waits for a writer."""
        if not self.exists:
            return []
        database = self._connected()
        if not database.value("SELECT 1 FROM sqlite_master WHERE name = ?", table):
            return []
        return database.run(f"SELECT {columns} FROM {table} WHERE {where}", *values)

    def graph_version(self) -> str:
        """Return a token that changes with the state that the graph must show at once."""
        return self.version("graph")

    def mark_graph_changed(self) -> None:
        self.renew_version("graph")

    def version(self, name: str) -> str:
        return str(dict(self.read("versions")).get(name, ""))

    def renew_version(self, name: str) -> None:
        self.open(_SCHEMA).run("REPLACE INTO versions VALUES (?, ?)", name, os.urandom(8).hex())

    def _connected(self) -> Database:
        if self._database is None or self._database.was_removed:
            self.close()
            self._database = self._connect()
        return self._database

    def _connect(self) -> Database:
        self._prepare(self.path.parent)
        if self.path.is_symlink():
            raise CodememError(f"{self.path} is a symbolic link. Remove it.")
        database = Database(self.path, self._longest_wait)
        try:
            found = database.value("PRAGMA user_version")
            if found > FORMAT:
                raise CodememError(f"{self.path} is from a newer codemem. Run `codemem update`.")
            if not found:
                database.run(f"PRAGMA user_version = {FORMAT}")
        except BaseException:
            database.close()
            raise
        return database

    def set_aside_if_damaged(self) -> bool:
        """Start afresh when the file cannot be read, keeping it for whoever wants to try."""
        self.close()
        try:
            if not self.exists or self._connected().is_sound():
                return False
        except DamagedCacheError:
            pass
        self.close()
        kept = self.path.with_name(f"state.damaged-{int(time.time())}.db")
        os.replace(self.path, kept)
        remove_database(self.path)
        self._warn(f"{self.path} was damaged, and is kept as {kept.name}. Use counts start anew.")
        return True

    def close(self) -> None:
        if self._database:
            self._database.close()
        self._database = None
        self._created.clear()
