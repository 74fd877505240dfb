"""Carries what a reader chose in a file through the edits that were made to it since."""

from codemem.code.spans import earlier_span, hunks_between
from codemem.code.view import CodeView
from codemem.linker.parts.keys import KeyFile
from codemem.schema.errors import NotFoundError
from codemem.schema.targets import Target
from codemem.views.bookmarks import Bookmarks
from codemem.views.open_files import OpenFiles
from codemem.views.outlines import outline_of


def carried(
    chosen: Target, then: str, line: int, code: CodeView, files: OpenFiles, bookmarks: Bookmarks
) -> str:
    """`then` is the text that the reader saw, and `line` where in it a named target was."""
    file = bookmarks.follow(chosen.path, code)
    path = file.path if file else chosen.path
    lines = _lines_now(chosen.lines or (line, line), then, files.text(path) or "")
    if chosen.lines and not lines:
        raise NotFoundError(f"The lines that you chose are no longer in {path}.")
    if chosen.lines and lines:
        return str(Target.of_lines(path, *lines))
    # Overloads and the items of a list are told apart by positions, which an edit can shift.
    name = KeyFile.symbol_of(chosen.key)
    for each in outline_of(path, code) if lines else ():
        if (each["line"], each["line"]) == lines and KeyFile.symbol_of(each["key"]) == name:
            return str(Target(path, each["key"]))
    place = bookmarks.follow(str(chosen), code)
    return place.target if place else str(chosen)


def _lines_now(ends: tuple[int, int], then: str, now: str) -> tuple[int, int] | None:
    if then == now:
        return ends
    old, new = (
        [line.strip().encode(errors="replace") for line in text.split("\n")] for text in (then, now)
    )
    was = range(max(ends[0] - 1, 0), min(ends[1], len(old)))
    # Spans are carried back in time, so the two versions change places.
    span = _only_copy(was, old, new) or earlier_span(was, old, hunks_between(new, old))
    return (span.start + 1, span.stop) if span else None


def _only_copy(span: range, old: list[bytes], new: list[bytes]) -> range | None:
    """A diff loses lines that were moved."""
    size, wanted = len(span), old[span.start : span.stop]
    before, after = (
        [at for at in range(len(lines)) if lines[at : at + size] == wanted] for lines in (old, new)
    )
    return range(after[0], after[0] + size) if len(before) == len(after) == 1 else None
