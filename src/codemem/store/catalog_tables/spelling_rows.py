"""The catalog's index of which files spell a word. It holds no lines: readers open the files."""

from collections.abc import Iterable

from codemem.store.database import Database

# What an older version of a file spelled stays in `spelled`, under a number that no file has.
SCHEMA = """
CREATE VIRTUAL TABLE IF NOT EXISTS spelled USING fts5(
    words, content = '', detail = none, columnsize = 0, tokenize = ascii
);
CREATE TABLE IF NOT EXISTS spelling_files (
    number INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT UNIQUE, version
)
"""
_VERSION = "CASE digest WHEN '' THEN stamp ELSE digest END"
_MOST_OUTDATED = 5_000


class SpellingRows:
    def __init__(self, database: Database) -> None:
        self._database = database

    def lacking(self) -> dict[str, int]:
        """Return the files that are not in the index as they are now, with their stamps."""
        sql = (
            "SELECT path, stamp FROM files LEFT JOIN spelling_files USING (path)"
            f" WHERE version IS NOT {_VERSION}"
        )
        return dict(self._database.run(sql))

    def paths_with(self, words: Iterable[str]) -> list[str]:
        """Return the files that spelled any of some words when they were added."""
        sql = (
            "SELECT path FROM spelled CROSS JOIN spelling_files ON number = spelled.rowid"
            " CROSS JOIN files USING (path) WHERE spelled MATCH ?"
        )
        return self._database.column(sql, " OR ".join(f'"{word}"' for word in words))

    def add(self, path: str, words: str) -> None:
        sql = f"SELECT NULL, path, {_VERSION} FROM files WHERE path = ?"
        self._database.run(f"REPLACE INTO spelling_files {sql}", path)
        if words:
            sql = "INSERT INTO spelled (rowid, words) VALUES (last_insert_rowid(), ?)"
            self._database.run(sql, words)

    def clear_if_mostly_outdated(self) -> None:
        added = self._database.value("SELECT max(number) - min(number) FROM spelling_files") or 0
        if added > 2 * self._database.value("SELECT count(*) FROM files") + _MOST_OUTDATED:
            self._database.run("INSERT INTO spelled (spelled) VALUES ('delete-all')")
            self._database.run("DELETE FROM spelling_files")
