"""What one commit did to definitions: which it changed, renamed and moved."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from codemem.code.likeness import NEEDED, Clues, winner
from codemem.code.sketches import code_features, name_likeness, overlap
from codemem.git.blobs import BlobReader
from codemem.git.patches import FileDiff, Hunk
from codemem.history.excerpts import Excerpts
from codemem.history.formatting import is_reformatting
from codemem.history.nesting import Nesting, declared_name, indent_of, is_inside
from codemem.indexer.facets.conventions import CONVENTIONS
from codemem.indexer.registry import Dialect, dialect_of

Symbol = tuple[str, str]  # A path, and a dotted name in it. An empty name stands for the file.
Move = tuple[Symbol, Symbol]


class Touches(NamedTuple):
    changed: dict[Symbol, int]  # How many lines, by the name that the commit left it with.
    moves: list[Move]


class _Declared(NamedTuple):
    name: str
    indent: int
    lines: list[bytes]  # From its header to the end of its hunk.


def find_touches(diffs: list[FileDiff], read: BlobReader) -> Touches:
    touches = Touches({}, [])
    went: dict[str, list[str]] = {}
    came: dict[str, list[str]] = {}
    for file in diffs:
        dialect = dialect_of(file.path)
        if not dialect or dialect.is_embedded or not file.hunks:
            continue
        version = _Version(file, read(file.blob) if file.blob else b"", dialect)
        for hunk in file.hunks:
            version.add(hunk, touches)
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

    def __init__(self, file: FileDiff, source: bytes, dialect: Dialect) -> None:
        self._file, self._language = file, dialect.language
        self._lines = source.removeprefix(BOM_UTF8).split(b"\n")
        needs_parser = CONVENTIONS.of_language(dialect.language).declared_by == "parser"
        reader = Excerpts if needs_parser else Nesting
        self._names = reader(self._lines, dialect)
        self.went: set[str] = set()  # Top-level names, which alone are followed to other files.
        self.came: set[str] = set()

    def add(self, hunk: Hunk, touches: Touches) -> None:
        added = self._lines[hunk.new.start : hunk.new.stop]
        self.went.update(self._top_level_names(hunk.removed))
        self.came.update(self._top_level_names(added))
        if not self._file.blob or is_reformatting(hunk.removed, added, self._file.path):
            return
        numbered = enumerate(added, hunk.new.start)
        symbols = [self._names.at(position) for position, line in numbered if line.strip()]
        if not symbols:
            indents = (indent_of(line) for line in hunk.removed if line.strip())
            symbols = [self._names.around(hunk.new.start, indent) for indent in indents]
        for symbol in symbols:
            place = (self._file.path, symbol)
            touches.changed[place] = touches.changed.get(place, 0) + 1
        if added and hunk.removed and (move := self._rename(hunk, added)):
            touches.moves.append(move)

    def _rename(self, hunk: Hunk, added: list[bytes]) -> Move | None:
        """Judge a name that takes the place of another, as if nothing below it had changed."""
        old, new = self._last_declared(hunk.removed), self._last_declared(added)
        names = {declared_name(line, self._language) for line in added}
        if not (old and new) or old.indent != new.indent or old.name in names:
            return None
        below = self._lines[hunk.new.stop :]
        rest = list(takewhile(lambda line: is_inside(line, new.indent), below))
        then, now = (
            code_features(b"\n".join(one.lines + rest), self._language, one.name)
            for one in (old, new)
        )
        content, name = overlap(then, now), name_likeness(old.name, new.name)
        if not winner([Clues("", new.name, len(then), content, name, home=1, position=1)], NEEDED):
            return None
        owner = self._names.around(hunk.new.stop, new.indent)
        before, after = (f"{owner}.{one.name}".lstrip(".") for one in (old, new))
        return (self._file.old_path, before), (self._file.path, after)

    def _last_declared(self, lines: list[bytes]) -> _Declared | None:
        for position in reversed(range(len(lines))):
            if name := declared_name(lines[position], self._language):
                return _Declared(name, indent_of(lines[position]), lines[position:])
        return None

    def _top_level_names(self, lines: list[bytes]) -> Iterator[str]:
        outermost = (line for line in lines if line[:1].strip())
        return filter(None, (declared_name(line, self._language) for line in outermost))
