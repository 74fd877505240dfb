"""The catalog's indexes of terms: one for source files, and one for all the others.

Passages are numbered, a file's in one run. A term's holders are packed as arrays, a row for each
batch of files. An edit adds a small batch, and leaves the old numbers behind with no file.

FTS5 does not serve: it gives no count of a term in a row, takes longer to fill, and before SQLite
3.43 must keep a copy of each text in order to delete it.
"""

from array import array
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from codemem.schema.postings import NUMBERS, Holders, SearchedFile
from codemem.store.database import LISTED, Database, json_list, pack, prefix_bounds, unpack

_WIDTH = array(NUMBERS).itemsize
_FEWEST_PACKED = 20  # Holders. A shorter list would not shrink.
_TABLES = """
CREATE TABLE IF NOT EXISTS {files} (
    first INTEGER PRIMARY KEY, path TEXT UNIQUE, digest TEXT, role TEXT, lengths BLOB
);
CREATE TABLE IF NOT EXISTS {terms} (
    term TEXT, batch INTEGER, passages BLOB, counts BLOB, PRIMARY KEY (term, batch)
) WITHOUT ROWID
"""


class Shelf(NamedTuple):
    """The tables of one index."""

    files: str
    terms: str
    wanted: str  # A query for the path and digest of each file that belongs in it.


SOURCES = Shelf("searched_files", "terms", "SELECT path, digest FROM files WHERE +digest != ''")
TEXTS = Shelf(
    "searched_texts",
    "text_terms",
    "SELECT path, CAST(stamp AS TEXT) AS digest FROM files WHERE +digest = ''",
)
SCHEMA = ";".join(_TABLES.format_map(shelf._asdict()) for shelf in (SOURCES, TEXTS))


class TermRows:
    def __init__(self, database: Database, shelf: Shelf) -> None:
        self._database = database
        self._files, self._terms, self._wanted = shelf

    def files(self) -> Iterator[SearchedFile]:
        """In the order of their numbers."""
        sql = f"SELECT * FROM {self._files} ORDER BY first"
        for first, path, digest, role, lengths in self._database.run(sql):
            yield SearchedFile(first, path, digest, role, array(NUMBERS, lengths))

    def holders(self, terms: Iterable[str]) -> dict[str, Holders]:
        return self._holders(f"term IN {LISTED}", json_list(terms))

    def holders_by_prefix(self, prefix: str) -> dict[str, Holders]:
        return self._holders("term >= ? AND term < ?", *prefix_bounds(prefix))

    def _holders(self, condition: str, *parameters: str) -> dict[str, Holders]:
        sql = f"SELECT * FROM {self._terms} WHERE {condition} ORDER BY term, batch"
        found: dict[str, Holders] = {}
        for term, _, passages, counts in self._database.run(sql, *parameters):
            earlier = found.get(term) or Holders(array(NUMBERS), b"")
            earlier.passages.frombytes(_widened(passages, counts))
            found[term] = Holders(earlier.passages, earlier.counts + counts)
        return found

    def remove_outdated(self) -> None:
        self._database.run(
            f"DELETE FROM {self._files} AS had WHERE NOT EXISTS"
            f" (SELECT 1 FROM ({self._wanted}) WHERE path = had.path AND digest = had.digest)"
        )

    def erase_outdated(self) -> bool:
        """Also take out the terms that only outdated passages hold. Say if there were any."""
        self.remove_outdated()
        current = {one.first + at for one in self.files() for at in range(len(one.lengths))}
        unused = [
            (term, batch)
            for term, batch, *holders in self._database.stream(f"SELECT * FROM {self._terms}")
            if current.isdisjoint(array(NUMBERS, _widened(*holders)))
        ]
        self._database.run_many(f"DELETE FROM {self._terms} WHERE term = ? AND batch = ?", unused)
        return bool(unused)

    def remove_with_digest(self, digest: str) -> None:
        self._database.run(f"DELETE FROM {self._files} WHERE digest = ?", digest)

    def lacking(self) -> dict[str, str]:
        """Return the digests of the files that are not in the index."""
        sql = f"{self._wanted} AND path NOT IN (SELECT path FROM {self._files}) ORDER BY path"
        return dict(self._database.run(sql))

    def count_passages(self) -> int:
        size = self._database.value(f"SELECT total(length(lengths)) FROM {self._files}")
        return int(size) // _WIDTH

    def add_batch(self, files: list[SearchedFile], terms: list[tuple[str, bytes, bytes]]) -> None:
        """`terms` has each term with its packed `Holders`, in order."""
        self._database.run_many(f"INSERT INTO {self._files} VALUES (?, ?, ?, ?, ?)", files)
        self._database.run_many(
            f"INSERT INTO {self._terms} VALUES (?, ?, ?, ?)",
            ((term, files[0].first, _narrowed(at, counts), counts) for term, at, counts in terms),
        )

    def clear(self) -> None:
        self._database.run(f"DELETE FROM {self._files}")
        self._database.run(f"DELETE FROM {self._terms}")


def _narrowed(passages: bytes, counts: bytes) -> bytes:
    """The numbers of a batch differ in their lowest bytes, so like bytes are packed together."""
    if len(counts) < _FEWEST_PACKED:
        return passages
    return pack([passages[byte::_WIDTH] for byte in range(_WIDTH)])


def _widened(stored: bytes, counts: bytes) -> bytes:
    if len(counts) < _FEWEST_PACKED:
        return stored
    passages = bytearray(_WIDTH * len(counts))
    for byte, alike in enumerate(unpack(stored)):
        passages[byte::_WIDTH] = alike
    return bytes(passages)
