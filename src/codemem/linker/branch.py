"""Tells the links that a branch made stale or moved from those that were so before it."""

import re

from codemem.code.view import CodeView
from codemem.git.diffs import merge_base, paths_changed_since
from codemem.linker.anchor_text import read_anchor
from codemem.linker.kinds import is_known, kind_named, traits
from codemem.schema.code import FUNCTION
from codemem.schema.memory import CHANGED, MISSING, MOVED, ResolvedLink
from codemem.schema.targets import Target
from codemem.workspace.root import Workspace


class BranchChanges:
    """The working tree, against its merge base with a revision."""

    def __init__(self, workspace: Workspace, revision: str) -> None:
        self._base = merge_base(workspace, revision)
        self.paths = paths_changed_since(workspace, self._base)

    def touches(self, link: ResolvedLink, code: CodeView) -> bool:
        path, anchor = link.place.path, read_anchor(link.stored.anchor)
        if link.grade and link.grade.cause in self.paths:
            return True
        if path.endswith("/"):
            return any(changed.startswith(path) for changed in self.paths)
        is_settled = link.status not in (MOVED, CHANGED, MISSING)
        if traits(link.place.kind).is_assembled and not is_settled:
            return path in self.paths or self._respells(link, code)
        if path not in self.paths or not link.place.key or is_settled:
            return path in self.paths
        kind = kind_named(anchor.kind if anchor and is_known(anchor.kind) else FUNCTION)

        def hashes(raw: bytes | None) -> set[str]:
            found = kind.excerpts(Target(path, link.place.key), anchor, raw or b"", code)
            return {excerpt.hash for excerpt in found}

        return hashes(code.content_at(self._base, path)) != hashes(code.content(path))

    def _respells(self, link: ResolvedLink, code: CodeView) -> bool:
        """A route's prefix is in another file, where a word of its path then came or went."""
        keys = Target.parse(link.stored.at).key, link.place.key
        was, now = ({*re.findall(rb"(?<=/)[\w-]+", key.encode())} for key in keys)
        words = was if link.status == MISSING else was ^ now
        paths = [path for path in self.paths if code.dialect(path)] if words else []
        code.read_ahead([self._base], paths)
        versions = (
            (code.content_at(self._base, path) or b"", code.content(path) or b"") for path in paths
        )
        return any(old.count(word) != new.count(word) for old, new in versions for word in words)
