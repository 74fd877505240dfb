"""Works through the files that wait to have memories derived from them."""

from codemem.linker.code_view import CodeView
from codemem.schema.memory import Record
from codemem.store.catalog import MEMORIES
from codemem.sync.derived.comments import comment_records
from codemem.sync.derived.docs import doc_records, is_doc


def update_files(code: CodeView) -> None:
    """A doc stays queued unless `code` is current: a name is unique only among all the files."""
    catalog = code.catalog
    with catalog.writing():
        for path in catalog.derived.queued(needing_scan=code.is_current):
            records, lookups = code.traced(_records, path)
            if lookups.awaits_scan:
                catalog.derived.queue_for_scan(path)
                continue
            if catalog.derived.replace(path, records):
                catalog.mark_changed(MEMORIES)
            catalog.derived.settle(path, lookups.watches)


def _records(path: str, code: CodeView) -> list[Record]:
    file, settings = code.catalog.files.get(path), code.workspace.settings
    if file and file.digest and settings.derive_comments:
        return list(comment_records(file, code))
    if file and is_doc(path) and settings.derive_docs:
        if code.is_current:
            return list(doc_records(path, code))
        code.await_scan(ask_for_one=False)
    return []
