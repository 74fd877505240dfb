"""Works through the files that wait to have memories derived from them."""

from collections.abc import Collection, Iterator
from pathlib import PurePosixPath

from codemem.code.view import CodeView
from codemem.schema.memory import Record
from codemem.store.catalog import MEMORIES, Catalog, WritableCatalog
from codemem.sync.derived.comments import comment_records
from codemem.sync.derived.docs import SUBJECT_RELEVANCE, doc_records, is_doc
from codemem.workspace.generated import generated_or_vendored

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


def _read(paths: Collection[str], code: CodeView) -> Iterator[tuple[str, list[Record]]]:
    telling = {path for path in paths if _may_tell(path, code)}
    own = telling - generated_or_vendored(code.workspace, telling).keys()
    for path in sorted(paths):
        records, lookups = code.traced(_records if path in own else _no_records, path)
        if path in telling:
            lookups.watches.update(_attribute_files_over(path))
        if lookups.awaits_scan:
            code.catalog.derived.queue_for_scan(path)
        else:
            code.catalog.derived.settle(path, lookups.watches)
            yield path, records


def _may_tell(path: str, code: CodeView) -> bool:
    """Say whether it is a doc, or has comments worth keeping, and the settings want those."""
    file, settings = code.catalog.files.get(path), code.workspace.settings
    if file and file.digest:
        return settings.derive_comments and bool(code.catalog.files.outline(file.digest).reminders)
    return bool(file) and is_doc(path) and settings.derive_docs


def _attribute_files_over(path: str) -> list[str]:
    """They may say that it is vendored or generated."""
    return [str(folder / ".gitattributes") for folder in PurePosixPath(path).parents]


def _no_records(path: str, code: CodeView) -> list[Record]:
    return []


def _records(path: str, code: CodeView) -> list[Record]:
    if (file := code.catalog.files.get(path)) and file.digest:
        return list(comment_records(file, code))
    if not code.is_current:
        code.await_scan(ask_for_one=False)
        return []
    records = list(doc_records(path, code))
    code.watch(_NAMES, *(_NAMES + link.at for each in records for link in each.links))
    return records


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
