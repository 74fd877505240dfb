"""Picks the few lines of a change that an alarm shows."""

from collections import Counter
from collections.abc import Iterable, Sequence

from codemem.code.spans import shared_start
from codemem.linker.bearing.edits import Change, Edit, differences
from codemem.linker.bearing.tokenised import Line, Version
from codemem.text.display import shortened

_MOST_LINES = 10
_LONGEST_LINE = 160
_LEAD_IN = 60  # The characters before the first that differs, where a line is too long.


def lines_that_matter(edits: Sequence[Edit], change: Change) -> tuple[str, ...]:
    """Return the first edits as a diff's lines, with the others that fit whole after them."""
    shown: list[str] = []
    before, after = Counter(_texts(change.before.lines)), Counter(_texts(change.after.lines))
    for edit in edits:
        old, new = _differing(edit)
        # A line that only became the last of its block, or ceased to be, is no news.
        went = [text for text in old if before[text] > after[text]]
        came = [text for text in new if after[text] > before[text]]
        old, new = (went, came) if went or came else (old, new)
        removed = ["-" + _fitted(text, new, change.before) for text in old[:_MOST_LINES]]
        added = ["+" + _fitted(text, old, change.after) for text in new[:_MOST_LINES]]
        if not shown:
            half = _MOST_LINES // 2
            shown = removed[: max(half, _MOST_LINES - len(added))]
            shown += added[: _MOST_LINES - len(shown)]
        elif len(shown) + len(removed) + len(added) < _MOST_LINES:
            shown += ["…", *removed, *added]
    return tuple(shown)


def _differing(edit: Edit) -> tuple[list[str], list[str]]:
    """A string of many lines is one token, of which only the lines that differ are wanted."""
    old, new = _texts(edit.old.lines), _texts(edit.new.lines)
    spans = list(differences(old, new))
    if not spans:
        return [line.text for line in edit.old.lines], [line.text for line in edit.new.lines]
    went = [text for span, _ in spans for text in old[span]]
    return went, [text for _, span in spans for text in new[span]]


def _texts(lines: Iterable[Line]) -> list[str]:
    by_number = {number: text for line in lines for number, text in line.with_spill.items()}
    return [text for text in by_number.values() if text.strip()]


def _fitted(text: str, counterparts: list[str], version: Version) -> str:
    """Cut a long line so that the place where it differs stays in view."""
    same = max((shared_start(text, other) for other in counterparts), default=0)
    if len(text) > _LONGEST_LINE and same > 2 * _LEAD_IN:
        return "…" + shortened(text[same - _LEAD_IN :].rstrip(), _LONGEST_LINE)
    margin = min(version.lines[0].indent, len(text) - len(text.lstrip()))
    return shortened(text[margin:].rstrip(), _LONGEST_LINE)
