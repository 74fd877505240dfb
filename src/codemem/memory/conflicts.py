"""Merges a memory file that two branches each confirmed or re-anchored."""

from collections.abc import Callable, Iterator
from typing import Any

from codemem.memory.rule_field import check_rule, demands, name_of
from codemem.schema.memory import Record, StoredLink
from codemem.schema.rules import EXCEPTIONS

_OUTSIDE, _OURS, _BASE, _THEIRS = range(4)
# Which of git's markers leads from each part to the next.
_NEXT = {
    (_OUTSIDE, "<<<<<<<"): _OURS,
    (_OURS, "|||||||"): _BASE,
    (_OURS, "======="): _THEIRS,
    (_BASE, "======="): _THEIRS,
    (_THEIRS, ">>>>>>>"): _OUTSIDE,
}


def has_conflict(text: str) -> bool:
    """Markers in a fenced block are only quoted."""
    if "\n>>>>>>>" not in text:
        return False
    parts = [part for part, _ in _parts(list(_unfenced(text.split("\n"))))]
    return _THEIRS in parts and _OUTSIDE in parts[parts.index(_THEIRS) :]


def both_sides(text: str) -> list[str]:
    """Return our text and theirs, or nothing unless git left a conflict in the front matter."""
    before, _, _ = text.partition("\n<<<<<<<")
    if not (has_conflict(text) and text.startswith("---\n")) or "\n---\n" in before + "\n":
        return []
    lines = [(part, line) for part, line in _parts(text.split("\n")) if line is not None]
    return [
        "\n".join(line for part, line in lines if part in (_OUTSIDE, side))
        for side in (_OURS, _THEIRS)
    ]


def _parts(lines: list[str]) -> Iterator[tuple[int, str | None]]:
    """Yield each line with the part that it is in. A marker is None."""
    part = _OUTSIDE
    for line in lines:
        following = _NEXT.get((part, line[:8].rstrip(" ")))
        part = part if following is None else following
        yield part, line if following is None else None


def _unfenced(lines: list[str]) -> Iterator[str]:
    fenced: list[str] = []
    for line in lines:
        if fenced and line.startswith(fenced[0][:3]):
            fenced = []
        elif fenced or line.startswith(("```", "~~~")):
            fenced.append(line)
        else:
            yield line
    yield from fenced  # It was never closed.


def merged(
    ours: Record, theirs: Record, best: Callable[[StoredLink, StoredLink], StoredLink | None]
) -> Record | None:
    """Return None when the sides differ in more than anchors, exceptions and attachments."""
    if len(ours.links) != len(theirs.links):
        return None
    links = []
    for one, other in zip(ours.links, theirs.links, strict=True):
        is_alike = one._replace(at="", anchor="") == other._replace(at="", anchor="")
        if not is_alike or not (chosen := best(one, other)):
            return None
        links.append(chosen)
    last = max(ours, theirs, key=lambda record: record.confirmed_at or "")
    ours, theirs = _with_all_attachments(*_with_one_rule(ours, theirs))
    settled = [
        record._replace(
            links=tuple(links), confirmed_at=last.confirmed_at, confirmed_by=last.confirmed_by
        )
        for record in (ours, theirs)
    ]
    return settled[0] if settled[0] == settled[1] else None


def _with_all_attachments(ours: Record, theirs: Record) -> tuple[Record, Record]:
    """Give both the attachments of both. Git has removed the file of one that was taken off."""
    if ours.attachments == theirs.attachments:
        return ours, theirs
    from codemem.memory.attached_files import missing_files
    from codemem.memory.attachments import free_name

    attachments: dict[str, str] = {}
    for side, other in ((ours, theirs), (theirs, ours)):
        for name, file in side.attachments.items():
            is_kept = file in other.attachments.values() or name not in missing_files(side)
            if is_kept and file not in attachments.values():
                attachments[free_name(name, attachments)] = file
    last = max(ours, theirs, key=lambda record: record.updated_at or "")
    shared: dict[str, Any] = {
        "attachments": attachments,
        "attached_in": ours.attached_in or theirs.attached_in,
        "updated_at": last.updated_at,
        "agent": last.agent,
        "version": max(ours.version, theirs.version),
    }
    return ours._replace(**shared), theirs._replace(**shared)


def _with_one_rule(ours: Record, theirs: Record) -> tuple[Record, Record]:
    """Give both the exceptions of both, if their rules demand the same."""
    if not ours.rule or demands(ours.rule) != demands(theirs.rule):
        return ours, theirs
    both = (*theirs.rule.get(EXCEPTIONS, ()), *ours.rule.get(EXCEPTIONS, ()))
    exceptions = {(name_of(each), each.get("of")): each for each in both}
    rule = check_rule(ours.rule | {EXCEPTIONS: list(exceptions.values())})
    return ours._replace(rule=rule), theirs._replace(rule=rule)
