"""Works through the memories that wait to be linked."""

from collections.abc import Container, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from codemem.code.view import CodeView
from codemem.linker.links import resolve_links
from codemem.memory.review import doubt_of, memory_status
from codemem.schema.errors import CodememError, Progress, ignore_warning
from codemem.schema.memory import DERIVED, EPISODIC, WRITTEN_SCOPES, Filters, Record, ResolvedLink
from codemem.store.catalog import MEMORIES, Catalog, WritableCatalog
from codemem.store.catalog_tables.link_rows import AT_ONCE, AWAITS_SCAN, Linking, link_row
from codemem.store.catalog_tables.memory_rows import Entry, pack_links
from codemem.sync.derived.links import derived_links
from codemem.sync.guides import links_to_guide
from codemem.workspace.gc_pause import collector_paused
from codemem.workspace.root import Workspace

_BATCH = 200
_WORTH_A_WORKER = 300  # Written memories. Derived ones take less time than it does to start.
_MOST_WORKERS = 4  # Each works out for itself what several memories share.


def update_links(
    catalog: WritableCatalog, code: CodeView, progress: Progress, only: Container[int] | None = None
) -> None:
    """Link what is queued. What needs a scan first stays queued, unless `code` is current."""
    with catalog.writing(), collector_paused():
        queued = catalog.links.queued(AWAITS_SCAN if code.is_current else AT_ONCE)
        queued = [number for number in queued if only is None or number in only]
        for done, batch in enumerate(_in_batches(queued, code), 1):
            catalog.links.replace(batch)
            progress("Linking memories", min(done * _BATCH, len(queued)), len(queued))
        code.memos.save()
        if queued:
            catalog.mark_changed(MEMORIES)


def _in_batches(numbers: list[int], code: CodeView) -> Iterator[list[Linking]]:
    batches = [numbers[start : start + _BATCH] for start in range(0, len(numbers), _BATCH)]
    done = 0
    if (count := _workers_for(numbers, code)) > 1:
        from codemem.workspace.child import map_in_children

        project = (str(code.workspace.root), str(code.catalog.folder), code.is_current)
        jobs = ((project, batch) for batch in batches)
        # If a worker dies we do without, and if it met an error we shall meet it too.
        with suppress(CodememError):
            for linkings, memos in map_in_children(__name__, "link_in_worker", jobs, count):
                for name, value in memos.items():
                    code.memos.put(name, value)
                yield list(map(Linking._make, linkings))
                done += 1
    yield from (_link(batch, code) for batch in batches[done:])


def _workers_for(numbers: list[int], code: CodeView) -> int:
    if len(numbers) < 2 * _WORTH_A_WORKER or not code.knows_every_name:
        return 0
    from codemem.workspace.child import cores

    written = code.catalog.memories.among(numbers, Filters(scopes=WRITTEN_SCOPES))
    return min(len(written) // _WORTH_A_WORKER, cores(), _MOST_WORKERS)


def link_in_worker(job: tuple[tuple[str, str, bool], list[int]]) -> tuple[Any, ...]:
    """Its parent holds the catalog's write lock, so nothing that it reads can change."""
    project, numbers = job
    code = _view_of_worker(*project)
    return list(map(tuple, _link(numbers, code))), code.memos.take_unsaved()


@cache
def _view_of_worker(root: str, folder: str, is_current: bool) -> CodeView:
    import gc

    gc.disable()
    catalog = Catalog(Path(folder).parent)
    if catalog.folder != Path(folder):
        raise CodememError("codemem was upgraded while it ran.")
    return CodeView(Workspace(Path(root), ignore_warning), catalog, is_current=is_current)


def _link(numbers: list[int], code: CodeView) -> list[Linking]:
    with code.catalog.reading():
        return [_linking(entry, code) for entry in code.catalog.memories.entries(numbers)]


def _linking(entry: Entry, code: CodeView) -> Linking:
    number, record, _ = entry
    resolve = derived_links if record.scope == DERIVED else _written_links
    links, lookups = code.traced(resolve, record)
    is_commit = (record.scope, record.type) == (DERIVED, EPISODIC)
    return Linking(
        number,
        pack_links(links),
        [link_row(number, link, is_commit=is_commit) for link in links],
        memory_status(links),
        doubt_of(links),
        lookups.watches,
        lookups.unlisted,
        lookups.when_to_repeat,
    )


def _written_links(record: Record, code: CodeView) -> list[ResolvedLink]:
    return [*links_to_guide(record, code), *resolve_links(record, code)]
