"""Works through the memories that wait to be linked."""

from collections.abc import Container

from codemem.code.view import CodeView
from codemem.linker.links import resolve_links
from codemem.memory.review import doubt_of, memory_status
from codemem.schema.errors import Progress
from codemem.schema.memory import DERIVED, EPISODIC, Record, ResolvedLink
from codemem.store.catalog import MEMORIES, WritableCatalog
from codemem.store.catalog_tables.link_rows import AT_ONCE, AWAITS_SCAN
from codemem.sync.derived.links import derived_links
from codemem.sync.guides import links_to_guide

_BATCH = 500


def update_links(
    catalog: WritableCatalog, code: CodeView, progress: Progress, only: Container[int] | None = None
) -> None:
    """Link what is queued. What needs a scan first stays queued, unless `code` is current."""
    with catalog.writing():
        queued = catalog.links.queued(AWAITS_SCAN if code.is_current else AT_ONCE)
        queued = [number for number in queued if only is None or number in only]
        for start in range(0, len(queued), _BATCH):
            for entry in catalog.memories.entries(queued[start : start + _BATCH]):
                resolve = derived_links if entry.record.scope == DERIVED else _written_links
                links, lookups = code.traced(resolve, entry.record)
                is_commit = (entry.record.scope, entry.record.type) == (DERIVED, EPISODIC)
                catalog.links.replace(entry.number, links, lookups.watches, is_commit=is_commit)
                catalog.links.set_standing(entry.number, memory_status(links), doubt_of(links))
                if lookups.unlisted:
                    catalog.links.add_unlisted(lookups.unlisted)
                if (when := lookups.when_to_repeat) is not None:
                    catalog.links.queue(entry.number, when)
            progress("Linking memories", min(start + _BATCH, len(queued)), len(queued))
        code.memos.save()
        if queued:
            catalog.mark_changed(MEMORIES)


def _written_links(record: Record, code: CodeView) -> list[ResolvedLink]:
    return [*links_to_guide(record, code), *resolve_links(record, code)]
