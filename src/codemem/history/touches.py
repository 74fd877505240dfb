"""What one commit did to definitions: which it changed, renamed and moved."""

from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from codemem.git.commits import BlobReader, Edit, FileChange
from codemem.history.excerpts import Excerpts
from codemem.history.formatting import is_reformatting
from codemem.history.nesting import Nesting, declared_name, indent_of
from codemem.indexer.registry import Dialect, dialect_of

Symbol = tuple[str, str]  # A path, and a dotted name in it. An empty name stands for the file.
Move = tuple[Symbol, Symbol]


class Touches(NamedTuple):
    changed: dict[Symbol, int]  # How many lines, by the name that the commit left it with.
    moves: list[Move]


def find_touches(
    files: list[FileChange], edits: Mapping[str, list[Edit]], read: BlobReader
) -> Touches:
    touches = Touches({}, [])
    went: dict[str, list[str]] = {}
    came: dict[str, list[str]] = {}
    for file in files:
        dialect = dialect_of(file.path)
        if not dialect or dialect.is_embedded or not edits.get(file.path):
            continue
        version = _Version(file, read(file.blob) if file.blob else b"", dialect)
        for edit in edits[file.path]:
            version.add(edit, touches)
        for name in version.went - version.came:
            went.setdefault(name, []).append(file.old_path)
        for name in version.came - version.went:
            came.setdefault(name, []).append(file.path)
    for name in sorted(went.keys() & came.keys()):
        if len(went[name]) == len(came[name]) == 1:
            touches.moves.append(((went[name][0], name), (came[name][0], name)))
    return touches


class _Version:
    """A file as a commit left it."""

    def __init__(self, file: FileChange, source: bytes, dialect: Dialect) -> None:
        self._file, self._language = file, dialect.language
        self._lines = source.removeprefix(BOM_UTF8).split(b"\n")
        # Macros, templates and initialisers hide the names of C and C++ from all but a parser.
        reader = Excerpts if dialect.family == "c" else Nesting
        self._names = reader(self._lines, dialect)
        self.went: set[str] = set()  # Top-level names, which alone are followed to other files.
        self.came: set[str] = set()

    def add(self, edit: Edit, touches: Touches) -> None:
        added = self._lines[edit.added.start : edit.added.stop]
        self.went.update(self._top_level_names(edit.removed))
        self.came.update(self._top_level_names(added))
        if not self._file.blob or is_reformatting(edit.removed, added, self._file.path):
            return
        numbered = enumerate(added, edit.added.start)
        symbols = [self._names.at(position) for position, line in numbered if line.strip()]
        if not symbols:
            indents = (indent_of(line) for line in edit.removed if line.strip())
            symbols = [self._names.around(edit.added.start, indent) for indent in indents]
        for symbol in symbols:
            place = (self._file.path, symbol)
            touches.changed[place] = touches.changed.get(place, 0) + 1
        if added and edit.removed and (move := self._rename(edit, added)):
            touches.moves.append(move)

    def _rename(self, edit: Edit, added: list[bytes]) -> Move | None:
        """See a rename where one name takes the place of another, and some of the body stays."""
        old, new = self._last_declaration(edit.removed), self._last_declaration(added)
        rest = self._lines[edit.added.stop : edit.added.stop + 3]
        following = next((line for line in rest if line.strip()), b"")
        if not (old and new) or old[0] != new[0] or old[1] == new[1]:
            return None
        body_stays = indent_of(following) > new[0] or following.strip().startswith((b"{", b")"))
        names = {declared_name(line, self._language) for line in added}
        if not body_stays or old[1] in names:
            return None
        owner = self._names.around(edit.added.stop, new[0])
        before, after = (f"{owner}.{name}".lstrip(".") for _, name in (old, new))
        return (self._file.old_path, before), (self._file.path, after)

    def _last_declaration(self, lines: list[bytes]) -> tuple[int, str] | None:
        named = ((indent_of(line), declared_name(line, self._language)) for line in reversed(lines))
        return next((found for found in named if found[1]), None)

    def _top_level_names(self, lines: list[bytes]) -> Iterator[str]:
        outermost = (line for line in lines if line[:1].strip())
        return filter(None, (declared_name(line, self._language) for line in outermost))
