"""Texts' vectors. They are slow to make, so they are kept apart and outlive the catalog."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from codemem.schema.errors import DamagedCacheError
from codemem.store.database import LISTED, Database, json_list, remove_database

_SCHEMA = "CREATE TABLE IF NOT EXISTS vectors (key TEXT UNIQUE, vector BLOB)"
_SPARE = 2000  # Kept beyond those in use, so that switching branches encodes little.


class VectorRows:
    def __init__(self, cache_folder: Path, of: str = "") -> None:
        self._path = cache_folder / (f"vectors-of-{of}.db" if of else "vectors.db")
        self._database: Database | None = None

    def get(self, keys: Iterable[str]) -> dict[str, bytes]:
        sql, wanted = f"SELECT key, vector FROM vectors WHERE key IN {LISTED}", json_list(keys)
        try:
            return dict(self._open().run(sql, wanted))
        except DamagedCacheError:
            self.close()
            remove_database(self._path)
            return {}

    def put(self, vectors: Mapping[str, bytes]) -> None:
        database = self._open()
        with database.writing():
            database.run_many("REPLACE INTO vectors VALUES (?, ?)", vectors.items())

    def trim(self, in_use: Iterable[str], spare: int = _SPARE) -> None:
        self._open().trim("vectors", "key", in_use, spare)

    def close(self) -> None:
        if self._database:
            self._database.close()
        self._database = None

    def _open(self) -> Database:
        if not self._database:
            self._database = Database(self._path)
            self._database.create(_SCHEMA)
        return self._database
