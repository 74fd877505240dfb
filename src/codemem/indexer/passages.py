"""Cuts a source file into the passages that search ranks: each definition, and what is left."""

from typing import NamedTuple

from codemem.schema.code import Definition, FileFacts

_SUMMARY_BYTES = 200
_DOC_MARKS = ((b'"""', b'"""'), (b"/**", b"*/"))


class Span(NamedTuple):
    start: int  # In bytes.
    end: int


class Passage(NamedTuple):
    """A definition without those inside it or, with no definition, the top level of the file."""

    definition: Definition | None
    spans: list[Span]

    def text(self, source: bytes) -> bytes:
        return b"\n".join([source[start:end] for start, end in self.spans])


def passages_of(facts: FileFacts, source: bytes) -> list[Passage]:
    """Return the top level, the definitions, and the fields, which also stay in their class."""
    passages = [Passage(None, [Span(0, len(source))])]
    for definition in facts.definitions:
        around = passages[definition.parent + 1].spans
        span = Span(definition.start_byte, definition.end_byte)
        start, end = around[-1]
        if start <= span.start and span.end <= end:
            span = Span(start_of_comments(source, start, span.start), span.end)
            around[-1:] = [Span(start, span.start), Span(span.end, end)]
        passages.append(Passage(definition, [span]))
    return passages + [Passage(f, [Span(f.start_byte, f.end_byte)]) for f in facts.fields]


def split_off_details(text: bytes) -> tuple[bytes, bytes]:
    """Return a passage without what follows the summary of its doc comment, and that part.

    Examples and lists of parameters name much that the code itself does not do.
    """
    for opening, closing in _DOC_MARKS:
        start = text.find(opening)
        end = text.find(closing, start + len(opening)) if start >= 0 else -1
        cut = text.find(b"\n", start + _SUMMARY_BYTES, max(end, 0))
        if cut > 0:
            return text[:cut] + text[end:], text[cut:end]
    return text, b""


def start_of_comments(source: bytes, earliest: int, start: int) -> int:
    """Most languages document a definition in the comment lines right above it."""
    line_start = source.rfind(b"\n", 0, start) + 1
    while line_start > earliest:
        above = source.rfind(b"\n", 0, line_start - 1) + 1
        line = source[above:line_start].lstrip()
        if above < earliest or not line.startswith((b"//", b"/*", b"*", b"# ", b"#\n", b"#:")):
            break
        start = line_start = above
    return start
