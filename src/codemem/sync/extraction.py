"""Parses source files on all cores."""

import gc
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from codemem.indexer.registry import dialect_of
from codemem.indexer.source import facts_of
from codemem.store.catalog_tables.file_rows import PackedFacts, pack_facts
from codemem.workspace.child import Child, ChildFailedError, cores

Job = tuple[str, str, bytes]  # A path, its language, and its normalised source.
Outcome = tuple[str, PackedFacts | str]  # The path, and its facts or why there are none.

_FEWEST_FOR_WORKERS = 12  # Starting a worker costs about as much as parsing this many files.
_MOST_WORKERS = 16
_BATCH_BYTES = 150_000
_BATCH_FILES = 64
_BATCH_SECONDS = 120


def extract_all(jobs: Iterator[Job]) -> Iterator[Outcome]:
    """Yield each job's outcome, in any order. Jobs are taken only as they are needed."""
    first = list(islice(jobs, _FEWEST_FOR_WORKERS))
    if len(first) < _FEWEST_FOR_WORKERS:
        yield from map(_extract, first)
        return
    from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

    count = min(cores(), _MOST_WORKERS)
    workers = _Workers()
    running: set[Future[list[Outcome]]] = set()
    with ThreadPoolExecutor(count) as threads:
        try:
            for batch in _batches(chain(first, jobs)):
                running.add(threads.submit(workers.extract, batch))
                if len(running) > 3 * count:
                    done, running = wait(running, return_when=FIRST_COMPLETED)
                    yield from chain.from_iterable(future.result() for future in done)
            yield from chain.from_iterable(future.result() for future in running)
        finally:
            workers.close()


def extract_batch(batch: list[Job]) -> list[Outcome]:
    """Run in a worker."""
    gc.set_threshold(100_000)
    return [_extract(job) for job in batch]


def _extract(job: Job) -> Outcome:
    path, language_name, source = job
    dialect = dialect_of(path, language_name)
    assert dialect
    try:
        return path, pack_facts(facts_of(dialect, source))
    except Exception as error:  # One file must not stop the rest.
        return path, f"it could not be parsed ({type(error).__name__}: {error})"


class _Workers:
    """Child processes, started as threads ask for them."""

    def __init__(self) -> None:
        self._all: list[Child] = []
        self._idle: list[Child] = []
        self._closed = False

    def extract(self, batch: list[Job]) -> list[Outcome]:
        if self._closed:
            return []
        try:
            child = self._idle.pop()
        except IndexError:
            child = Child(__name__)
            self._all.append(child)
        try:
            outcomes: list[Outcome] = child.call("extract_batch", batch, seconds=_BATCH_SECONDS)
        except ChildFailedError as error:
            if len(batch) == 1:
                return [(batch[0][0], f"the parser gave up: {error}")]
            return [outcome for job in batch for outcome in self.extract([job])]
        self._idle.append(child)
        if self._closed:
            child.close()
        return outcomes

    def close(self) -> None:
        self._closed = True
        for child in self._all:
            child.close()


def _batches(jobs: Iterable[Job]) -> Iterator[list[Job]]:
    batch: list[Job] = []
    size = 0
    for job in jobs:
        batch.append(job)
        size += len(job[-1])
        if size >= _BATCH_BYTES or len(batch) >= _BATCH_FILES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
