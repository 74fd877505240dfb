"""Works through the files that wait to have memories derived from them."""

from collections.abc import Iterable, Iterator

from codemem.code.view import CodeView
from codemem.schema.memory import Record
from codemem.store.catalog import MEMORIES, Catalog, WritableCatalog
from codemem.sync.derived.comments import comment_records
from codemem.sync.derived.docs import SUBJECT_RELEVANCE, doc_records, is_doc

# Every doc watches this word, and this word joined to each target that it names.
_NAMES = "doc names:"
_COMMON_NOTE = "targets that too many docs name"
_COMMON_SHARE, _FEWEST_FOR_COMMON, _ALWAYS_COMMON = 1 / 3, 5, 25


def update_files(catalog: WritableCatalog, code: CodeView) -> None:
    """A doc stays queued unless `code` is current: a name is unique only among all the files."""
    with catalog.writing():
        read = dict(_read(catalog.derived.queued(needing_scan=code.is_current), code))
        common: set[str] = set()
        if any(map(is_doc, read)):
            common = _commonly_named(catalog)
            if crossed := common ^ set(catalog.note(_COMMON_NOTE, ())):
                catalog.set_note(_COMMON_NOTE, sorted(common))
                naming = catalog.derived.watching(_NAMES + target for target in crossed)
                read |= dict(_read(set(naming) - read.keys(), code))
        for path, records in read.items():
            if catalog.derived.replace(path, _without(common, records)):
                catalog.mark_changed(MEMORIES)


def _read(paths: Iterable[str], code: CodeView) -> Iterator[tuple[str, list[Record]]]:
    for path in sorted(paths):
        records, lookups = code.traced(_records, path)
        if lookups.awaits_scan:
            code.catalog.derived.queue_for_scan(path)
        else:
            code.catalog.derived.settle(path, lookups.watches)
            yield path, records


def _records(path: str, code: CodeView) -> list[Record]:
    file, settings = code.catalog.files.get(path), code.workspace.settings
    if file and file.digest and settings.derive_comments:
        return list(comment_records(file, code))
    if file and is_doc(path) and settings.derive_docs:
        if code.is_current:
            records = list(doc_records(path, code))
            code.watch(_NAMES, *(_NAMES + link.at for each in records for link in each.links))
            return records
        code.await_scan(ask_for_one=False)
    return []


def _commonly_named(catalog: Catalog) -> set[str]:
    """Return the targets that so many docs name that none of them is about it for that."""
    counts = catalog.derived.count_watchers(_NAMES)
    too_many = min(max(counts.pop(_NAMES, 0) * _COMMON_SHARE, _FEWEST_FOR_COMMON), _ALWAYS_COMMON)
    return {word.removeprefix(_NAMES) for word, count in counts.items() if count >= too_many}


def _without(common: set[str], records: list[Record]) -> Iterator[Record]:
    for record in records:
        if record.category != "doc":
            yield record
        elif links := tuple(
            link
            for link in record.links
            if link.at not in common or link.relevance == SUBJECT_RELEVANCE
        ):
            yield record._replace(links=links)
