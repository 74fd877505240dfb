"""All that can be chosen in a file: its definitions, fields and routes, or its keys or sections."""

from typing import Any

from codemem.code.view import CodeView, place_of
from codemem.linker.extents import Extent, extents_in, reader_of
from codemem.linker.kinds import traits
from codemem.linker.parts.part import UnreadableError
from codemem.schema.code import symbol_of
from codemem.schema.memory import Place

_MOST_PARTS = 5_000  # A lock file has more keys than a page can list.


def outline_of(path: str, code: CodeView) -> list[dict[str, Any]]:
    """Return them in the order of the file, each before what it holds."""
    if file := code.source_file(path):
        named = (*file.definitions, *file.fields)
        extents = [Extent(place_of(path, each), each.first_line, each.last_line) for each in named]
    else:
        extents = extents_in(path, code)[:_MOST_PARTS]
    extents += [Extent(route, route.line, route.line) for route in code.catalog.routes.places(path)]
    holders: list[Extent] = []
    outline = []
    for extent in sorted(extents, key=lambda each: (each.first, -each.last)):
        holders = [holder for holder in holders if _holds(holder, extent)]
        place = extent.place
        outline.append(
            {
                "key": place.key,
                "symbol": symbol_of(place.key),
                "name": _name_within(place, holders),
                "kind": place.kind,
                "depth": len(holders),
                "line": place.line,
                "first_line": extent.first,
                "last_line": extent.last,
            }
        )
        holders.append(extent)
    return outline


def problem_in(path: str, code: CodeView) -> str:
    """Say why the outline may lack something, as after a syntax error."""
    if file := code.source_file(path):
        return file.problem
    if (reader := reader_of(path)) and not reader.on_disk(path, code):
        try:
            reader(path, code.content(path) or b"", code)
        except UnreadableError as error:
            return str(error)
    return ""


def _holds(outer: Extent, inner: Extent) -> bool:
    """Neighbours may share a line, and a method does not hold the fields that it sets."""
    is_named_after = inner.place.key.startswith((f"{outer.place.name}.", f"{outer.place.name}["))
    is_around = outer.first < inner.first <= outer.last and not traits(inner.place.kind).is_member
    return is_named_after or is_around


def _name_within(place: Place, holders: list[Extent]) -> str:
    outer = holders[-1].place.name if holders else ""
    is_inner = outer and place.name.startswith((f"{outer}.", f"{outer}["))
    return place.name.removeprefix(outer).removeprefix(".") if is_inner else place.name
