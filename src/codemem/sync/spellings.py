"""Finds the files that spell a word. An index is made once a question needs it, and may lag."""

from collections.abc import Collection
from functools import cached_property

from codemem.schema.errors import Progress
from codemem.store.catalog import Catalog, WritableCatalog
from codemem.text.decoding import decode
from codemem.text.spelling import LARGEST_SEARCHED, may_hold_code, words_in
from codemem.workspace.disk import differs, stamp_of
from codemem.workspace.root import Workspace

_MOST_LACKING = 20  # Reading these again for each question costs less than a write would.


def update_spellings(workspace: Workspace, catalog: WritableCatalog, progress: Progress) -> None:
    if len(catalog.spellings.lacking()) <= _MOST_LACKING:
        return
    with catalog.writing():
        catalog.spellings.clear_if_mostly_outdated()
        lacking = catalog.spellings.lacking()
        for done, (path, stamp) in enumerate(lacking.items()):
            words = _words_of(workspace, path)
            if words is not None and not differs(stamp_of(f"{workspace.root}/{path}"), stamp):
                catalog.spellings.add(path, words)
            progress("Reading names", done, len(lacking))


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
