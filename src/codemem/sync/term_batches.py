"""Adds files to the index of terms, in batches that are worked on by all cores."""

from array import array
from collections.abc import Iterator
from typing import Any

from codemem.indexer.postings import Postings
from codemem.schema.errors import Progress
from codemem.schema.postings import NUMBERS, SearchedFile
from codemem.store.catalog import WritableCatalog
from codemem.store.catalog_tables.file_rows import unpack_outline
from codemem.workspace.child import cores, map_in_children
from codemem.workspace.gc_pause import collector_paused
from codemem.workspace.root import Workspace

_Batch = list[tuple[int, str, bytes, bytes]]  # First passage's number, path, outline and source.
_Indexed = tuple[list[tuple[int, str, bytes]], list[tuple[str, bytes, bytes]]]  # Files and terms.

_FEWEST_FILES_PER_WORKER = 100
_MOST_FILES_PER_BATCH = 1_000


def add_files(
    workspace: Workspace, catalog: WritableCatalog, number: int, progress: Progress
) -> int:
    """Number the new passages from `number`, and return the next that is free."""
    from codemem.code.view import indexed_source
    from codemem.workspace.roles import roles_of

    files, paths = catalog.files, catalog.terms.lacking()
    roles, digests = roles_of(workspace, files.are_tests(paths)), files.digests(paths)
    workers = max(1, min(cores(), len(paths) // _FEWEST_FILES_PER_WORKER))
    size = min(_MOST_FILES_PER_BATCH, len(paths) // (1 if workers == 1 else 2 * workers) + 1)

    def batches() -> Iterator[_Batch]:
        nonlocal number
        for start in range(0, len(paths), size):
            progress("Indexing words", start, len(paths))
            batch: _Batch = []
            for path in paths[start : start + size]:
                # A file that was edited since it was parsed waits for the next time.
                if (source := indexed_source(workspace, catalog, path, digests[path])) is not None:
                    outline = files.packed_outline(digests[path])
                    batch.append((number, path, outline, source))
                    number += 1 + len(unpack_outline(outline).named)
            if batch:
                yield batch

    indexed: Iterator[Any] = map(index_batch, batches())
    if workers > 1:
        indexed = map_in_children(__name__, "index_batch", batches(), workers)
    for numbered, terms in indexed:
        searched = [
            SearchedFile(first, path, digests[path], roles[path], array(NUMBERS, lengths))
            for first, path, lengths in numbered
        ]
        catalog.terms.add_batch(searched, terms)
    return number


def index_batch(batch: _Batch) -> _Indexed:
    """May run in a worker, so it takes and returns plain values."""
    postings, files = Postings(), []
    with collector_paused():
        for first, path, outline, source in batch:
            lengths = postings.add(first, path, unpack_outline(outline), source)
            files.append((first, path, lengths.tobytes()))
        holders = sorted(postings.holders().items())
        return files, [(term, held.passages.tobytes(), held.counts) for term, held in holders]
