"""A range of lines: how it is anchored, and where in a text it may be now.

It has no name. It is known by its content, its first and last line, and the lines around it.
Blank lines and the depth of its indentation count for nothing.
"""

from collections import defaultdict
from textwrap import dedent
from typing import NamedTuple

from codemem.code import fingerprints
from codemem.code.sketches import Features, text_features
from codemem.code.spans import shared_start
from codemem.code.view import CodeView
from codemem.linker.anchor_text import Anchor
from codemem.linker.marks import mark
from codemem.linker.masking import first_masked_lines, masked_lines
from codemem.linker.parts.part import LARGEST_FILE
from codemem.schema.memory import Place
from codemem.schema.targets import LINES, Target
from codemem.text.decoding import decode, decode_as_first
from codemem.text.masking import check_of


class _Line(NamedTuple):
    number: int
    text: str  # Without secrets.
    check: str


class Text:
    """The lines of a file that are not blank. A `range` holds positions among them."""

    def __init__(self, path: str, raw: bytes, code: CodeView, *, is_first_reading: bool) -> None:
        self.path = path
        self._is_first_reading = is_first_reading
        self._shown = masked_lines(path, raw, code)
        self._all = self._shown
        if is_first_reading:
            raw = decode_as_first(raw).encode(errors="replace")
            self._all = first_masked_lines(path, raw, code)
        self.length = len(self._all) if self._all[-1] else len(self._all) - 1
        pairs = enumerate(zip(self._all, decode(raw).split("\n"), strict=True), 1)
        self.lines = [
            _Line(number, masked.rstrip(), "" if masked == plain else check_of(plain.strip()))
            for number, (masked, plain) in pairs
            if plain.strip()
        ]
        self._checks = [line.check for line in self.lines]
        self._hashed = [
            one.text + one.check if is_first_reading else one.text for one in self.lines
        ]
        self._indents = [
            text.removesuffix(text.lstrip(" \t")) if text else None for text in self._hashed
        ]
        self._dedented: dict[int, list[str]] = {}  # By how much.
        self._copies: dict[tuple[str, ...], list[range]] = {}
        self._marks = [mark(line.text.strip()) for line in self.lines]
        self.positions: dict[str, list[int]] = defaultdict(list)  # By mark.
        for position in range(-1, len(self.lines) + 1):
            self.positions[self.mark_at(position)].append(position)

    @staticmethod
    def of(path: str, raw: bytes | None, code: CodeView, anchor: Anchor | None) -> "Text | None":
        """Read it as the anchor's was. Return None for what is absent, binary or too large."""
        if raw is None or len(raw) > LARGEST_FILE or "\0" in decode(raw):
            return None
        known, is_first = code.shared(_texts_read), bool(anchor and not anchor.reading)
        if (path, raw, is_first) not in known:
            known[path, raw, is_first] = Text(path, raw, code, is_first_reading=is_first)
        return known[path, raw, is_first]

    @staticmethod
    def on_disk(path: str, code: CodeView, anchor: Anchor | None) -> "Text | None":
        return Text.of(path, code.content(path, LARGEST_FILE + 1), code, anchor)

    def span(self, first: int, last: int) -> range:
        inside = [at for at, line in enumerate(self.lines) if first <= line.number <= last]
        return range(inside[0], inside[-1] + 1) if inside else range(0)

    def numbers(self, span: range) -> tuple[int, int]:
        return self.lines[span[0]].number, self.lines[span[-1]].number

    def place(self, span: range) -> Place:
        first, last = self.numbers(span)
        return Place(*Target.of_lines(self.path, first, last), LINES, first)

    def shown(self, span: range) -> str:
        first, last = self.numbers(span)
        return dedent("\n".join(self._shown[first - 1 : last]))

    def hash(self, span: range) -> str:
        """A long range may be tried at thousands of places, so no line is looked at by itself."""
        part = slice(span.start, span.stop)
        indents = [indent for indent in {*self._indents[part]} if indent is not None]
        margin = shared_start(min(indents), max(indents)) if indents else 0
        if margin not in self._dedented:
            self._dedented[margin] = [text[margin:] for text in self._hashed]
        text = "\n".join(self._dedented[margin][part])
        checks = "" if self._is_first_reading else "".join(self._checks[part])
        return fingerprints.of_text(text + check_of(checks) if checks else text)

    def features(self, span: range) -> Features:
        lines = (line.text for line in self.lines[span.start : span.stop])
        return text_features("\n".join(lines).encode(errors="replace"))

    def mark_at(self, position: int) -> str:
        """The edge of the file counts as a line."""
        return self._marks[position] if 0 <= position < len(self._marks) else mark("")

    def ends(self, span: range) -> str:
        return self.mark_at(span[0]) + self.mark_at(span[-1])

    def around(self, span: range) -> str:
        return self.mark_at(span.start - 1) + self.mark_at(span.stop)

    def setting(self, span: range) -> str:
        """Mark three lines on each side, which tell most copies apart."""
        near = (*range(span.start - 3, span.start), *range(span.stop, span.stop + 3))
        return mark("".join(map(self.mark_at, near)))

    def copies(self, anchor: Anchor) -> list[range]:
        """Return each span that is what an anchor describes, unchanged."""
        sought, size = (anchor.hash, anchor.within, anchor.lines), int(anchor.lines)
        if sought not in self._copies:
            starts = self.positions.get(anchor.within[:2], ())
            spans = (range(at, at + size) for at in starts if 0 <= at <= len(self.lines) - size)
            self._copies[sought] = [
                span
                for span in spans
                if self.ends(span) == anchor.within and self.hash(span) == anchor.hash
            ]
        return self._copies[sought]


def _texts_read(code: CodeView) -> dict[tuple[str, bytes, bool], Text]:
    return {}
