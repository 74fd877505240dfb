"""Says in a sentence why a change does or does not bear on a note."""

import re
from collections.abc import Sequence

from codemem.linker.bearing.edits import Change
from codemem.linker.bearing.overlap import Note, Overlap
from codemem.linker.bearing.used_code import Used
from codemem.schema.code import FUNCTION
from codemem.text.secrets import REDACTED

NO_OLD_CODE = "has changed, and git has no copy here of the code as it was"
_MOST_WORDS = 3
_LONGEST_LINE = 160
_LONGEST_VALUE = 60
_ASSIGNED = re.compile(r"^#\s*define\s+\w+\s+(.+)|(?<![=!<>])=(?![=>])\s*(.+)|^[^=]*?:\s*([^=]+)$")
_TRAILER = re.compile(r"[;,]?(?:\s{1,40}(?:#|//|/\*)[^\"']*)?$")


def for_own_change(note: Note, overlap: Overlap, change: Change, *, bears: bool) -> str:
    if named := _named(overlap):
        return named
    if not change.edits:
        return "only type hints, the names of locals or the way of writing it changed"
    if not overlap.alters_behaviour:
        return "only the wording of messages changed"
    if not bears and not overlap.apart:
        return "some of it moved into a helper, and none of the note's words came or went"
    if not bears:
        return f"the lines that changed are apart from {spoken_of(note.spelled(overlap.apart))}"
    if values := _values(change):
        return f"its value {values}"
    if shared := _shared(note, overlap):
        return f"the lines that changed concern {spoken_of(shared)}"
    if overlap.flips:
        return "a figure, an operator or a truth value in it changed"
    return "it has changed, and nothing shows that the note is about another part of it"


def for_used_code(used: Used, note: Note, overlap: Overlap, change: Change) -> str:
    if used.definition.kind != FUNCTION and (values := _values(change)):
        return f"{subject(used)} {values}"
    if named := _named(overlap):
        return f"{subject(used)} has changed: {named}"
    if shared := _shared(note, overlap):
        return f"{subject(used)} has changed in lines that concern {spoken_of(shared)}"
    return f"{subject(used)} has changed"


def subject(used: Used) -> str:
    verb = "calls" if used.definition.kind == FUNCTION else "reads"
    way = f" through `{used.through[-1]}`" if used.through else ""
    return f"`{used.definition.name}`, which this {verb}{way},"


def spoken_of(words: Sequence[str]) -> str:
    return "the note's " + _listed([f'"{word}"' for word in words])


def _shared(note: Note, overlap: Overlap) -> list[str]:
    tiers = (overlap.came_or_went, overlap.edited, overlap.on_edited_lines)
    return list(dict.fromkeys(word for terms in tiers for word in note.spelled(terms)))


def _named(overlap: Overlap) -> str:
    for names, fate in ((overlap.removed, "removed"), (overlap.added, "added")):
        if names:
            verb = "were" if len(names) > 1 else "was"
            return f"the note names {_listed([f'`{n}`' for n in names])}, which {verb} {fate}"
    return ""


def _values(change: Change) -> str:
    """Say how the value of a one-line declaration changed, unless that would tell a secret."""
    values = []
    for version in (change.before, change.after):
        text = version.lines[0].text.strip() if len(version.lines) == 1 else ""
        found = _ASSIGNED.search(text) if len(text) <= _LONGEST_LINE else None
        if not found or REDACTED in text or re.search(r"^\w[\w ]*\(", text):
            return ""
        values.append(_TRAILER.sub("", next(filter(None, found.groups()))))
    then, now = values
    is_readable = then != now and max(map(len, values)) <= _LONGEST_VALUE
    return f"went from {then} to {now}" if is_readable else ""


def _listed(words: Sequence[str]) -> str:
    *others, last = words[:_MOST_WORDS]
    return f"{', '.join(others)} and {last}" if others else last
