"""The catalog's links, and what must change in the code before they are worked out again."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from codemem.schema.memory import MISSING, ResolvedLink
from codemem.store.database import LISTED, Database, json_list

# A watch is a path or a name that a memory's links were worked out from. `unlisted` holds the
# linked paths that a scan does not list: ignored files, and those that are gone.
SCHEMA = """
CREATE TABLE IF NOT EXISTS links (
    path TEXT, key TEXT, memory INTEGER, relevance REAL, explicit INTEGER, missing INTEGER,
    is_commit INTEGER, files TEXT, PRIMARY KEY (path, key, memory)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS links_by_memory ON links (memory);
CREATE TABLE IF NOT EXISTS watches (
    word TEXT, memory INTEGER, PRIMARY KEY (word, memory)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS watches_by_memory ON watches (memory);
CREATE TABLE IF NOT EXISTS unlisted (path TEXT PRIMARY KEY, stamp INTEGER) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS link_queue (memory INTEGER PRIMARY KEY, needs_scan INTEGER)
"""
ANY_CHANGE = "*"
# When a queued memory is linked: at once, after a scan made for it, or after any later scan.
AT_ONCE, WANTS_SCAN, AWAITS_SCAN = range(3)


class Linking(NamedTuple):
    """What linking a memory gave, in builtin values, so that a worker can send it."""

    memory: int
    links: bytes
    rows: list[tuple[Any, ...]]
    status: str
    doubt: str
    watches: set[str]
    unlisted: dict[str, int]
    when_to_repeat: int | None


def link_row(memory: int, link: ResolvedLink, *, is_commit: bool) -> tuple[Any, ...]:
    traits = (link.relevance, link.explicit, link.status == MISSING, is_commit)
    return (*link.place[:2], memory, *traits, "\n".join(link.stored.files))


class LinkRows:
    def __init__(self, database: Database) -> None:
        self._database = database

    def replace(self, batch: Sequence[Linking]) -> None:
        """Store memories' links, and take those that are settled off the queue."""
        run_many, numbers = self._database.run_many, json_list(one.memory for one in batch)
        for table in ("links", "watches", "link_queue"):
            self._database.run(f"DELETE FROM {table} WHERE memory IN {LISTED}", numbers)
        run_many(
            "UPDATE bodies SET links = ? WHERE number = ?",
            [(one.links, one.memory) for one in batch],
        )
        run_many(
            "UPDATE memories SET status = ?, doubt = ? WHERE number = ?",
            [(one.status, one.doubt, one.memory) for one in batch],
        )
        run_many(
            "INSERT OR IGNORE INTO links VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            [row for one in batch for row in one.rows],
        )
        run_many(
            "INSERT INTO watches VALUES (?, ?)",
            [(word, one.memory) for one in batch for word in one.watches],
        )
        run_many(
            "INSERT OR IGNORE INTO unlisted VALUES (?, ?)",
            [row for one in batch for row in one.unlisted.items()],
        )
        run_many(
            "INSERT INTO link_queue VALUES (?, ?)",
            [(one.memory, one.when_to_repeat) for one in batch if one.when_to_repeat is not None],
        )

    def queue_watchers(self, words: Iterable[str]) -> None:
        self._database.run(
            f"REPLACE INTO link_queue SELECT memory, 0 FROM watches WHERE word IN {LISTED}",
            json_list(words),
        )

    def is_watched(self, word: str) -> bool:
        return bool(self._database.value("SELECT 1 FROM watches WHERE word = ? LIMIT 1", word))

    def queue_unsettled(self, when: int) -> None:
        """Queue the memories that any change may concern, unless they are due sooner."""
        self._database.run(
            "INSERT INTO link_queue SELECT memory, ? FROM watches WHERE word = ?"
            " ON CONFLICT (memory) DO UPDATE SET needs_scan = min(needs_scan, excluded.needs_scan)",
            when,
            ANY_CHANGE,
        )

    def queued(self, up_to: int) -> list[int]:
        sql = "SELECT memory FROM link_queue WHERE needs_scan <= ? ORDER BY memory"
        return self._database.column(sql, up_to)

    def watching(self, paths: Iterable[str]) -> list[int]:
        """Return the memories whose links were worked out from these files."""
        sql = f"SELECT DISTINCT memory FROM watches WHERE word IN {LISTED}"
        return self._database.column(sql, json_list(paths))

    def linked_paths(self) -> list[str]:
        """Return the files that are linked, and those that hold what linked code uses."""
        return self._database.column(
            "SELECT path FROM links UNION SELECT path FROM files"
            " WHERE EXISTS (SELECT 1 FROM watches WHERE word = files.path)"
        )

    def memories_at(self, path: str) -> dict[str, list[int]]:
        """Return the memories linked to a file and to its definitions, by key."""
        found: dict[str, list[int]] = {}
        sql = "SELECT key, memory FROM links WHERE path = ? AND NOT missing"
        for key, memory in self._database.run(sql, path):
            found.setdefault(key, []).append(memory)
        return found

    def ranges_in(self, path: str) -> list[str]:
        """Return the keys of the ranges of a file's lines that are linked."""
        sql = "SELECT key FROM links WHERE path = ? AND key > ':' AND key < ';' AND NOT missing"
        return self._database.column(sql, path)

    def unlisted(self) -> dict[str, int]:
        return dict(self._database.run("SELECT path, stamp FROM unlisted"))

    def drop_unlisted(self, paths: Iterable[str]) -> None:
        self._database.run(f"DELETE FROM unlisted WHERE path IN {LISTED}", json_list(paths))
