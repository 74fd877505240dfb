"""Decides whether a change bears on a note: to the pinned code itself, or to code that it uses.

A change to the pinned code bears on the note unless more of the note's words are apart from it
than in it. A change to a helper must be shown to matter, since helpers change all the time.
"""

from collections.abc import Set
from typing import NamedTuple

from codemem.linker.bearing import reasons
from codemem.linker.bearing.edits import Change
from codemem.linker.bearing.overlap import Note, Overlap, code_terms, overlap_of
from codemem.linker.bearing.shown_lines import lines_that_matter
from codemem.linker.bearing.terms import terms_in
from codemem.linker.bearing.tokenised import Version
from codemem.linker.bearing.used_code import Used
from codemem.schema.code import FUNCTION
from codemem.schema.memory import Grade

COST_OF_A_WORD_THAT_ONLY_THE_CALLER_HAS = 2
WORTH_OF_A_FLIP = 2  # Nobody turns `<` into `<=`, or 5 into 30, to tidy up.
COST_OF_AN_EXTRACTION = 1
LEAN_WITHOUT_OLD_CODE = 1


class Suspicion(NamedTuple):
    strength: int
    grade: Grade


def of_own_change(note: Note, name: str, change: Change, moved_out: Set[str]) -> Grade:
    overlap = _own_overlap(note, name, change, moved_out)
    for_flip = WORTH_OF_A_FLIP if overlap.flips else 0
    for_extraction = COST_OF_AN_EXTRACTION if overlap.extracts else 0
    bears = _bears(overlap, _points(overlap) + for_flip - for_extraction)
    reason = reasons.for_own_change(note, overlap, change, bears=bears)
    return Grade(bears, reason, lines_that_matter(overlap.edits, change))


def of_estimate(note: Note, name: str, change: Change | None) -> Grade:
    overlap = _own_overlap(note, name, change, frozenset()) if change else None
    if not overlap or _names_any(overlap) or _points(overlap) + LEAN_WITHOUT_OLD_CODE >= 0:
        return Grade(True, f"it {reasons.NO_OLD_CODE}")
    apart = reasons.spoken_of(note.spelled(overlap.apart))
    return Grade(False, f"as far as its anchor tells, the change is apart from {apart}")


def of_used_code(
    note: Note, pinned: Version, used: Used, change: Change, moved_out: Set[str]
) -> Suspicion | None:
    """Return None if it does not bear on the note."""
    overlap = overlap_of(note, change, moved_out)._replace(added=[])
    if used.definition.kind == FUNCTION:
        overlap = overlap._replace(edited=overlap.on_edited_lines)
        points = _points_of_helper(note, pinned, used, overlap.edited, change.before, change.after)
    else:
        named = note.telling & terms_in(used.definition.name).keys()
        overlap = overlap._replace(edited=overlap.edited | named, apart=overlap.apart - named)
        explained = _explained_by_caller(note, pinned, used, change.before, change.after)
        points = _points(overlap) - len(explained) - len(used.through)
    if not _bears(overlap, points):
        return None
    reason = reasons.for_used_code(used, note, overlap, change)
    return Suspicion(points, Grade(True, reason, lines_that_matter(overlap.edits, change)))


def of_unseen_used_code(note: Note, pinned: Version, used: Used, now: Version) -> Suspicion | None:
    """The anchor tells that it changed, but not where. So any line of it may have."""
    shared = note.telling & code_terms(now.lines)
    points = _points_of_helper(note, pinned, used, shared, now)
    is_read_directly = used.definition.kind != FUNCTION and not used.through
    if points < 0 and not is_read_directly:
        return None
    return Suspicion(points, Grade(True, f"{reasons.subject(used)} {reasons.NO_OLD_CODE}"))


def _own_overlap(note: Note, name: str, change: Change, moved_out: Set[str]) -> Overlap:
    """To name the pinned code is to speak of all of it, and not of a part that stayed."""
    overlap = overlap_of(note, change, moved_out)
    return overlap._replace(apart=overlap.apart - terms_in(name).keys())


def _points(overlap: Overlap) -> int:
    return len(overlap.came_or_went) + len(overlap.edited) - len(overlap.apart)


def _points_of_helper(
    note: Note, pinned: Version, used: Used, shared: set[str], *versions: Version
) -> int:
    """Each call on the way costs a point, unless the note names the helper."""
    calls = 0 if used.definition.name in note.names else len(used.through) + 1
    explained = _explained_by_caller(note, pinned, used, *versions)
    return len(shared) - calls - COST_OF_A_WORD_THAT_ONLY_THE_CALLER_HAS * len(explained)


def _explained_by_caller(note: Note, pinned: Version, used: Used, *versions: Version) -> set[str]:
    """Return the note's terms that the pinned code has, and the used code and its uses lack."""
    way_in = used.through[0] if used.through else used.definition.name
    uses = [line for line in pinned.lines if any(way_in in token for token in line.tokens)]
    its_own = code_terms([*uses, *(line for version in versions for line in version.lines)])
    return note.words.keys() & code_terms(pinned.lines) - its_own


def _bears(overlap: Overlap, points: int) -> bool:
    return _names_any(overlap) or (overlap.alters_behaviour and points >= 0)


def _names_any(overlap: Overlap) -> bool:
    return bool(overlap.removed or overlap.added)
