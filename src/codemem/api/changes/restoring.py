"""Brings memories back from their recovery copies."""

from collections.abc import Iterator

from codemem.api.changes import writing
from codemem.api.changes.remembering import point_out_duplicates, yielding_key
from codemem.api.core import Core
from codemem.memory import markdown
from codemem.memory.presenting import present
from codemem.memory.recovery import Copy
from codemem.schema.errors import CodememError, NotFoundError
from codemem.schema.memory import Record
from codemem.schema.results import Memory
from codemem.sync.need import EVERY_FILE, MEMORY_FILES
from codemem.text.decoding import decode
from codemem.text.times import timestamp


def restorable(core: Core) -> list[Memory]:
    rows, known = core.view(EVERY_FILE).catalog.memories, core.writer.recovery.copies()
    gone = (copies for memory_id, copies in known.items() if not rows.get(memory_id))
    latest = (next(_versions(copies), None) for copies in gone)
    records = (writing.as_kept(core, version[0]) for version in latest if version)
    return list(map(writing.present_unlinked, records))


def restore(core: Core, memory_id: str) -> Memory:
    view = core.view(EVERY_FILE)
    copies = _copies_of(core, memory_id.strip().lower())
    seen = view.catalog.memories.get(copies[0].memory_id)
    # Its file may have been moved by hand, and two scopes' locks in this order could deadlock.
    with core.writer.lock(seen.record.scope if seen else copies[0].scope):
        view = core.view(MEMORY_FILES)
        live = view.catalog.memories.get(copies[0].memory_id)
        if live and core.writer.attachments.bring_back(live.record):
            return present(live.record, live.links)
        now = live and live.record._replace(created_at="", attached_in="")
        others = (old for old in _versions(copies) if old[0]._replace(created_at="") != now)
        if not (version := next(others, None)):
            raise NotFoundError(f"Memory {copies[0].memory_id} has no other version to go back to.")
        record, text = version
        record = yielding_key(view, record)
        if live:
            return writing.rewrite(core, live, lambda _: record)
        point_out_duplicates(view, record)
        return writing.create(core, record, text)


def _copies_of(core: Core, prefix: str) -> list[Copy]:
    known = core.writer.recovery.copies()
    ids = [prefix] if prefix in known else [found for found in known if found.startswith(prefix)]
    if len(ids) > 1:
        raise NotFoundError(f"Several ids start with {prefix!r}: {', '.join(ids[:6])}.")
    if not ids:
        raise NotFoundError(
            f"There is no recovery copy of {prefix!r}. `codemem restore` lists what there is; "
            "a teammate's memory is in git's history."
        )
    return known[ids[0]]


def _versions(copies: list[Copy]) -> Iterator[tuple[Record, str]]:
    """Yield the copies that can be read, newest first."""
    for copy in copies:
        try:
            text = decode(copy.path.read_bytes())
            record = markdown.parse(text, copy.scope, copy.memory_id, timestamp(copy.time_ns / 1e9))
        except (OSError, CodememError):
            continue
        yield record._replace(id=copy.memory_id), text
