"""A file as an editor holds it, which may differ from the saved one that the catalog knows."""

import re
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from typing import NamedTuple

from codemem.code.source_file import innermost
from codemem.code.view import CodeView
from codemem.indexer.registry import Dialect, load
from codemem.indexer.source import LARGEST_SOURCE, UnreadableSourceError, normalise
from codemem.linker.kinds import traits
from codemem.schema.code import CLASS, Definition
from codemem.schema.memory import Place
from codemem.text.decoding import decode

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
        dialect = code.dialect(path)
        saved = file.source if file else code.content(path, LARGEST_SOURCE) or b""
        self.saved_definitions = [*file.definitions, *file.fields] if file else []
        self.saved_lines = (saved.decode() if file else decode(saved)).split("\n")
        self.is_edited = False
        self.definitions = self.saved_definitions
        if dialect and self.lines != self.saved_lines:
            source, self.definitions = _parse(dialect, text)
            self.is_edited = source.rstrip() != saved.rstrip()
        elif not dialect:
            self.is_edited = "\n".join(self.lines).rstrip() != "\n".join(self.saved_lines).rstrip()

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

    def start_of(self, place: Place) -> Span | None:
        """Return the name of a saved place, or if it is no definition, its first line."""
        if not traits(place.kind).is_text:
            return self.name_of(place.key)
        return self.line_now(place.line)

    def line_now(self, saved_line: int) -> Span | None:
        line = next((now for now, was in self._saved_numbers.items() if was == saved_line), 0)
        text = self.lines[line - 1]
        return Span(line, len(text) - len(text.lstrip()), len(text)) if line else None

    def word_at(self, line: int, column: int) -> Span | None:
        text = self.lines[line - 1] if line <= len(self.lines) else ""
        spans = (found.span() for found in re.finditer(NAME, text))
        return next(
            (Span(line, start, end) for start, end in spans if start <= column <= end), None
        )

    def text_of(self, span: Span) -> str:
        return self.lines[span.line - 1][span.start : span.end]

    def around(self, line: int) -> Definition | None:
        return innermost([one for one in self.definitions if not traits(one.kind).is_member], line)

    def field_at(self, line: int) -> Definition | None:
        """Return the field that is declared at a line. One that a method sets yields to it."""
        around = self.around(line)
        fields = [one for one in self.definitions if traits(one.kind).is_member]
        is_declared = not around or (around.kind == CLASS and around.line != line)
        return innermost(fields, line) if is_declared else None


@lru_cache(maxsize=4)
def _parse(dialect: Dialect, text: str) -> tuple[bytes, list[Definition]]:
    try:
        # The editor has decoded the text, and the mark overrules any `coding:` line in it.
        source = normalise(text.encode("utf-8-sig", errors="replace"), dialect)
    except UnreadableSourceError:
        return b"", []
    return source, load(dialect).extract(source).named
