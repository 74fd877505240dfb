"""Names the code that a diff touched."""

from collections.abc import Iterator

from codemem.code.view import CodeView, place_of
from codemem.git.patches import Hunk
from codemem.schema.code import Definition, innermost
from codemem.schema.memory import Place


def places_touched(path: str, hunks: list[Hunk], code: CodeView) -> list[Place]:
    """Return the innermost definitions that changed, and the file if anything else in it did."""
    file = code.source_file(path) if code.listed_at(path) else None
    if not file:
        return [Place(path)]
    source, definitions = file.source, file.definitions
    if not hunks:
        return [Place(path), *(place_of(path, definition) for definition in definitions)]
    lines = source.split(b"\n")
    touched = (found for hunk in hunks for found in _touched(hunk, lines, definitions))
    return list(dict.fromkeys(place_of(path, d) if d else Place(path) for d in touched))


def _touched(
    hunk: Hunk, lines: list[bytes], definitions: list[Definition]
) -> Iterator[Definition | None]:
    start, end = hunk.new.start + 1 if hunk.new else hunk.new.start, hunk.new.stop + 1
    near = [d for d in definitions if d.first_line <= end + 1 and d.last_line >= start - 1]
    if not hunk.new:
        # The lines that went were the middle or the end of what holds the line before them.
        holder = innermost(near, start)
        yield holder
        if holder and holder.last_line == start:
            yield definitions[holder.parent] if holder.parent >= 0 else None
    for number, line in enumerate(lines[max(start - 1, 0) : end - 1], start):
        if hunk.new and line.strip():
            yield innermost(near, number)
