"""Finds the traced code in the version of its file before one diff.

Most diffs miss a definition or stay inside it, and arithmetic is enough. One that reaches its edge
or its name has the older version parsed.
"""

import re
from dataclasses import replace

from codemem.code.memos import Memos
from codemem.code.spans import earlier_span, shifted, touches, undone
from codemem.git.patches import FileDiff, Hunk
from codemem.history.nesting import indent_of
from codemem.history.origins import likest_block, likest_definition
from codemem.history.version import Version

# However little it is indented, a closing bracket, a directive or a label ends no definition.
_STAYS_INSIDE = re.compile(rb"\s*+(?:[)\]]|#(?!\[)|(?!else|try|finally|except)\w++:\s*+$)")


def step_back(version: Version, diff: FileDiff, memos: Memos) -> Version | None:
    """Return the older version, or None if the file did not have this code."""
    hunks, span = diff.hunks, version.span
    lines = undone(version.lines, hunks)
    older = replace(version, path=diff.old_path, blob=diff.old_blob, lines=lines)
    if span is None:
        return older
    if not version.name_lines:
        found = earlier_span(span, version.lines, hunks)
        return replace(older, span=found) if found else likest_block(version, older, diff)
    if not any(_leaves_doubt(each, version, span) for each in hunks):
        return _carried(older, span, hunks)
    is_named_anew = any(version.name_lines[-1] in each.new for each in hunks)
    if is_named_anew and not any(each.removed for each in hunks):
        return None
    if found_definition := likest_definition(version, older, version, memos):
        return found_definition
    # An old version may not parse. Then a line that still names the definition is believed.
    if is_named_anew:
        return None
    found = earlier_span(span, version.lines, hunks)
    return replace(_carried(older, span, hunks), span=found) if found else None


def is_untouched(version: Version, diff: FileDiff) -> bool:
    span = version.span
    if span is None or not diff.old_blob:
        return False
    return not any(
        touches(each, span) or (version.name_lines and _leaves_doubt(each, version, span))
        for each in diff.hunks
    )


def _carried(older: Version, span: range, hunks: list[Hunk]) -> Version:
    start = shifted(span.start, hunks)
    inside = (each for each in hunks if touches(each, span))
    stop = start + len(span) + sum(len(each.old) - len(each.new) for each in inside)
    stop = min(stop, len(older.lines))
    while stop > start + 1 and not older.lines[stop - 1].strip():
        stop -= 1
    name_lines = tuple(shifted(line, hunks) for line in older.name_lines)
    return replace(older, span=range(start, stop), name_lines=name_lines)


def _leaves_doubt(hunk: Hunk, version: Version, span: range) -> bool:
    """Say whether it may have changed where the definition starts or ends, or what it is called."""
    new, lines = hunk.new, version.lines
    *owner_lines, name_line = version.name_lines
    if any(line in new and not _keeps_name(hunk, line, lines) for line in owner_lines):
        return True
    indent = indent_of(lines[name_line])
    removed = [line for line in hunk.removed if line.strip()]
    if new.stop <= span.start and not touches(hunk, span):  # A decorator may have gone.
        return new.stop == span.start and bool(removed and hunk.removed[-1].strip())
    if new.start >= span.stop:  # Its last lines may have gone.
        is_next = not any(map(bytes.strip, lines[span.stop : new.start]))
        return is_next and bool(removed) and indent_of(removed[0]) > indent
    if _keeps_name(hunk, name_line, lines):
        removed = removed[1:]
    elif new.start <= name_line:
        return True
    return new.stop > span.stop or any(
        indent_of(line) <= indent and not _STAYS_INSIDE.match(line) for line in removed
    )


def _keeps_name(hunk: Hunk, line: int, lines: list[bytes]) -> bool:
    """Say whether it starts at a header, and leaves that alone as far as the parameters."""
    if not (hunk.new and hunk.removed) or hunk.new.start != line:
        return False
    opening, bracket, _ = lines[line].partition(b"(")
    is_named_there = opening.strip() != b"func"  # Go's receiver comes before the name.
    return is_named_there and bool(bracket) and hunk.removed[0].startswith(opening + bracket)
