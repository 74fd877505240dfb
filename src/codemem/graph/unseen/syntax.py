"""What a file's syntax says of some spots in it. A content is parsed only for a new spot."""

from functools import cached_property

from codemem.code.memos import Memos
from codemem.indexer.registry import Dialect
from codemem.indexer.source import content_digest
from codemem.indexer.surroundings import Surroundings, Token


class Syntax:
    def __init__(self, dialect: Dialect, source: bytes, memos: Memos) -> None:
        self._dialect, self._source, self._memos = dialect, source, memos
        self._name = f"tokens {dialect.language} {content_digest(dialect, source)}"

    def at(self, start: int, end: int) -> Token:
        known = self._memos.get(self._name) or {}
        if (start, end) not in known:
            known[start, end] = tuple(self._parsed.at(start, end))
            self._memos.put(self._name, known)
        return Token._make(known[start, end])

    def has_error(self, start: int, end: int) -> bool:
        return self._parsed.has_error(start, end)

    @cached_property
    def _parsed(self) -> Surroundings:
        return Surroundings(self._dialect, self._source)
