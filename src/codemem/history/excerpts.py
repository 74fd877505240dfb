"""Names the definitions around a line of an old file, by parsing only the part that holds it."""

import re
from bisect import bisect_right

from codemem.code.source_file import innermost
from codemem.indexer.registry import Dialect, load
from codemem.indexer.source import UnreadableSourceError, normalise
from codemem.schema.code import Definition

# After an empty line, a word in the first column starts something new, unless it is a label.
_TOP_LEVEL = re.compile(rb"(?:\w|/[/*]|\[\[)(?!\w*:(?!:))")


class Excerpts:
    """One version of a file. A name lacks the namespace, if that opens in another part."""

    def __init__(self, lines: list[bytes], dialect: Dialect) -> None:
        self._lines, self._dialect = lines, dialect
        after_gap = (number for number, line in enumerate(lines[:-1], 1) if not line.strip())
        self._starts = [0, *(n for n in after_gap if _TOP_LEVEL.match(lines[n])), len(lines)]
        self._parsed: dict[int, list[Definition]] = {}

    def at(self, position: int) -> str:
        """Return the symbol that holds a line."""
        definitions, line = self._excerpt(position)
        holder = innermost(definitions, line)
        return holder.symbol if holder else ""

    def around(self, position: int, indent: int) -> str:
        """Return the symbol that would hold a line put before line `position`, however indented."""
        definitions, line = self._excerpt(min(position, len(self._lines) - 1))
        holders = [each for each in definitions if each.first_line < line <= each.last_line]
        return holders[-1].symbol if holders else ""

    def _excerpt(self, position: int) -> tuple[list[Definition], int]:
        """Return the definitions of the part that holds a position, and its line in that part."""
        part = bisect_right(self._starts, position) - 1
        start, end = self._starts[part : part + 2]
        if part not in self._parsed:
            try:
                source = normalise(b"\n".join([*self._lines[start:end], b""]))
                self._parsed[part] = _definitions(self._dialect, source)
            except (UnreadableSourceError, RecursionError):
                self._parsed[part] = []
        return self._parsed[part], position - start + 1


def _definitions(dialect: Dialect, source: bytes) -> list[Definition]:
    language = load(dialect)
    outline_of = getattr(language, "outline_of", None)
    return outline_of(source).definitions() if outline_of else language.extract(source).definitions
