"""Which files the viewer may show."""

from contextlib import suppress

from codemem.code.view import CodeView
from codemem.git.running import GitError, run_git
from codemem.indexer.source import LARGEST_SOURCE, UnreadableSourceError, normalise
from codemem.linker.masking import masked_lines
from codemem.views.memories_in_view import MemoriesInView


class OpenFiles:
    """Indexed source and, `with_others`, the files that git tracks or a memory is linked to.

    What is ignored or excluded is never among them.
    """

    def __init__(self, code: CodeView, in_view: MemoriesInView, *, with_others: bool) -> None:
        self._code, self._in_view, self._with_others = code, in_view, with_others

    def under(self, folder: str) -> list[str]:
        files = self._code.catalog.files
        sources = [row.path for row in files.sources_under(folder)]
        others = sorted(set(files.paths_under(folder)).difference(sources))
        return sources + self._admitted(others, folder or ".")

    def text(self, path: str) -> str | None:
        code = self._code
        if not (row := code.catalog.files.get(path)):
            return None
        if row.digest:
            file = code.source_file(path)
            return "\n".join(file.shown_lines) if file else None
        # A link may lead to a file that is ignored.
        if self._admitted([path], path) and not (code.workspace.root / path).is_symlink():
            with suppress(UnreadableSourceError):
                raw = code.content(path, LARGEST_SOURCE + 1)
                return None if raw is None else "\n".join(masked_lines(path, normalise(raw), code))
        return None

    def has(self, path: str) -> bool:
        row = self._code.catalog.files.get(path)
        return bool(row and (row.digest or self._admitted([path], path)))

    def _admitted(self, paths: list[str], within: str) -> list[str]:
        if not (paths and self._with_others):
            return []
        workspace, tracked = self._code.workspace, set()
        if workspace.repository:
            with suppress(GitError):
                listed = run_git(workspace.root, "ls-files", "-z", "--", f":(literal){within}")
                tracked = set(listed.decode(errors="replace").split("\0"))
        return [path for path in paths if path in tracked or self._in_view.at(path)]
