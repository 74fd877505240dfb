"""Keeps the index of the terms in code current."""

from codemem.schema.errors import Progress
from codemem.store.catalog import CODE, WritableCatalog
from codemem.workspace.root import Workspace

_INDEXED = "terms: code version, and stamps of .gitattributes"
_NEXT_NUMBER = "terms: next passage number"
_FEW_PASSAGES = 5_000


def update_terms(workspace: Workspace, catalog: WritableCatalog, progress: Progress) -> None:
    """Index the source files whose content is new to the index."""
    attributes = catalog.files.stamps(catalog.files.paths_named(".gitattributes"))
    if catalog.note(_INDEXED) == (catalog.version(CODE), attributes):
        return
    from codemem.sync.term_batches import add_files

    with catalog.writing():
        catalog.terms.remove_outdated()
        numbered = catalog.note(_NEXT_NUMBER, 0)
        is_mostly_outdated = numbered > 2 * catalog.terms.count_passages() + _FEW_PASSAGES
        if is_mostly_outdated or attributes != catalog.note(_INDEXED, ("", {}))[1]:
            catalog.terms.clear()
            numbered = 0
        catalog.set_note(_NEXT_NUMBER, add_files(workspace, catalog, numbered, progress))
        is_whole = not catalog.terms.lacking()
        catalog.set_note(_INDEXED, (catalog.version(CODE) if is_whole else "", attributes))
