"""What an editor asks about a file that it has open, saved or not."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from codemem.api.arguments import ids_of, valid_text
from codemem.api.core import Operations, operation
from codemem.api.lookups.rule_checks import RULES_NEED, check_edits, current_rules
from codemem.hub.local_copy import copied_notes
from codemem.linker.extents import Extent, extents_in, innermost_in, reader_of
from codemem.linker.kinds import traits
from codemem.linker.targets import candidates
from codemem.memory.presenting import present
from codemem.schema.errors import CodememError
from codemem.schema.findings import Breach
from codemem.schema.memory import MISSING, WRITTEN_SCOPES, Filters, Place
from codemem.schema.results import Link, Memory
from codemem.schema.targets import LINES, Target
from codemem.store.catalog import CODE, MEMORIES
from codemem.store.catalog_tables.candidate_rows import CandidateRows
from codemem.sync.need import CURRENT, NOTHING, Need
from codemem.sync.view import View
from codemem.text.times import timestamp
from codemem.views import cursor
from codemem.views.buffer import Buffer, Span


class Pin(NamedTuple):
    """A memory at one of its links. The span is None for a file, a folder, or code that is gone."""

    memory: Memory
    link: Link
    place: Place
    span: Span | None = None
    is_certain: bool = True  # False at a call that may, or may not, reach the place.


class Editor(Operations):
    """Paths are from the project's root, and `text` is the file as the editor has it."""

    @operation
    def revision(self, paths: Iterable[str]) -> str:
        """Look for outside edits, and return a token that changes with any memory or link.

        Where there are rules, it changes with any code too.
        """
        view = self._view(*paths, early=True)
        code = view.catalog.version(CODE) + view.head if current_rules(view) else ""
        return view.catalog.version(MEMORIES) + code

    @operation
    def breaches(self) -> list[Breach]:
        """Return what breaks the rules in the saved files. Those in Cypher are left to `check`."""
        if not current_rules(self._core.view(NOTHING)):
            return []
        return check_edits(self._core.view(RULES_NEED), None).every_breach

    @operation
    def span_of(self, breach: Breach, text: str) -> Span | None:
        """Return the line of a breach, unless an unsaved edit has changed it."""
        return _buffer(self._core.view(NOTHING), breach.path, text).line_now(breach.line or 1)

    @operation
    def pins(self, path: str, text: str) -> list[Pin]:
        """Return the memories of a file and of the folders that hold it, from the top down."""
        view = self._view(path, early=True)
        folders = [f"{folder.as_posix()}/" for folder in Path(path).parents]
        pins = _pins_in(view, [path, *folders])
        if not pins:
            return []
        buffer = _buffer(view, path, text)
        placed = [
            pin if pin.link.status == MISSING else pin._replace(span=buffer.start_of(pin.place))
            for pin in pins
        ]
        return sorted(placed, key=lambda pin: pin.span or Span(0, 0, 0))

    @operation
    def pins_under_cursor(self, path: str, text: str, line: int, column: int) -> list[Pin]:
        """Return the memories of the name at a position: a definition's own, or a use of one."""
        view = self._view(path)
        buffer = _buffer(view, path, text)
        if not (word := buffer.word_at(line, column)):
            return []
        places = dict.fromkeys(cursor.defined_at(buffer, word), True)
        for place in (pin.place for pin in _pins_in(view, [path])):
            start = buffer.start_of(place) if traits(place.kind).is_text else None
            if start and start.line == line:
                places[place] = True
        if not places and _has_memories(view, cursor.original_name(buffer, word)):
            resolved = self._core.view(NOTHING._replace(edges=CURRENT)).catalog.edges.get(path)
            places = cursor.used_at(buffer, word, resolved.edges if resolved else [])
        meant = {place.target: is_certain for place, is_certain in places.items()}
        pins = _pins_in(view, {place.path for place in places})
        own = [
            pin._replace(span=word, is_certain=meant[pin.place.target])
            for pin in sorted(pins, key=lambda pin: not meant.get(pin.place.target))
            if pin.place.target in meant
        ]
        return [*own, *_outside_pins(view, buffer, word)]

    @operation
    def is_edited(self, path: str, text: str) -> bool:
        return _buffer(self._core.view(NOTHING), path, text).is_edited

    @operation
    def place_at(self, path: str, text: str, line: int, last_line: int = 0) -> Place:
        """Return the innermost thing with a name at a line, or else the file.

        A selection of several lines is a range, unless it is all of that thing.
        """
        view = self._view(path)
        buffer, found = _buffer(view, path, text), Extent(Place(path), 1, 0)
        if reader_of(path):
            extents = extents_in(path, view.code, valid_text(text).encode())
            inner = innermost_in(Extent(found.place, line, line), extents)
            found = next((one for one in extents if one.place in inner), found)
        elif definition := buffer.field_at(line) or buffer.around(line):
            found = Extent(Place(path, definition.key), definition.first_line, definition.last_line)
        if last_line > line and not (line <= found.first and last_line == found.last):
            return Place(*Target.of_lines(path, line, last_line), LINES)
        return found.place

    @operation
    def saved_target(self, place: Place, text: str | None = None) -> str:
        """Return the target of a place in a buffer. Only saved code can be linked to."""
        view = self._view(place.path)
        may_shift = traits(place.kind).is_numbered or traits(place.kind).is_setting
        has_shifted = text and may_shift and _buffer(view, place.path, text).is_edited
        if has_shifted or not candidates(place.target, view.code, from_root=True):
            raise CodememError(f"{place.name} is not saved yet. Save the file, and try again.")
        return str(self._core.workspace.root / place.path) + place.target.removeprefix(place.path)

    @operation
    def file_of(self, memory_id: str) -> Path:
        view = self._core.view(Need(memory_ids=ids_of(memory_id)))
        record = view.entries[0].record
        if path := view.catalog.memories.file_of(record.id):
            return Path(path)
        raise CodememError(f"Memory {record.id} is read from {record.source}, and has no file.")

    def _view(self, *paths: str, early: bool = False) -> View:
        return self._core.view(Need(files=paths, early=early))


def _buffer(view: View, path: str, text: str) -> Buffer:
    return Buffer(path, valid_text(text), view.code)


def _outside_pins(view: View, buffer: Buffer, word: Span) -> Iterator[Pin]:
    """Yield other repositories' notes on what a name in a saved line stands for."""
    name, line = cursor.original_name(buffer, word), buffer.saved_line(word.line)
    for each in copied_notes(view, [buffer.path]):
        if line in each.lines and each.is_on_it and each.symbol.rpartition(".")[2] == name:
            for link in each.note.links:
                if link.symbol == each.symbol:
                    yield Pin(each.note, link, Place(link.path, each.symbol), word)


def _has_memories(view: View, name: str) -> bool:
    """Say whether some definition of this name has any, which is cheaper than resolving."""
    named = view.catalog.files.named(name)
    pins = _pins_in(view, {place.path for place in named})
    return any(name in pin.place.name.split(".")[-2:] for pin in pins)


def _pins_in(view: View, paths: Iterable[str]) -> list[Pin]:
    """Return current, written memories: those linked on purpose, then the most important."""
    catalog, wanted = view.catalog, set(paths)
    rows = CandidateRows(catalog.database, Filters(scopes=WRITTEN_SCOPES, current_at=timestamp()))
    with catalog.reading():
        current = rows.traits({hit.memory for hit in rows.linked_to(wanted)})
        entries = catalog.memories.entries(traits.number for traits in current)
    pins = []
    for entry in entries:
        memory = present(entry.record, entry.links)
        for link, resolved in zip(memory.links, entry.links, strict=True):
            if link.path in wanted:
                pins.append(Pin(memory, link, resolved.place))
    return sorted(
        pins,
        key=lambda pin: (not pin.link.explicit, -pin.memory.importance, pin.memory.created_at),
    )
