"""Folders, files and names, as the code view and the search box need them."""

import heapq
from collections import Counter
from functools import cache
from typing import Any

from codemem.linker.code_view import CodeView
from codemem.schema.answers import Found
from codemem.schema.errors import NotFoundError
from codemem.schema.memory import Place
from codemem.store.catalog import Catalog
from codemem.views.code_map import is_peripheral, step_towards
from codemem.views.memories_in_view import MemoriesInView, memories_of

MOST_FOUND = 8
_MOST_ENTITIES = 200
_SHOWN_OF_DEFINITION = ("key", "symbol", "name", "kind", "line", "first_line", "last_line")


def folder_listing(catalog: Catalog, in_view: MemoriesInView, folder: str) -> list[dict[str, Any]]:
    """Return what a folder holds of indexed code, folders first, with counts of memories."""
    paths = {step_towards(folder, row.path) for row in catalog.files.sources_under(folder)}
    pinned = {
        (step_towards(folder, pin.link.place.path), pin.entry.number)
        for pin in in_view.under(folder)
    }
    counts = Counter(path for path, _ in pinned)
    ordered = sorted(paths, key=lambda path: (not path.endswith("/"), path.casefold()))
    return [{"path": path, "memories": counts[path]} for path in ordered]


def file_page(code: CodeView, in_view: MemoriesInView, path: str) -> dict[str, Any]:
    """Return a file's memories and, only if it is indexed source code, its text."""
    row = code.catalog.files.get(path)
    file = code.source_file(path) if row and row.digest else None
    memories = memories_of(in_view.at(path))
    if not (file or memories):
        raise NotFoundError(f"{path} is not an indexed source file of this project.")
    return {
        "path": path,
        "language": row.language if row else "",
        "text": file.source.decode() if file else None,
        "definitions": [
            {name: getattr(definition, name) for name in _SHOWN_OF_DEFINITION}
            for definition in (file.definitions if file else ())
        ],
        "memories": memories,
    }


def entity_listing(in_view: MemoriesInView, text: str) -> list[dict[str, Any]]:
    """Return the entities whose names hold the text, the most spoken of first."""
    matching = [
        known for name, known in in_view.entities.items() if text.strip().casefold() in name
    ]
    matching.sort(key=lambda known: (-len(known.entries), known.name))
    return [
        {"name": known.name, "kind": known.kind, "memories": len(known.entries)}
        for known in matching[:_MOST_ENTITIES]
    ]


def find_code(catalog: Catalog, text: str, searched: list[Found]) -> list[dict[str, Any]]:
    """Return what has the very name, what search found, and then the names that hold the text."""
    wanted = text.strip().lower()
    is_aside = cache(is_peripheral)

    def distance(place: Place) -> tuple[bool, bool, bool, int, str]:
        name = place.name.lower().rpartition("." if place.key else "/")[2]
        is_named = wanted in (name, name.partition(".")[0], place.name.lower())
        rank = not is_named, is_aside(place.path), not name.startswith(wanted)
        return *rank, len(place.target), place.target

    holding = heapq.nsmallest(MOST_FOUND, catalog.files.containing(wanted), key=distance)
    matches = {_place_of(found, catalog): found.matches for found in searched}
    named = [place for place in holding if "/" in wanted or not distance(place)[0]]
    return [
        place._asdict()
        | {"name": place.name, "target": place.target, "matches": matches.get(place, [])}
        for place in [*dict.fromkeys([*named, *matches, *holding])][:MOST_FOUND]
    ]


def _place_of(found: Found, catalog: Catalog) -> Place:
    overloads = (p for p in catalog.files.defined_in(found.path) if p.name == found.symbol)
    itself = Place(found.path, found.symbol or "", found.kind, found.line or 0)
    return next((place for place in overloads if place.line == found.line), itself)
