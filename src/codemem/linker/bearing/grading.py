"""Grades a memory's links. Most have not changed, and for those nothing is parsed or compared."""

from codemem.code import fingerprints
from codemem.code.view import CodeView
from codemem.linker.anchor_text import Anchor, read_anchor
from codemem.linker.bearing import uses_mark
from codemem.linker.bearing.used_code import Used, used_at
from codemem.linker.hidden import error_hiding
from codemem.linker.kinds import excerpts_now
from codemem.schema.memory import (
    CHANGED,
    EPISODIC,
    MISSING,
    UNVERIFIED,
    Grade,
    Record,
    ResolvedLink,
)
from codemem.schema.targets import Target
from codemem.store.catalog_tables.link_rows import ANY_CHANGE

_FINGERPRINT_LENGTH = 6
_GONE = "its code is gone"
_MAYBE_MOVED = "its code is gone, or has moved to where it cannot be followed safely"


def graded(link: ResolvedLink, record: Record, code: CodeView) -> ResolvedLink:
    """Add a grade to a link whose code changed or went, or uses code whose change bears on it."""
    if link.status == MISSING:
        return link._replace(grade=Grade(True, _why_missing(link, code)))
    anchor = read_anchor(link.stored.anchor)
    if link.status == UNVERIFIED or not anchor:
        return link
    uses = used_at(link.place, code) if link.explicit and record.type != EPISODIC else []
    if uses and anchor.commit and not anchor.uses:
        at_commit = uses_mark.uses_at_commit(Target.parse(link.stored.at), anchor, uses, code)
        anchor = anchor._replace(uses=at_commit)
    changed = _changed_uses(anchor, uses, code)
    if link.status != CHANGED and not changed:
        return link

    from codemem.linker.bearing.comparing import Comparison

    grade = Comparison(link, anchor, record, uses, code).grade(changed)
    return link._replace(
        grade=grade and grade._replace(fingerprint=_fingerprint(link, changed, code))
    )


def _why_missing(link: ResolvedLink, code: CodeView) -> str:
    lost = Target(link.place.path, link.place.key)
    if error := error_hiding(lost, read_anchor(link.stored.anchor), code):
        return f"its file has a {error}, which may hide it"
    return _MAYBE_MOVED if link.candidates else _GONE


def _fingerprint(link: ResolvedLink, changed_uses: list[Used], code: CodeView) -> str:
    """It is short, so that it can be typed, and tells little about a value that is not shown."""
    now = [excerpt.hash for excerpt in excerpts_now(link.place, code)[:1]] or [link.place.key]
    hashes = [link.stored.at, *now, *(used.hashes[0] for used in changed_uses)]
    return fingerprints.of_text(" ".join(hashes))[:_FINGERPRINT_LENGTH]


def uses_have_changed(link: ResolvedLink, code: CodeView) -> bool:
    """Say whether a new anchor would record other uses, though the code itself may be the same."""
    anchor = read_anchor(link.stored.anchor)
    return bool(anchor and anchor.uses != uses_mark.written(used_at(link.place, code)))


def _changed_uses(anchor: Anchor, uses: list[Used], code: CodeView) -> list[Used]:
    anchored = uses_mark.AnchoredUses(anchor.uses)
    if uses and not anchored.are_all_among(uses):
        code.watch(ANY_CHANGE)  # One that went may come back, under a name that is not watched.
    return [used for used in uses if anchored.has_changed(used)]
