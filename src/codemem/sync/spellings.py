"""Finds the files that spell a word. An index is made once a question needs it, and may lag."""

from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import chain
from pathlib import Path

from codemem.schema.errors import Progress, ignore_warning
from codemem.store.catalog import Catalog, WritableCatalog
from codemem.text.decoding import decode
from codemem.text.spelling import LARGEST_SEARCHED, may_hold_code, words_in
from codemem.workspace.disk import differs, stamp_of
from codemem.workspace.root import Workspace

_MOST_LACKING = 20  # Reading these again for each question costs less than a write would.
_WORTH_A_WORKER, _BATCH = 1000, 250  # Files.


def update_spellings(workspace: Workspace, catalog: WritableCatalog, progress: Progress) -> None:
    if len(catalog.spellings.lacking()) <= _MOST_LACKING:
        return
    with catalog.writing():
        catalog.spellings.clear_if_mostly_outdated()
        lacking = catalog.spellings.lacking()
        for done, (path, words) in enumerate(_read_all(workspace, lacking)):
            if words is not None:
                catalog.spellings.add(path, words)
            progress("Reading names", done, len(lacking))


def _read_all(workspace: Workspace, stamps: dict[str, int]) -> Iterator[tuple[str, str | None]]:
    from codemem.workspace.child import cores, map_in_children

    files, count = list(stamps.items()), min(cores(), len(stamps) // _WORTH_A_WORKER)
    jobs = [(str(workspace.root), files[at : at + _BATCH]) for at in range(0, len(files), _BATCH)]
    read = (
        map_in_children(__name__, "read_batch", jobs, count) if count > 1 else map(read_batch, jobs)
    )
    return chain.from_iterable(read)


def read_batch(job: tuple[str, list[tuple[str, int]]]) -> list[tuple[str, str | None]]:
    """Return each file's words, or None if it cannot be read or no longer has its stamp."""
    root, files = job
    workspace = Workspace(Path(root), ignore_warning)

    def read(path: str, stamp: int) -> str | None:
        words = _words_of(workspace, path)
        is_unread = words is None or differs(stamp_of(f"{root}/{path}"), stamp)
        return None if is_unread else " ".join(words or ())

    return [(path, read(path, stamp)) for path, stamp in files]


class WordFinder:
    """Serves one question. It reads the files that the index lacks, so it is right without one."""

    def __init__(self, workspace: Workspace, catalog: Catalog) -> None:
        self._workspace, self._rows = workspace, catalog.spellings

    def paths_with(self, words: Collection[str]) -> list[str]:
        """The words are those of `text.spelling`."""
        paths = [path for path in self._rows.paths_with(words) if path not in self._lacking]
        paths += (path for path, own in self._lacking.items() if own and not own.isdisjoint(words))
        return sorted(paths)

    @property
    def unreadable(self) -> list[str]:
        """The files that may hold code, and cannot be searched."""
        return sorted(path for path, words in self._lacking.items() if words is None)

    @cached_property
    def _lacking(self) -> dict[str, set[str] | None]:
        return {path: _words_of(self._workspace, path) for path in self._rows.lacking()}


def _words_of(workspace: Workspace, path: str) -> set[str] | None:
    if not may_hold_code(path):
        return set()
    try:
        start = workspace.read(path, LARGEST_SEARCHED + 1)
    except OSError:
        return None
    if len(start) <= LARGEST_SEARCHED:
        return words_in(decode(start))
    return set() if b"\0" in start else None
