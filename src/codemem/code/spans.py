"""Carries lines back through a diff: from one version of a file to an earlier one."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from codemem.git.patches import Hunk

QUOTES = bytes.maketrans(b"'", b'"')
BLANKS = b" \t\r\n\f"
_SIMILAR = 0.6
_MOST_PAIRS = 4000  # Beyond so many pairs of lines, only equal ones are matched.
_LONGEST_COMPARED = 200


def squeezed(line: bytes) -> bytes:
    """Return a line without what a formatter would change in it."""
    return line.translate(QUOTES, BLANKS).rstrip(b",;\\")


def shared_start(old: Sequence[object], new: Sequence[object]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((at for at, (one, other) in pairs if one != other), min(len(old), len(new)))


def hunks_between(old: list[bytes], new: list[bytes]) -> list[Hunk]:
    """Compare two versions without git. A checkout may have changed the line ends."""
    bare_old, bare_new = ([line.removesuffix(b"\r") for line in lines] for lines in (old, new))
    if bare_old == bare_new:
        return []
    return [
        Hunk(range(old_start, old_end), range(start, end), old[old_start:old_end])
        for action, old_start, old_end, start, end in SequenceMatcher(
            None, bare_old, bare_new
        ).get_opcodes()
        if action != "equal"
    ]


def undone(lines: list[bytes], hunks: list[Hunk]) -> list[bytes]:
    """Return the older version."""
    older = lines.copy()
    for hunk in reversed(hunks):
        older[hunk.new.start : hunk.new.stop] = hunk.removed
    return older


def touches(hunk: Hunk, span: range) -> bool:
    """Say whether lines of the span were written, or lines went from between them."""
    return hunk.new.start < span.stop and hunk.new.stop > span.start


def shifted(position: int, hunks: list[Hunk]) -> int:
    """Return where a line was, by the hunks that end before it."""
    before = (each for each in hunks if each.new.stop <= position)
    return position + sum(len(each.old) - len(each.new) for each in before)


def earlier_span(span: range, lines: list[bytes], hunks: list[Hunk]) -> range | None:
    """Return the lines that became a span, or None if all that it says is new."""
    touching = [each for each in hunks if touches(each, span)]
    written = {position for each in touching for position in each.new}
    kept = [position for position in span if position not in written]
    found = [shifted(position, hunks) for position in kept[:1] + kept[-1:]]
    matched = [old for each in touching for old in _counterparts(each, span, lines)]
    if touching and not matched and not any(map(says_something, (lines[at] for at in kept))):
        return None
    return range(min(found + matched), max(found + matched) + 1) if found or matched else None


def says_something(line: bytes) -> bool:
    """Diffs align empty lines and lone brackets that have nothing to do with each other."""
    return bool(line.strip(b" \t\r{}[](),;"))


def _counterparts(hunk: Hunk, span: range, lines: list[bytes]) -> list[int]:
    """Return the old lines that became those of the hunk's lines that are in the span."""
    old, new = hunk.old, hunk.new
    if span.start < new.start and new.stop < span.stop:
        return list(old)
    before = dict(zip(old, map(squeezed, hunk.removed), strict=True))
    after = {position: squeezed(lines[position]) for position in new}
    pairs = _pairs(before, after)
    if not pairs and (len(old) == len(new) or (new.start in span and new.stop - 1 in span)):
        is_whole = len(old) != len(new)
        return [was for was in old if is_whole or was - old.start + new.start in span]
    return [was for position, was in pairs.items() if position in span]


def _pairs(before: dict[int, bytes], after: dict[int, bytes]) -> dict[int, int]:
    """Pair each new line with an old one, the likest first and each once."""
    if len(before) * len(after) > _MOST_PAIRS:
        positions = {line: position for position, line in before.items() if says_something(line)}
        return {position: positions[line] for position, line in after.items() if line in positions}
    scored = [
        (-likeness, position, was)
        for position, line in after.items()
        for was, old_line in before.items()
        if says_something(line) and (likeness := _likeness(old_line, line)) >= _SIMILAR
    ]
    pairs: dict[int, int] = {}
    for _, position, was in sorted(scored):
        if position not in pairs and was not in pairs.values():
            pairs[position] = was
    return pairs


def _likeness(one: bytes, other: bytes) -> float:
    matcher = SequenceMatcher(None, one[:_LONGEST_COMPARED], other[:_LONGEST_COMPARED])
    return matcher.ratio() if matcher.quick_ratio() >= _SIMILAR else 0
