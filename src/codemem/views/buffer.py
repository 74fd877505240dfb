"""A file as an editor holds it, which may differ from the saved one that the catalog knows."""

import re
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from typing import NamedTuple

from codemem.indexer.registry import Dialect, load
from codemem.indexer.source import UnreadableSourceError, normalise
from codemem.linker.code_view import CodeView
from codemem.schema.code import Definition, innermost

NAME = r"(?:[^\W\d]|\$)[\w$]*"


class Span(NamedTuple):
    """Part of a line. The line counts from 1, and the columns count characters from 0."""

    line: int
    start: int
    end: int


def split_lines(text: str) -> list[str]:
    """Split as editors do. `str.splitlines` would also split at a form feed or U+2028."""
    return re.split(r"\r\n|\r|\n", text)


class Buffer:
    def __init__(self, path: str, text: str, code: CodeView) -> None:
        self.path = path
        self.lines = split_lines(text)
        file = code.source_file(path)
        saved, self.saved_definitions = (file.source, file.definitions) if file else (b"", [])
        self.saved_lines = saved.decode().split("\n")
        dialect = code.dialect(path)
        self.is_edited = False
        self.definitions = self.saved_definitions
        if dialect and self.lines != self.saved_lines:
            source, self.definitions = _parse(dialect, text)
            self.is_edited = source.rstrip() != saved.rstrip()

    @cached_property
    def _saved_numbers(self) -> dict[int, int]:
        """The number in the saved file of each line that was not edited."""
        if self.lines == self.saved_lines:
            return {number: number for number in range(1, len(self.lines) + 1)}
        blocks = SequenceMatcher(None, self.lines, self.saved_lines).get_matching_blocks()
        return {now + n: saved + n for now, saved, size in blocks for n in range(1, size + 1)}

    def saved_line(self, line: int) -> int | None:
        return self._saved_numbers.get(line)

    def name_of(self, key: str) -> Span | None:
        """Return where the name of a saved definition is now."""
        saved = next((d for d in self.saved_definitions if d.key == key), None)
        if not saved:
            return None
        lines = [d.line for d in self.definitions if d.symbol == saved.symbol]
        if len(lines) != 1:  # It is overloaded, or half-typed code above hides it from the parser.
            kept = [now for now, was in self._saved_numbers.items() if was == saved.line]
            lines = kept or [d.line for d in self.definitions if d.key == key]
        if not lines:
            return None
        text = self.lines[lines[0] - 1]
        found = re.search(rf"(?<![\w$]){re.escape(saved.name)}(?![\w$])", text)
        return Span(lines[0], *(found.span() if found else (0, len(text))))

    def word_at(self, line: int, column: int) -> Span | None:
        text = self.lines[line - 1] if line <= len(self.lines) else ""
        spans = (found.span() for found in re.finditer(NAME, text))
        return next(
            (Span(line, start, end) for start, end in spans if start <= column <= end), None
        )

    def text_of(self, span: Span) -> str:
        return self.lines[span.line - 1][span.start : span.end]

    def around(self, line: int) -> Definition | None:
        return innermost(self.definitions, line)


@lru_cache(maxsize=4)
def _parse(dialect: Dialect, text: str) -> tuple[bytes, list[Definition]]:
    try:
        # The editor has decoded the text, and the mark overrules any `coding:` line in it.
        source = normalise(text.encode("utf-8-sig", errors="replace"), dialect)
    except UnreadableSourceError:
        return b"", []
    return source, load(dialect).extract(source).definitions
