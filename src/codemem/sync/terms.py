"""Keeps the indexes of terms current: that of the source files, and that of the other texts."""

from codemem.schema.errors import Progress
from codemem.store.catalog import CODE, FILES, TEXTS_INDEXED, WritableCatalog
from codemem.store.catalog_tables.term_rows import TermRows
from codemem.workspace.disk import UNSETTLED
from codemem.workspace.root import Workspace

_SOURCES_INDEXED = "terms: code version, and stamps of .gitattributes"
_NEXT_IN_SOURCES, _NEXT_IN_TEXTS = "terms: next passage number", "text terms: next passage number"
_FEW_PASSAGES = 5_000


def update_terms(
    workspace: Workspace, catalog: WritableCatalog, progress: Progress, with_texts: bool
) -> None:
    """Index the files whose content is new to the indexes."""
    _update_sources(workspace, catalog, progress)
    if with_texts or catalog.note(TEXTS_INDEXED) is not None:
        _update_texts(workspace, catalog, progress)


def _update_sources(workspace: Workspace, catalog: WritableCatalog, progress: Progress) -> None:
    attributes = catalog.files.stamps(catalog.files.paths_named(".gitattributes"))
    if catalog.note(_SOURCES_INDEXED) == (catalog.version(CODE), attributes):
        return
    from codemem.sync.term_batches import add_sources

    with catalog.writing():
        if attributes != catalog.note(_SOURCES_INDEXED, ("", {}))[1]:
            catalog.terms.clear()
        number = _make_room(catalog.terms, catalog.note(_NEXT_IN_SOURCES, 0))
        catalog.set_note(_NEXT_IN_SOURCES, add_sources(workspace, catalog, number, progress))
        is_whole = not catalog.terms.lacking()
        catalog.set_note(_SOURCES_INDEXED, (catalog.version(CODE) if is_whole else "", attributes))


def _update_texts(workspace: Workspace, catalog: WritableCatalog, progress: Progress) -> None:
    if catalog.note(TEXTS_INDEXED) == catalog.version(FILES):
        return
    from codemem.sync.term_batches import add_texts

    with catalog.writing():
        catalog.text_terms.remove_with_digest(str(UNSETTLED))
        number = _make_room(catalog.text_terms, catalog.note(_NEXT_IN_TEXTS, 0))
        catalog.set_note(_NEXT_IN_TEXTS, add_texts(workspace, catalog, number, progress))
        catalog.set_note(TEXTS_INDEXED, catalog.version(FILES))


def _make_room(rows: TermRows, numbered: int) -> int:
    """Drop what is outdated, or everything if most is. Return the first number that is free."""
    rows.remove_outdated()
    current = rows.count_passages()
    if current and numbered <= 2 * current + _FEW_PASSAGES:
        return numbered
    rows.clear()
    return 0
