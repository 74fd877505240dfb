"""Where the catalog's derived memories come from, and which sources must be read again."""

import zlib
from collections.abc import Iterable, Mapping
from typing import Any

from codemem.schema.memory import Record
from codemem.store.catalog_tables.memory_rows import MemoryRows
from codemem.store.database import LISTED, Database, json_list, pack, prefix_bounds, unpack

# An origin is a file's path, or stands for the history. A doc watches the names in its text.
SCHEMA = """
CREATE TABLE IF NOT EXISTS derived (
    origin TEXT, id TEXT, digest INTEGER, PRIMARY KEY (origin, id)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS origin_watches (
    word TEXT, origin TEXT, PRIMARY KEY (word, origin)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS origin_watches_by_origin ON origin_watches (origin);
CREATE TABLE IF NOT EXISTS origin_queue (origin TEXT PRIMARY KEY, needs_scan INTEGER) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS derived_kinds (names TEXT);
CREATE TABLE IF NOT EXISTS commits (hash TEXT UNIQUE, facts BLOB)
"""
_SPARE_COMMITS = 2000  # Kept beyond the history in use, so that switching branches reads little.


class DerivedRows:
    def __init__(self, database: Database, memories: MemoryRows) -> None:
        self._database = database
        self._memories = memories

    def replace(self, origin: str, records: Iterable[Record]) -> bool:
        """Make these the memories of an origin, and say whether that changed anything."""
        run = self._database.run
        gone = dict(run("SELECT id, digest FROM derived WHERE origin = ?", origin))
        new, rows = [], []
        for record in records:
            # A file's time changes with every edit, and is no reason to store its memories again.
            digest = zlib.crc32(ascii(record._replace(created_at="")).encode())
            if gone.pop(record.id, None) != digest:
                new.append((record, ()))
                rows.append((origin, record.id, digest))
        if not (new or gone):
            return False
        self._memories.remove(gone)
        self._memories.put(new)
        run(f"DELETE FROM derived WHERE origin = ? AND id IN {LISTED}", origin, json_list(gone))
        self._database.run_many("REPLACE INTO derived VALUES (?, ?, ?)", rows)
        return True

    def queue(self, paths: Iterable[str], words: Iterable[str]) -> None:
        """Queue files that changed, and the docs that watch any of the words."""
        if self.kinds() is None:
            return
        self._database.run(
            "REPLACE INTO origin_queue SELECT value, 0 FROM json_each(?)"
            f" UNION SELECT origin, 1 FROM origin_watches WHERE word IN {LISTED}",
            json_list(paths),
            json_list(words),
        )

    def kinds(self) -> str | None:
        """Return which kinds of file give memories, or None until deriving has begun."""
        names: str | None = self._database.value("SELECT names FROM derived_kinds")
        return names

    def begin(self, kinds: str) -> None:
        """Have every file read again, for these kinds of memory."""
        self._database.run("REPLACE INTO derived_kinds (rowid, names) VALUES (1, ?)", kinds)
        self._database.run("REPLACE INTO origin_queue SELECT path, 0 FROM files")

    def has_work(self, *, needing_scan: bool) -> bool:
        sql = "SELECT 1 FROM derived_kinds CROSS JOIN origin_queue WHERE needs_scan <= ? LIMIT 1"
        return bool(self._database.value(sql, needing_scan))

    def queue_for_scan(self, origin: str) -> None:
        self._database.run("REPLACE INTO origin_queue VALUES (?, 1)", origin)

    def queued(self, *, needing_scan: bool) -> list[str]:
        sql = "SELECT origin FROM origin_queue WHERE needs_scan <= ?"
        return self._database.column(sql, needing_scan)

    def settle(self, origin: str, watches: Iterable[str]) -> None:
        """Take an origin off the queue until it, or something that it watches, changes."""
        for table in ("origin_queue", "origin_watches"):
            self._database.run(f"DELETE FROM {table} WHERE origin = ?", origin)
        rows = [(word, origin) for word in watches]
        self._database.run_many("INSERT INTO origin_watches VALUES (?, ?)", rows)

    def count_watchers(self, prefix: str) -> dict[str, int]:
        """Return how many origins watch each word that starts so."""
        sql = "SELECT word, count(*) FROM origin_watches WHERE word >= ? AND word < ? GROUP BY 1"
        return dict(self._database.run(sql, *prefix_bounds(prefix)))

    def watching(self, words: Iterable[str]) -> list[str]:
        sql = f"SELECT DISTINCT origin FROM origin_watches WHERE word IN {LISTED}"
        return self._database.column(sql, json_list(words))

    def commits(self, hashes: Iterable[str]) -> dict[str, Any]:
        """Return what is kept of these commits, by hash."""
        sql = f"SELECT hash, facts FROM commits WHERE hash IN {LISTED}"
        return {name: unpack(facts) for name, facts in self._database.run(sql, json_list(hashes))}

    def put_commits(self, facts: Mapping[str, Any]) -> None:
        rows = [(name, pack(value)) for name, value in facts.items()]
        self._database.run_many("REPLACE INTO commits VALUES (?, ?)", rows)

    def forget_old_commits(self, in_use: Iterable[str]) -> None:
        self._database.trim("commits", "hash", in_use, _SPARE_COMMITS)
