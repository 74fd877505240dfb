"""What every format of docs is read into."""

from collections.abc import Iterator
from typing import NamedTuple


class Section(NamedTuple):
    title: str
    body: str  # As it is written.
    prose: str  # The body without samples and markup. Code is quoted in it as in Markdown.
    subjects: tuple[str, ...] = ()  # The names that it declares itself to be about.
    module: str = ""  # Where a short name is looked for first.


class Heading(NamedTuple):
    title: str
    start: int  # The lines that it takes, from 0.
    end: int


def bodies(headings: list[Heading], line_count: int) -> Iterator[tuple[str, slice]]:
    """Yield each title with the lines under it. What comes before the first has no title."""
    title, start = "", 0
    for heading in headings:
        yield title, slice(start, heading.start)
        title, start = heading.title, heading.end
    yield title, slice(start, line_count)


def joined(lines: list[str]) -> str:
    return "\n".join(lines).strip()
