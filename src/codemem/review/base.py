"""The code as the diff's base had it."""

from functools import cached_property
from typing import TYPE_CHECKING

from codemem.code.source_file import SourceFile
from codemem.graph.reader import GraphReader
from codemem.schema.code import Edge

if TYPE_CHECKING:
    from codemem.sync.earlier_edges import EarlierEdges


class Base:
    def __init__(self, reader: GraphReader) -> None:
        self._view = view = reader.view
        self.changed_paths = {each.place.path for each in view.changes}
        self.changed_paths.update(each.old_path for each in view.changes if each.old_path)

    def file(self, path: str) -> SourceFile | None:
        code = self._view.code
        if path in self.changed_paths:
            return code.source_file_at(self._view.diff_base, path)
        return code.source_file(path)

    def lines_now(self, path: str, edge: Edge) -> tuple[int, ...]:
        """Return where the lines of one of the base's edges are today, if they were not edited."""
        if path not in self.changed_paths:
            return edge.lines
        old, now = self.file(path), self._view.code.source_file(path)
        if not (old and now):
            return ()
        before, lines = (each.source.split(b"\n") for each in (old, now))
        texts = {text.strip() for number in edge.lines for text in before[number - 1 : number]}
        holder = now.definition(edge.source)
        first, last = (holder.first_line, holder.last_line) if holder else (1, len(lines))
        return tuple(n for n in range(first, last + 1) if lines[n - 1].strip() in texts)

    def has_text(self, path: str, text: str) -> bool:
        """Say whether it stood anywhere in a file, layout aside."""
        old = self.file(path)
        return bool(old and b"".join(text.encode().split()) in b"".join(old.source.split()))

    @cached_property
    def edges(self) -> "EarlierEdges":
        """A new file counts as empty, since one that comes or goes may cost a fresh start."""
        view, code = self._view, self._view.code
        indexed = view.catalog.files.digests(self.changed_paths)
        gone = (path for path in self.changed_paths if code.content(path, 0) is None)
        paths = sorted(path for path in (*indexed, *gone) if code.dialect(path))
        code.read_ahead([view.diff_base], paths)
        versions = {path: self.file(path) or self._empty(path) for path in paths}
        return view.edges_with({path: file for path, file in versions.items() if file})

    def _empty(self, path: str) -> SourceFile | None:
        now = self._view.code.source_file(path)
        return SourceFile(path, now.dialect, b"", self._view.code.memos) if now else None
