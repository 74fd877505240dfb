"""Lines of text with styles, and the forms that many answers share."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from codemem.schema.answers import Code
from codemem.text.display import first_few, inert, origin_of, plural

MOST_LISTED = 10
CODE = "code"  # A style that only Markdown shows.


class Span(NamedTuple):
    text: str
    styles: tuple[str, ...]
    for_model: str


class Line(NamedTuple):
    spans: tuple[Span, ...] = ()
    is_caveat: bool = False  # It qualifies the answer, so no budget may cut it.

    def for_model(self) -> str:
        return "".join(span.for_model for span in self.spans).rstrip()


BLANK = Line()


def styled(text: str, *styles: str, for_model: str | None = None) -> Line:
    """`for_model` replaces what only serves the eye, or only works on a command line."""
    return Line((Span(text, styles, text if for_model is None else for_model),) if text else ())


def line(*parts: Line | str | None, separator: str = "") -> Line:
    """Join the parts that are not empty."""
    spans: list[Span] = []
    for part in parts:
        own = (part if isinstance(part, Line) else styled(part or "")).spans
        if own and spans:
            spans += styled(separator).spans
        spans += own
    return Line(tuple(spans))


def caveat(*parts: Line | str) -> Line:
    return Line(line(*parts).spans, is_caveat=True)


def section(heading: str, items: Iterable[Line]) -> Iterator[Line]:
    """Yield the items under a heading, or nothing if there are none."""
    if indented := [line("  ", item) for item in items]:
        yield from (BLANK, styled(heading, "bold"), *indented)


def table(headings: Sequence[str], rows: Iterable[Sequence[Line | str]]) -> Iterator[Line]:
    cells = [[styled(heading, "bold") for heading in headings]]
    cells += [[line(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    for *first, last in cells:
        padded = (
            line(cell, styled(" " * (width - _width(cell) + 2), for_model=" | "))
            for cell, width in zip(first, widths, strict=False)
        )
        yield line(*padded, last)


def _width(cell: Line) -> int:
    return sum(len(inert(span.text)) for span in cell.spans)


def and_more(count: int) -> Iterator[Line]:
    if count > 0:
        yield styled(f"  … and {count:,} more", "dim")


def past_limit(count: int) -> Iterator[Line]:
    if count:
        option = styled("--limit", "dim", for_model="`limit`")
        yield line(
            styled(f"… and {count:,} more; raise ", "dim"), option, styled(" to see them", "dim")
        )


def label(code: Code) -> Line:
    """Name a place so that the name is also a target."""
    return line(
        styled(code.symbol or "", "bold"),
        styled(f"{code.path}:{code.line}", "dim") if code.line else code.path,
        styled(f"in {origin_of(code)}" if code.repository else "", "magenta"),
        styled(f"({code.version_note})" if code.version_note else "", "yellow"),
        memory_marks(code),
        separator=" ",
    )


def memory_marks(code: Code) -> Line:
    if not code.memory_ids:
        return BLANK
    count = plural(len(code.memory_ids), "memory", "memories")
    ids = first_few(code.memory_ids, MOST_LISTED)
    return styled(f"◆ {count}", "cyan", for_model=f"[memory {ids}]")


def explained(code: Code, why: str) -> Line:
    return line(label(code), styled(why, "dim"), separator="  ")
