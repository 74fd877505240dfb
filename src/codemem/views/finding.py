"""What the search box offers for some text: code by its target, its name or its words."""

import heapq
import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from codemem.code.view import CodeView
from codemem.linker.kinds import traits
from codemem.linker.parts.keys import KeyFile
from codemem.linker.targets import candidates
from codemem.schema.answers import Found
from codemem.schema.memory import Place
from codemem.schema.targets import Target
from codemem.store.catalog import Catalog
from codemem.views.code_map import is_peripheral
from codemem.views.open_files import OpenFiles
from codemem.views.outlines import outline_of

MOST_FOUND = 8
_MOST_KEYS = 4
_LOCK_FILE = re.compile(r"[.-]lock(?:\.json|\.yaml)?$")
_LARGEST_SETTINGS = 200_000  # A larger file holds data, and is too slow to read as someone types.


def find_code(
    code: CodeView, files: OpenFiles, text: str, searched: list[Found]
) -> list[dict[str, Any]]:
    """Return what the text names, what search found, and then the names that hold the text."""
    text = text.strip().removesuffix("()")
    wanted, typed = "_".join(text.lower().split()), Target.parse(text)

    @cache
    def is_aside(path: str) -> bool:
        return is_peripheral(path) or bool(_LOCK_FILE.search(path))

    def distance(place: Place) -> tuple[bool, bool, bool, bool, int, str]:
        name = place.name.lower().rpartition("." if place.key else "/")[2]
        is_named = wanted in (name, name.partition(".")[0], place.name.lower())
        rank = not is_named, is_aside(place.path), not name.startswith(wanted)
        return *rank, traits(place.kind).is_setting, len(place.target), place.target

    @cache
    def opens(path: str) -> bool:
        if path.endswith("/"):
            return bool(code.catalog.files.first_sources_under(path, 1))
        return files.has(path)

    by_path = [Place(path) for path in files.under("") if text.lower() in path.lower()]
    routes = (route for route in code.catalog.routes.places() if text.lower() in route.key.lower())
    keys = heapq.nsmallest(_MOST_KEYS, _keys_holding(text, code, opens), key=distance)
    holding = {*by_path, *routes, *code.catalog.files.containing(wanted), *code.fields_named(text)}
    closest = heapq.nsmallest(MOST_FOUND, {*holding, *keys}, key=distance)
    is_target = typed.key or "/" in text or "." in text
    meant = candidates(text, code, from_root=True)[:MOST_FOUND] if is_target else []
    inside = _inside_a_file(text, code)
    named = [*meant, *(place for place in closest if "/" in text or not distance(place)[0])]
    if inside is not None:
        named, searched = [*(place for place in meant if place.key), *inside], []
    matches = {_place_of(found, code.catalog): found.matches for found in searched if not meant}
    offered = [place for place in dict.fromkeys([*named, *matches, *closest]) if opens(place.path)]
    return [
        place._asdict()
        | {"name": place.name, "target": place.target, "matches": matches.get(place, [])}
        | {"asked_line": typed.line if place in meant else None, "is_named": place in named}
        for place in offered[:MOST_FOUND]
    ]


def _inside_a_file(text: str, code: CodeView) -> list[Place] | None:
    """For `FILE::` or `FILE#`, return what that file has whose name holds the rest of the text."""
    path, *rest = re.split("::|#(?!L[0-9])", text, maxsplit=1)
    named = candidates(path, code, from_root=True)[:MOST_FOUND] if rest else []
    if not (paths := [place.path for place in named if place.is_file]):
        return None
    outlines = ((path, each) for path in paths for each in outline_of(path, code))
    return [
        Place(path, each["key"], each["kind"], each["line"])
        for path, each in sorted(outlines, key=lambda found: found[1]["depth"])
        if rest[0].lower() in each["key"].lower()
    ]


def _keys_holding(text: str, code: CodeView, opens: Callable[[str], bool]) -> Iterator[Place]:
    """Keys are in no index, so they are read from the settings files that spell the name."""
    name = max(re.split(r"[.\[\]]", text), key=len)  # The fewest files are likely to spell it.
    for path in KeyFile.files_near("", name, MOST_FOUND, code) if len(text) > 2 else ():
        raw = code.content(path, _LARGEST_SETTINGS + 1) or b""
        if len(raw) <= _LARGEST_SETTINGS and (file := KeyFile.of(path, raw, code)) and opens(path):
            yield from (file.place(part) for part in file.parts if text.lower() in part.key.lower())


def _place_of(found: Found, catalog: Catalog) -> Place:
    overloads = (p for p in catalog.files.defined_in(found.path) if p.name == found.symbol)
    itself = Place(found.path, found.symbol or "", found.kind, found.line or 0)
    return next((place for place in overloads if place.line == found.line), itself)
