"""Keeps the index of the terms in code current."""

from codemem.schema.errors import Progress
from codemem.schema.postings import SearchedFile
from codemem.store.catalog import CODE, WritableCatalog
from codemem.workspace.root import Workspace

_INDEXED = "terms: code version, and stamps of .gitattributes"
_NEXT_NUMBER = "terms: next passage number"
_BATCH_PASSAGES = 50_000
_FEW_PASSAGES = 5_000


def update_terms(workspace: Workspace, catalog: WritableCatalog, progress: Progress) -> None:
    """Index the source files whose content is new to the index."""
    attributes = catalog.files.stamps(catalog.files.paths_named(".gitattributes"))
    if catalog.note(_INDEXED) == (catalog.version(CODE), attributes):
        return
    with catalog.writing():
        catalog.terms.remove_outdated()
        numbered = catalog.note(_NEXT_NUMBER, 0)
        is_mostly_outdated = numbered > 2 * catalog.terms.count_passages() + _FEW_PASSAGES
        if is_mostly_outdated or attributes != catalog.note(_INDEXED, ("", {}))[1]:
            catalog.terms.clear()
            catalog.set_note(_NEXT_NUMBER, 0)
        _add_files(workspace, catalog, catalog.terms.lacking(), progress)
        is_whole = not catalog.terms.lacking()
        catalog.set_note(_INDEXED, (catalog.version(CODE) if is_whole else "", attributes))


def _add_files(
    workspace: Workspace, catalog: WritableCatalog, paths: list[str], progress: Progress
) -> None:
    """A file that was edited since it was parsed waits for the next time."""
    from codemem.indexer.postings import Postings
    from codemem.linker.code_view import indexed_source
    from codemem.workspace.gc_pause import collector_paused
    from codemem.workspace.roles import roles_of

    roles, digests = (
        roles_of(workspace, catalog.files.are_tests(paths)),
        catalog.files.digests(paths),
    )
    waiting = paths[::-1]
    while waiting:
        first = catalog.note(_NEXT_NUMBER, 0)
        postings, files = Postings(first), []
        with collector_paused():
            while waiting and postings.next_number - first < _BATCH_PASSAGES:
                progress("Indexing words", len(paths) - len(waiting), len(paths))
                path = waiting.pop()
                number, digest = postings.next_number, digests[path]
                if (source := indexed_source(workspace, catalog, path, digest)) is not None:
                    lengths = postings.add(path, catalog.files.outline(digest), source)
                    files.append(SearchedFile(number, path, digest, roles[path], lengths))
            catalog.terms.add_batch(files, postings.holders())
        catalog.set_note(_NEXT_NUMBER, postings.next_number)
