"""Resolves a large family from scratch on several cores. Each worker takes a shard of the files.

A worker reads facts from the catalog, and works out for itself whatever its shard needs from the
others. Only the rows of the project's tables cross between workers, once in each round.
"""

import gc
import marshal
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from codemem.indexer.registry import load_family
from codemem.schema.code import ResolvedFile
from codemem.store.catalog_tables.edge_rows import (
    PackedFile,
    PackedFiles,
    PackedNotes,
    pack_resolved,
)
from codemem.store.catalog_tables.file_rows import FileRow, FileRows
from codemem.store.database import Database
from codemem.sync.family_tree import FamilyTree, Resolved
from codemem.workspace.child import Child, ask_parent, cores
from codemem.workspace.task import Task, waiting

_FEWEST_BYTES_PER_WORKER = 500_000  # Of source: a few times what it costs to start one.
_MOST_WORKERS = 4  # They repeat some of each other's work, and each needs the memory for it.
_RUNS_PER_SHARD = 8
_SECONDS = 3600
_BATCH_FILES = 500

_Results = tuple[dict[str, Any], PackedNotes]


def divide(files: Collection[FileRow]) -> list[list[str]]:
    """Cut the paths into shards of equal weight. Each gets several runs of neighbours.

    Neighbours ask alike, so they belong together. But one part of a project, such as its tests,
    may be cheap in one round and dear in the next, and each round waits for its slowest shard.
    """
    total = sum(file.size for file in files) + 1
    count = max(1, min(cores(), _MOST_WORKERS, total // _FEWEST_BYTES_PER_WORKER))
    shards: dict[int, list[str]] = {}
    before = 0
    for file in files:
        shards.setdefault(before * count * _RUNS_PER_SHARD // total % count, []).append(file.path)
        before += file.size
    return list(shards.values())


class ShardedRuns:
    """Resolves one family after another, watched by a thread, so that the caller can go on."""

    def __init__(self, catalog_file: Path) -> None:
        self._catalog_file = catalog_file
        self._thread = ThreadPoolExecutor(1)
        self._task = Task()

    def start(self, tree: FamilyTree, shards: list[list[str]]) -> Callable[[], Resolved]:
        """Return the function that waits for the result."""

        def run() -> Resolved:
            with self._task.running():
                return resolve_shards(self._catalog_file, tree, shards)

        def result() -> Resolved:
            with waiting(end_wait=self._task.cancel):
                return future.result()

        future = self._thread.submit(run)
        return result

    def close(self) -> None:
        self._task.cancel()
        self._thread.shutdown()


def resolve_shards(catalog_file: Path, tree: FamilyTree, shards: list[list[str]]) -> Resolved:
    rows = [tuple(row) for row in tree.rows.values()]
    job = str(catalog_file), tree.family, rows, tree.manifests, tree.has_borders
    with ExitStack() as stack:
        workers = [stack.enter_context(closing(Child(__name__))) for _ in shards]
        for worker, shard in zip(workers, shards, strict=True):
            worker.send("resolve_shard", *job, shard, seconds=_SECONDS)
        while any(rows_added := [worker.receive() for worker in workers]):
            for number, worker in enumerate(workers):
                worker.reply(rows_added[:number] + rows_added[number + 1 :])
        files: PackedFiles = {}
        notes: PackedNotes = {}
        for own_files, own_notes in chain.from_iterable(map(_results_of, workers)):
            files |= {path: PackedFile._make(file) for path, file in own_files.items()}
            for name, pieces in own_notes.items():
                notes.setdefault(name, []).extend(pieces)
    return files, notes


def _results_of(worker: Child) -> Iterator[_Results]:
    """A worker is ended before the next hands over, so that their memory is never held twice."""
    worker.reply(None)
    while results := worker.receive():
        worker.reply(None)
        yield marshal.loads(results)
    worker.close()


def resolve_shard(
    catalog_file: str,
    family: str,
    rows: list[Any],
    manifests: dict[str, str],
    has_borders: bool,
    shard: list[str],
) -> None:
    """Run in a worker. Facts are kept by content, so what others write meanwhile cannot mislead."""
    gc.disable()
    facts = FileRows(Database(Path(catalog_file)))
    tree = _ShardTree(family, facts, list(map(FileRow._make, rows)), manifests, has_borders)
    tree.shard = shard
    # The resolver is left unfinished: it would spend a tenth of the time on freeing its memory.
    resolver = load_family(family).resolve(tree)
    with TemporaryFile(dir=Path(catalog_file).parent) as spool:
        sizes = [spool.write(batch) for batch in _batches(islice(resolver, len(shard)), tree)]
        ask_parent(None)
        spool.seek(0)
        for size in sizes:
            ask_parent(spool.read(size))
        ask_parent(None)


def _batches(resolved: Iterator[tuple[str, ResolvedFile]], tree: FamilyTree) -> Iterator[bytes]:
    """Yield `_Results`: a few files, and the notes that were made meanwhile."""
    while files := {p: tuple(pack_resolved(file)) for p, file in islice(resolved, _BATCH_FILES)}:
        yield marshal.dumps((files, tree.new_notes))
        tree.new_notes.clear()


class _ShardTree(FamilyTree):
    def exchange(self, value: Any) -> list[Any]:
        return list(map(marshal.loads, ask_parent(marshal.dumps(value))))
