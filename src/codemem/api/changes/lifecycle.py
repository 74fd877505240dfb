"""What happens to memories with time: they are done, make room, and are pruned."""

import time
from contextlib import suppress

from codemem.api.changes import writing
from codemem.api.core import Core
from codemem.memory.lifetimes import WORKING_ITEMS, has_faded, is_expired
from codemem.memory.presenting import present
from codemem.schema.errors import CodememError
from codemem.schema.frozen import replace
from codemem.schema.memory import PRIVATE, PROCEDURAL, PROSPECTIVE, WORKING, Filters, Record, Use
from codemem.schema.results import Memory
from codemem.store.catalog_tables.memory_rows import Entry
from codemem.sync.need import MEMORY_FILES, Need
from codemem.sync.view import View
from codemem.text.times import timestamp


def done(core: Core, entry: Entry, *, failed: bool) -> Memory:
    record = entry.record
    if record.type == PROCEDURAL:
        core.uses.record_runs(record.id, successes=int(not failed), failures=int(failed))
        return with_runs(core, [present(record, entry.links)])[0]
    if record.type not in (PROSPECTIVE, WORKING):
        raise CodememError(
            f"Memory {record.id} is {record.type}, and only an intention, a working memory or a "
            f"procedure can be done. `codemem edit {record.id} --type T` changes its type."
        )
    if failed:
        raise CodememError(
            f"Only a procedure can fail, and memory {record.id} is {record.type}. "
            "Leave out --failed to close it."
        )

    def close(old: Record) -> Record:
        return old if old.done else old._replace(done=True, updated_at=timestamp())

    return writing.rewrite(core, entry, close)


def with_runs(core: Core, memories: list[Memory]) -> list[Memory]:
    """Give procedures their success record."""
    procedures = {memory.id: Use() for memory in memories if memory.type == PROCEDURAL}
    uses = procedures | core.uses.of(procedures) if procedures else {}
    return [
        replace(memory, successes=use.successes, failures=use.failures)
        if (use := uses.get(memory.id))
        else memory
        for memory in memories
    ]


def make_room(core: Core) -> None:
    """Expire the working memories beyond the worktree's limit, the least important first."""
    with core.writer.lock(PRIVATE):
        rows, now = core.view(MEMORY_FILES).catalog.memories, timestamp()
        held = rows.entries(rows.newest(Filters((WORKING,), scopes=(PRIVATE,), current_at=now)))
        for entry in sorted(held, key=_priority)[:-WORKING_ITEMS]:
            writing.rewrite(core, entry, lambda old: old._replace(expires_at=now))
            core.warn(
                f"Working memory holds {WORKING_ITEMS} items, so memory {entry.record.id} has "
                f"expired to make room. `codemem edit {entry.record.id} --type semantic` keeps it."
            )


def _priority(entry: Entry) -> tuple[float, str, int]:
    record = entry.record
    return record.importance, record.updated_at or record.created_at, entry.number


def prunable(core: Core, view: View) -> list[Entry]:
    rows, uses, now = view.catalog.memories, core.uses.all(), time.time()
    return [
        entry
        for entry in rows.entries(rows.newest(Filters(scopes=(PRIVATE,))))
        if is_expired(entry.record, now) or has_faded(entry.record, uses.get(entry.record.id), now)
    ]


def prune(core: Core, *, dry_run: bool = False) -> list[Memory]:
    found = prunable(core, core.view(Need()))
    if dry_run or not found:
        return [present(entry.record, entry.links) for entry in found]
    with core.writer.lock(PRIVATE):
        view = core.view(Need(right_now=True))  # Someone may have renewed one meanwhile.
        return [writing.remove(core, entry) for entry in prunable(core, view)]


def prune_if_due(core: Core) -> None:
    """Prune once a day, if the settings ask for it. It follows other work, and never fails it."""
    with suppress(CodememError, OSError):
        today = timestamp()[:10]
        if core.workspace.settings.auto_prune and not core.uses.was_pruned_on(today):
            prune(core)
            core.uses.keep_prune_day(today)
