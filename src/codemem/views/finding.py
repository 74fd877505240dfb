"""What the search box offers for some text: code by its target, its name or its words."""

import heapq
from functools import cache
from typing import Any

from codemem.code.view import CodeView
from codemem.linker.targets import candidates
from codemem.schema.answers import Found
from codemem.schema.memory import Place
from codemem.schema.targets import Target
from codemem.store.catalog import Catalog
from codemem.views.code_map import is_peripheral
from codemem.views.open_files import OpenFiles

MOST_FOUND = 8


def find_code(
    code: CodeView, files: OpenFiles, text: str, searched: list[Found]
) -> list[dict[str, Any]]:
    """Return what the text names, what search found, and then the names that hold the text."""
    text = text.strip().removesuffix("()")
    wanted, typed = "_".join(text.lower().split()), Target.parse(text)
    is_aside = cache(is_peripheral)

    def distance(place: Place) -> tuple[bool, bool, bool, int, str]:
        name = place.name.lower().rpartition("." if place.key else "/")[2]
        is_named = wanted in (name, name.partition(".")[0], place.name.lower())
        rank = not is_named, is_aside(place.path), not name.startswith(wanted)
        return *rank, len(place.target), place.target

    def opens(place: Place) -> bool:
        if place.path.endswith("/"):
            return bool(code.catalog.files.first_sources_under(place.path, 1))
        return files.has(place.path)

    by_path = [Place(path) for path in files.under("") if text.lower() in path.lower()]
    routes = (route for route in code.catalog.routes.places() if text.lower() in route.key.lower())
    holding = {*by_path, *routes, *code.catalog.files.containing(wanted), *code.fields_named(text)}
    closest = heapq.nsmallest(MOST_FOUND, holding, key=distance)
    is_target = typed.key or "/" in text or "." in text
    meant = candidates(text, code, from_root=True)[:MOST_FOUND] if is_target else []
    named = [*meant, *(place for place in closest if "/" in text or not distance(place)[0])]
    matches = {_place_of(found, code.catalog): found.matches for found in searched if not meant}
    offered = [place for place in dict.fromkeys([*named, *matches, *closest]) if opens(place)]
    return [
        place._asdict()
        | {"name": place.name, "target": place.target, "matches": matches.get(place, [])}
        | {"asked_line": typed.line if place in meant else None, "is_named": place in named}
        for place in offered[:MOST_FOUND]
    ]


def _place_of(found: Found, catalog: Catalog) -> Place:
    overloads = (p for p in catalog.files.defined_in(found.path) if p.name == found.symbol)
    itself = Place(found.path, found.symbol or "", found.kind, found.line or 0)
    return next((place for place in overloads if place.line == found.line), itself)
