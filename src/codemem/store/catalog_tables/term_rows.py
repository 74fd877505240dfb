"""The catalog's index of the terms in code.

Passages are numbered, a file's in one run. A term's holders are packed as arrays, a row for each
batch of files. An edit adds a small batch, and leaves the old numbers behind with no file.

FTS5 does not serve: it gives no count of a term in a row, takes longer to fill, and before SQLite
3.43 must keep a copy of each text in order to delete it.
"""

from array import array
from collections.abc import Iterable, Iterator

from codemem.schema.postings import NUMBERS, Holders, SearchedFile
from codemem.store.database import LISTED, Database, json_list, prefix_bounds

SCHEMA = """
CREATE TABLE IF NOT EXISTS searched_files (
    first INTEGER PRIMARY KEY, path TEXT UNIQUE, digest TEXT, role TEXT, lengths BLOB
);
CREATE TABLE IF NOT EXISTS terms (
    term TEXT, batch INTEGER, passages BLOB, counts BLOB, PRIMARY KEY (term, batch)
) WITHOUT ROWID
"""


class TermRows:
    def __init__(self, database: Database) -> None:
        self._database = database

    def files(self) -> Iterator[SearchedFile]:
        for first, path, digest, role, lengths in self._database.run(
            "SELECT * FROM searched_files"
        ):
            yield SearchedFile(first, path, digest, role, array(NUMBERS, lengths))

    def holders(self, terms: Iterable[str]) -> dict[str, Holders]:
        return self._holders(f"term IN {LISTED}", json_list(terms))

    def holders_by_prefix(self, prefix: str) -> dict[str, Holders]:
        return self._holders("term >= ? AND term < ?", *prefix_bounds(prefix))

    def _holders(self, condition: str, *parameters: str) -> dict[str, Holders]:
        sql = f"SELECT term, passages, counts FROM terms WHERE {condition} ORDER BY term, batch"
        found: dict[str, Holders] = {}
        for term, passages, counts in self._database.run(sql, *parameters):
            earlier = found.get(term) or Holders(array(NUMBERS), b"")
            earlier.passages.frombytes(passages)
            found[term] = Holders(earlier.passages, earlier.counts + counts)
        return found

    def remove_outdated(self) -> None:
        self._database.run(
            "DELETE FROM searched_files WHERE NOT EXISTS (SELECT 1 FROM files"
            " WHERE files.path = searched_files.path AND files.digest = searched_files.digest)"
        )

    def erase_outdated(self) -> None:
        """Also take out the terms that only outdated passages hold. It reads the whole index."""
        self.remove_outdated()
        current = {one.first + at for one in self.files() for at in range(len(one.lengths))}
        rows = self._database.stream("SELECT term, batch, passages FROM terms")
        unused = [row[:2] for row in rows if current.isdisjoint(array(NUMBERS, row[2]))]
        self._database.run_many("DELETE FROM terms WHERE term = ? AND batch = ?", unused)

    def roles(self) -> dict[str, str]:
        return dict(self._database.run("SELECT path, role FROM searched_files"))

    def lacking(self) -> list[str]:
        """Return the source files that are not in the index."""
        sql = (
            "SELECT path FROM files WHERE +digest != ''"
            " AND path NOT IN (SELECT path FROM searched_files) ORDER BY path"
        )
        return self._database.column(sql)

    def count_passages(self) -> int:
        size = self._database.value("SELECT total(length(lengths)) FROM searched_files")
        return int(size) // array(NUMBERS).itemsize

    def add_batch(self, files: list[SearchedFile], terms: list[tuple[str, bytes, bytes]]) -> None:
        """`terms` has each term with its packed `Holders`, in order."""
        self._database.run_many("INSERT INTO searched_files VALUES (?, ?, ?, ?, ?)", files)
        self._database.run_many(
            "INSERT INTO terms VALUES (?, ?, ?, ?)",
            ((term, files[0].first, *holders) for term, *holders in terms),
        )

    def clear(self) -> None:
        self._database.run("DELETE FROM searched_files")
        self._database.run("DELETE FROM terms")
