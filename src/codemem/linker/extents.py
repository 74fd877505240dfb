"""Which lines a place covers, and which places cover some lines."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from codemem.code.view import CodeView, place_of
from codemem.indexer.registry import dialect_of
from codemem.linker.kinds import traits
from codemem.schema.memory import Place
from codemem.schema.targets import LINES, MARKDOWN_SUFFIXES, Target

if TYPE_CHECKING:
    from codemem.linker.parts.part import PartFile


class Extent(NamedTuple):
    place: Place
    first: int
    last: int

    def meets(self, other: "Extent") -> bool:
        return self.first <= other.last and other.first <= self.last


def reader_of(path: str) -> "type[PartFile] | None":
    """Return what reads the keys or the sections of a file, if it has any."""
    if dialect_of(path):
        return None
    if path.lower().endswith(MARKDOWN_SUFFIXES):
        from codemem.linker.parts.sections import SectionFile

        return SectionFile
    from codemem.linker.parts.keys import KeyFile

    return KeyFile if KeyFile.reads(path) else None


def extents_in(path: str, code: CodeView, raw: bytes | None = None) -> list[Extent]:
    """Return all that has a name in a file. `raw` stands in for a file that is no source code."""
    if reader := reader_of(path):
        file = reader.on_disk(path, code) if raw is None else reader.of(path, raw, code)
        return [Extent(file.place(p), p.line, p.last_line) for p in file.parts] if file else []
    row = code.catalog.files.get(path)
    named = code.catalog.files.outline(row.digest).named if row and row.digest else []
    return [Extent(place_of(path, one), one.first_line, one.last_line) for one in named]


def extent_of(place: Place, code: CodeView) -> Extent | None:
    if lines := Target(place.path, place.key).lines:
        return Extent(place, *lines)
    return next((one for one in extents_in(place.path, code) if one.place.key == place.key), None)


def innermost_in(lines: Extent, among: Iterable[Extent]) -> list[Place]:
    """Return what meets some lines, less what only holds something else that does."""
    met = sorted((one for one in among if one.meets(lines)), key=lambda one: (one.first, -one.last))
    return [
        one.place
        for one, following in zip(met, [*met[1:], None], strict=False)
        if not following or following.last > one.last
    ]


def as_definitions(places: Iterable[Place], code: CodeView) -> list[Place]:
    """Put in the place of each range of lines the definitions in it, or else its file."""
    found = []
    for place in places:
        if traits(place.kind).is_numbered and (lines := extent_of(place, code)):
            named = extents_in(place.path, code) if code.dialect(place.path) else []
            defined = (one for one in named if not traits(one.place.kind).is_member)
            found += innermost_in(lines, defined) or [Place(place.path)]
        else:
            found.append(place)
    return list(dict.fromkeys(found))


def with_overlapping(places: list[Place], code: CodeView) -> list[Place]:
    """Add what shares lines with the places, where the names do not show it."""
    found = list(places)
    for place in (place for place in places if place.key):
        linked = (Target(place.path, key) for key in code.catalog.links.ranges_in(place.path))
        others = [Extent(Place(*one, LINES), *one.lines) for one in linked if one.lines]
        is_stretch = traits(place.kind).is_stretch
        if not (others or is_stretch) or not (own := extent_of(place, code)):
            continue
        if is_stretch:
            named = extents_in(place.path, code)
            outer = [one for one in named if not traits(one.place.kind).is_member]
            others += [one for one in named if _always_counts(one.place)]
            found += innermost_in(own, outer)
        found += [one.place for one in others if one.meets(own)]
    return list(dict.fromkeys(found))


def _always_counts(place: Place) -> bool:
    """Of the other things that share some lines, only the innermost does."""
    return traits(place.kind).is_stretch or traits(place.kind).is_member
