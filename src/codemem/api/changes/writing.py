"""The steps that every change to a memory goes through."""

from collections.abc import Callable, Iterable, Sequence

from codemem.api.core import Core
from codemem.memory.presenting import present
from codemem.schema.errors import CodememError
from codemem.schema.memory import UNVERIFIED, Place, Record, ResolvedLink
from codemem.schema.results import Memory
from codemem.schema.targets import Target
from codemem.store.catalog_tables.memory_rows import Entry
from codemem.sync.need import NOTHING, Need


def create(core: Core, record: Record, previous: str = "") -> Memory:
    return _after_write(core, record, [core.writer.create(record, previous)])


def create_all(core: Core, new: Sequence[tuple[Record, str]]) -> list[Memory]:
    """Write each record with its `previous` text. If one cannot be written, none stays."""
    paths: list[str] = []
    try:
        for record, previous in new:
            paths.append(core.writer.create(record, previous))
    except BaseException:
        for path, (record, _) in zip(paths, new, strict=False):
            core.writer.discard(path, record)
        raise
    # The first call tells the catalog of them all.
    return [_after_write(core, record, [] if n else paths) for n, (record, _) in enumerate(new)]


def rewrite(core: Core, entry: Entry, change: Callable[[Record], Record]) -> Memory:
    """Change a memory. `change` gets the file's record as it is once the lock is held."""
    path = file_of(core, entry)
    record, new_path = core.writer.rewrite(
        path, entry.record.id, lambda old: _signed(core, old, change(old))
    )
    return _after_write(core, record, [path, new_path])


def remove(core: Core, entry: Entry) -> Memory:
    path = file_of(core, entry)
    core.writer.remove(path, entry.record.id)
    _after_write(core, entry.record, [path])
    return present(as_kept(core, entry.record), entry.links)


def as_kept(core: Core, record: Record) -> Record:
    """Return a memory that is gone, with its attachments where they now are."""
    return record._replace(attached_in=str(core.writer.recovery.attached_folder(record.scope)))


def file_of(core: Core, entry: Entry) -> str:
    if path := core.view(NOTHING).catalog.memories.file_of(entry.record.id):
        return path
    raise CodememError(
        f"Memory {entry.record.id} is derived from {entry.record.source}, so it cannot be "
        "changed. Change its source, or write a memory of your own with `codemem remember`."
    )


def just_written(paths: Iterable[str]) -> Need:
    return NOTHING._replace(memory_files=set(paths))


def _signed(core: Core, old: Record, new: Record) -> Record:
    """Let a reviewer see that an agent made a change. A confirmation names who gave it."""
    is_edit = new != old and new.confirmed_at == old.confirmed_at
    return new._replace(agent=core.agent) if core.agent and is_edit else new


def _after_write(core: Core, record: Record, paths: list[str]) -> Memory:
    """Tell the catalog. The file is safe by now, so nothing here may fail the operation."""

    def catch_up() -> Entry | None:
        return core.view(just_written(paths)).catalog.memories.get(record.id)

    try:
        entry = core.freshness.retrying(catch_up)
    except (CodememError, OSError) as error:
        core.warn(f"The change is saved, but the index is behind: {error}")
        entry = None
    return present(entry.record, entry.links) if entry else present_unlinked(record)


def present_unlinked(record: Record) -> Memory:
    """Show a memory that the catalog does not hold, with its links as they are stored."""
    links = [ResolvedLink(link, Place(*Target.parse(link.at)), UNVERIFIED) for link in record.links]
    return present(record, links)
