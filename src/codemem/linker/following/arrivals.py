"""Tells whether a definition may have moved into some files, without parsing the one it was in."""

from bisect import bisect
from collections.abc import Collection

from codemem.code.view import CodeView
from codemem.indexer.source import LARGEST_SOURCE
from codemem.linker.following.nearby import in_own_file
from codemem.linker.following.sought import Sought

_ALIKE_UNDER_ITS_NAME = 0.5
_ALIKE_UNDER_ANY_NAME = 0.75


def may_have_come(sought: Sought, paths: Collection[str], code: CodeView) -> bool:
    """Little likeness is enough if its own file no longer spells its name."""
    old_home = code.reused(("content", sought.path), _content, sought.path)
    has_left = not all(part.encode() in old_home for part in sought.symbol.split("."))
    files = (code.reused(("newcomers", path), _Newcomers, path) for path in paths)
    return any(file.has_like(sought) or (has_left and file.has_heir(sought)) for file in files)


def _content(path: str, code: CodeView) -> bytes:
    return (code.listed_at(path) and code.content(path, LARGEST_SOURCE)) or b""


class _Newcomers:
    """A file's definitions, sorted so that thousands of anchors can be held against them."""

    def __init__(self, path: str, code: CodeView) -> None:
        self._file = file = code.source_file(path)
        sizes = {one: len(file.features(one)) for one in file.definitions} if file else {}
        self._by_size = sorted(sizes, key=sizes.__getitem__)
        self._sizes = sorted(sizes.values())

    def has_heir(self, sought: Sought) -> bool:
        is_named = any(one.name == sought.name for one in self._by_size)
        return is_named or bool(self._file and in_own_file(sought, self._file))

    def has_like(self, sought: Sought) -> bool:
        if not (file := self._file):
            return False
        if sought.symbol in file.by_symbol:
            return True
        namesakes = (one for one in self._by_size if one.name == sought.name)
        if any(sought.likeness(file, one) >= _ALIKE_UNDER_ITS_NAME for one in namesakes):
            return True
        # Two pieces of code are no more alike than their sizes are.
        first = bisect(self._sizes, sought.size * _ALIKE_UNDER_ANY_NAME - 1)
        end = bisect(self._sizes, sought.size / _ALIKE_UNDER_ANY_NAME)
        near = self._by_size[first:end]
        return any(sought.likeness(file, one) >= _ALIKE_UNDER_ANY_NAME for one in near)
