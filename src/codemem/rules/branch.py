"""The working tree, as it differs from a commit."""

import re
from collections import Counter
from collections.abc import Collection
from functools import cache, cached_property

from codemem.code.view import CodeView
from codemem.git.blobs import read_versions
from codemem.git.diffs import merge_base, paths_changed_since
from codemem.rules.rule import Violation
from codemem.schema.memory import Place
from codemem.text.decoding import decode


class Branch:
    """`only` keeps to some of the changed files, as after an edit."""

    def __init__(self, code: CodeView, revision: str, only: Collection[str] | None = None) -> None:
        self._code = code
        self._base = merge_base(code.workspace, revision)
        self.paths = paths_changed_since(code.workspace, self._base)
        self.edited = self.paths if only is None else set(only)
        self._before: dict[str, bytes | None] = {}
        self._took_away = cache(self._takes_away)

    def before(self, paths: Collection[str]) -> dict[str, bytes | None]:
        unread = [path for path in paths if path not in self._before]
        contents = read_versions(self._code.workspace, [(self._base, path) for path in unread])
        self._before.update(zip(unread, contents, strict=True))
        return {path: self._before[path] for path in paths}

    @cached_property
    def moves(self) -> list[tuple[str, Place]]:
        """Each definition that went to another file: its old path, and where it is."""
        from codemem.code.changes import MOVED, diff_since

        changes = diff_since(self._base, self._code).changes
        return [(each.old_path, each.place) for each in changes if each.change == MOVED]

    def may_have_caused(self, violation: Violation) -> bool:
        if not violation.paths or not violation.paths.isdisjoint(self.edited):
            return True
        return bool(violation.lost_names) and self._took_away(violation.lost_names)

    def _takes_away(self, names: frozenset[str]) -> bool:
        """Say whether an edited file has lost a line that spelled one of the names."""
        sources = [path for path in self.edited if self._code.dialect(path)]
        for path, old in self.before(sources).items():
            gone = "\n".join(_lines(old) - _lines(self._code.content(path)))
            if not names.isdisjoint(re.findall(r"\w+", gone)):
                return True
        return False


def _lines(content: bytes | None) -> Counter[str]:
    return Counter(decode(content or b"").splitlines())
