"""Adds files to an index of terms, in batches that are worked on by all cores."""

import re
from array import array
from collections.abc import Callable, Iterator
from typing import Any

from codemem.indexer.postings import Postings
from codemem.indexer.registry import BY_LANGUAGE
from codemem.indexer.source import blotted_source
from codemem.schema.code import FileFacts
from codemem.schema.errors import Progress
from codemem.schema.postings import NUMBERS, SearchedFile
from codemem.store.catalog import WritableCatalog
from codemem.store.catalog_tables.file_rows import unpack_outline
from codemem.store.catalog_tables.term_rows import TermRows
from codemem.workspace.child import cores, map_in_children
from codemem.workspace.gc_pause import collector_paused
from codemem.workspace.root import Workspace
from codemem.workspace.text_files import text_of

# A packed outline, which only source has, the text, and its language.
_Content = tuple[bytes, bytes, str]
_Batch = list[tuple[int, str, bytes, bytes, str]]  # The first passage's number and path lead.
_Indexed = tuple[list[tuple[int, str, bytes]], list[tuple[str, bytes, bytes]]]  # Files and terms.

# Hashes and Base64 would fill the index with words that nobody looks for.
_ENCODED_DATA = re.compile(rb"\b(?=[A-Za-z+/]{0,30}+\d)[A-Za-z0-9+/]{40,}")
_NO_FACTS = FileFacts([], [], "", "", None)
_FEWEST_FILES_PER_WORKER = 100
_MOST_FILES_PER_BATCH = 1_000


def add_sources(
    workspace: Workspace, catalog: WritableCatalog, number: int, progress: Progress
) -> int:
    """Number the new passages from `number`, and return the next that is free."""
    from codemem.code.view import indexed_source
    from codemem.workspace.roles import roles_of

    digests = catalog.terms.lacking()
    roles = roles_of(workspace, catalog.files.are_tests(digests))

    def read(path: str) -> _Content | None:
        """A file that was edited since it was parsed waits for the next time."""
        source = indexed_source(workspace, catalog, path, digests[path])
        if source is None or not (row := catalog.files.get(path)):
            return None
        return catalog.files.packed_outline(digests[path]), source, row.language

    return _add(catalog.terms, digests, roles, read, number, progress)


def add_texts(
    workspace: Workspace, catalog: WritableCatalog, number: int, progress: Progress
) -> int:
    """Do the same for the files that are not source. Each is one passage."""

    def read(path: str) -> _Content:
        return b"", _ENCODED_DATA.sub(b"", text_of(workspace, path)), ""

    return _add(catalog.text_terms, catalog.text_terms.lacking(), {}, read, number, progress)


def _add(
    rows: TermRows,
    digests: dict[str, str],
    roles: dict[str, str],
    read: Callable[[str], _Content | None],
    number: int,
    progress: Progress,
) -> int:
    paths = list(digests)
    workers = max(1, min(cores(), len(paths) // _FEWEST_FILES_PER_WORKER))
    size = min(_MOST_FILES_PER_BATCH, len(paths) // (1 if workers == 1 else 2 * workers) + 1)

    def batches() -> Iterator[_Batch]:
        nonlocal number
        for start in range(0, len(paths), size):
            progress("Indexing words", start, len(paths))
            batch: _Batch = []
            for path in paths[start : start + size]:
                if content := read(path):
                    outline = content[0]
                    batch.append((number, path, *content))
                    number += 1 + len(unpack_outline(outline).named) if outline else 1
            if batch:
                yield batch

    indexed: Iterator[Any] = map(index_batch, batches())
    if workers > 1:
        indexed = map_in_children(__name__, "index_batch", batches(), workers)
    for numbered, terms in indexed:
        searched = [
            SearchedFile(first, path, digests[path], roles.get(path, ""), array(NUMBERS, lengths))
            for first, path, lengths in numbered
        ]
        rows.add_batch(searched, terms)
    return number


def index_batch(batch: _Batch) -> _Indexed:
    """May run in a worker, so it takes and returns plain values. No secret becomes a term."""
    from codemem.linker.masking import searchable_text

    postings, files = Postings(), []
    with collector_paused():
        for first, path, outline, source, language in batch:
            if outline:
                facts, safe = unpack_outline(outline), source
                if facts.may_hold_secrets:
                    safe = blotted_source(BY_LANGUAGE[language], source)
            else:
                facts, safe = _NO_FACTS, searchable_text(path, source.decode()).encode()
            lengths = postings.add(first, path, facts, safe)
            files.append((first, path, lengths.tobytes()))
        holders = sorted(postings.holders().items())
        return files, [(term, held.passages.tobytes(), held.counts) for term, held in holders]
