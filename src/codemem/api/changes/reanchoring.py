"""Rewrites anchors: when someone confirms a memory, and when its code has only moved."""

from collections.abc import Sequence
from shlex import quote

from codemem.api.arguments import ids_of
from codemem.api.changes import writing
from codemem.api.core import Core
from codemem.code.view import CodeView
from codemem.linker.anchors import anchor_for, is_outdated, locate
from codemem.linker.bearing.grading import graded, uses_have_changed
from codemem.linker.links import with_mentions
from codemem.linker.own_project import is_linked_elsewhere
from codemem.memory.conflicts import both_sides, merged
from codemem.memory.lifetimes import reviewed
from codemem.memory.presenting import present
from codemem.memory.review import is_minor_change, needs_review, settling_command
from codemem.schema.errors import CodememError, ConflictError
from codemem.schema.memory import (
    CHANGED,
    FRESH,
    IMPORTED_FROM,
    MISSING,
    MOVED,
    STATUSES,
    WRITTEN_SCOPES,
    Filters,
    Record,
    ResolvedLink,
    StoredLink,
)
from codemem.schema.results import Memory
from codemem.store.catalog_tables.memory_rows import Entry
from codemem.sync.guides import is_dropped
from codemem.sync.need import EVERY_FILE
from codemem.text.display import byline
from codemem.text.times import timestamp

_AS_IT_IS = ""  # The fingerprint of an id that has none.


def with_minor_changes(core: Core) -> list[str]:
    """Return the ids of the memories whose code changed, and never so as to bear on them."""
    rows = core.view(EVERY_FILE).catalog.memories
    changed = Filters(scopes=WRITTEN_SCOPES, statuses=(CHANGED,), current_at=timestamp())
    return [
        entry.record.id
        for entry in rows.entries(rows.newest(changed, None))
        if any(is_minor_change(entry.record, link) for link in entry.links)
        and not any(needs_review(entry.record, link) for link in entry.links)
    ]


def confirm(core: Core, ids: Sequence[str], unread: Sequence[str] = ()) -> list[Memory]:
    """An id may end in `@FINGERPRINT`, to vouch for one link alone, and only as it was shown.

    Only a bare one of `ids` accepts what breaks its rule.
    """
    asked = [name.partition("@") for name in ids_of(*ids, *unread)]
    view = core.view(EVERY_FILE._replace(memory_ids=[start for start, _, _ in asked]))
    shown: dict[str, set[str]] = {}
    for entry, (_, _, fingerprint) in zip(view.entries, asked, strict=True):
        shown.setdefault(entry.record.id, set()).add(fingerprint)
    entries, code = {entry.record.id: entry for entry in view.entries}, view.code
    if not entries:
        raise CodememError("Name the memories to confirm. `codemem check` lists those that wait.")
    for entry in entries.values():
        writing.file_of(core, entry)
        _refuse_missing_links(entry)
        _refuse_unseen_changes(entry.record, shown[entry.record.id], code)
    named = zip(view.entries[: len(ids)], asked, strict=False)
    accepting = {entry.record.id for entry, (_, _, fingerprint) in named if not fingerprint}
    who = byline(core.workspace.author, core.agent) or None

    def change(old: Record) -> Record:
        new = old._replace(confirmed_at=timestamp(), confirmed_by=who)
        new = new if core.agent else reviewed(new)
        if is_dropped(old, code):  # From now on it stands by itself.
            metadata = {
                name: value for name, value in old.metadata.items() if name != IMPORTED_FROM
            }
            new = new._replace(metadata=metadata, imported_as=None)
        if is_linked_elsewhere(old, core.workspace):
            return new
        if old.rule and old.id in accepting:
            from codemem.api.changes.ruling import accepting_breaches

            new = accepting_breaches(core, new)
        found = [locate(stored, code) for stored in old.links]
        found = [link for link in found if link.explicit or link.status != MISSING]
        links = (
            _renewed(link, code)
            if _is_behind(link, code) and _is_vouched_for(link, old, shown[old.id], code)
            else link.stored
            for link in found
        )
        return with_mentions(new._replace(links=tuple(links)), [f.place for f in found], code)

    return [writing.rewrite(core, entry, change) for entry in entries.values()]


def _is_behind(link: ResolvedLink, code: CodeView) -> bool:
    if link.status == FRESH:
        return is_outdated(link, code) or (link.explicit and uses_have_changed(link, code))
    return link.status != MISSING


def _is_vouched_for(link: ResolvedLink, record: Record, shown: set[str], code: CodeView) -> bool:
    if _AS_IT_IS in shown:
        return True
    link = graded(link, record, code)
    return link.fingerprint in shown or not (link.grade and link.explicit)


def _refuse_unseen_changes(record: Record, shown: set[str], code: CodeView) -> None:
    named = shown - {_AS_IT_IS}
    now = (graded(locate(stored, code), record, code).fingerprint for stored in record.links)
    if named and not named.issubset(now):
        raise ConflictError(
            f"The code of memory {record.id} is no longer as it was shown, so nothing was "
            f"confirmed. `codemem show {record.id}` says whether anything is left to review."
        )


def has_moved(link: ResolvedLink) -> bool:
    """A new anchor would also clear a doubt about what the code uses, which is for a person."""
    return link.status == MOVED and not link.doubtful


def follow_moves(core: Core, code: CodeView, entries: list[Entry]) -> list[str]:
    """Anchor moved code where it is now, and return the ids of the memories rewritten."""

    def change(old: Record) -> Record:
        found = (graded(locate(stored, code), old, code) for stored in old.links)
        links = (_renewed(link, code) if has_moved(link) else link.stored for link in found)
        return old._replace(links=tuple(links))

    paths = [writing.file_of(core, entry) for entry in entries]
    for path, entry in zip(paths, entries, strict=True):
        core.writer.rewrite(path, entry.record.id, change)
    core.view(writing.just_written(paths))
    return [entry.record.id for entry in entries]


def settle_conflicts(core: Core, code: CodeView) -> list[str]:
    """Merge the files in which git left a conflict between anchors, and return their ids."""
    folders = core.folders

    def best(ours: StoredLink, theirs: StoredLink) -> StoredLink | None:
        both = [locate(ours, code), locate(theirs, code)]
        is_same_link = ours.at == theirs.at or both[0].place[:2] == both[1].place[:2]
        closest = min(both, key=lambda link: STATUSES.index(link.status))
        return closest.stored if is_same_link else None

    settled = []
    for path in sorted(folders.stamps()):
        with core.writer.lock(folders.scope_of(path)):
            try:
                text = folders.read_text(path)
                sides = both_sides(text)
                records = [folders.parse(path, side) for side in sides]
            except (CodememError, OSError):
                continue  # Reading the memories names it in a warning.
            if records and (record := merged(records[0], records[1], best)):
                core.writer.replace_unreadable(path, text, record, sides[0])
                settled.append(record.id)
    return settled


def _renewed(link: ResolvedLink, code: CodeView) -> StoredLink:
    return link.stored._replace(at=link.place.target, anchor=anchor_for(link.place, code))


def _refuse_missing_links(entry: Entry) -> None:
    memory_id = entry.record.id
    for link in present(entry.record, entry.links).links:
        if link.explicit and link.status == MISSING:
            raise CodememError(
                f"Memory {memory_id} is linked to {link.stored_as}, which is missing, so nothing "
                f"was confirmed. First link it to where that code went: "
                f"`{settling_command(memory_id, link)}`. If it holds without that code: "
                f"`codemem unlink {memory_id} {quote(link.stored_as)}`."
            )
