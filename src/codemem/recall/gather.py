"""Finds the memories on and around some code, and says how each is tied to it."""

from collections.abc import Iterable, Iterator

from codemem.code.view import ROOT_FOLDER
from codemem.schema import code
from codemem.schema.code import Edge, symbol_of
from codemem.schema.memory import FOLDER, Place
from codemem.store.catalog import Catalog
from codemem.store.catalog_tables.candidate_rows import CandidateRows, LinkHit

_DIRECT = 1.0
_ENCLOSED = 0.9
_ENCLOSING = 0.7
_FOLDER = 0.6
_BESIDE = 0.55  # In a file that is asked about together with some of its definitions.
_SAME_FILE = 0.5
_NEIGHBOURS = {
    code.OVERRIDES: (0.45, "overrides"),
    code.INHERITS: (0.42, "inherits from"),
    code.CALLS: (0.4, "calls"),
    code.USES: (0.38, "uses"),
    code.REFERENCES: (0.35, "uses"),
    code.IMPORTS: (0.3, "imports"),
}
_MOST_FILES_WITH_NEIGHBOURS = 50


class Tie:
    """How a memory belongs to the code asked about."""

    strength: float = 0  # Of its closest link, from 0 to 1.
    why: str = ""
    is_on_definition: bool = False  # On one that is asked about, or inside it.
    is_inside: bool = False  # On the code itself, and not on what holds it or what it uses.


def gather(places: list[Place], rows: CandidateRows, *, whole_history: bool) -> dict[int, Tie]:
    """Return ties by memory. `whole_history` adds the commits on other parts of the same files."""
    asked = _by_file(places)
    ties: dict[int, Tie] = {}
    for hit in rows.linked_to({*asked, *(f for path in asked for f in _folders_of(path))}):
        for closeness, what, symbol in _in_file(hit, asked):
            if closeness > _SAME_FILE or whole_history:
                _tie(ties, hit, closeness, what).is_on_definition |= bool(symbol)
    for folder in (place.path for place in places if place.kind == FOLDER):
        for hit in rows.linked_under(folder.removeprefix(ROOT_FOLDER)):
            what = f"{symbol_of(hit.key) or hit.path}, in this folder"
            _tie(ties, hit, _ENCLOSED, what)
    return ties


def gather_neighbours(places: list[Place], catalog: Catalog, rows: CandidateRows) -> dict[int, Tie]:
    """Return the ties to what the code depends on. That code's history has no bearing on it."""
    asked = _by_file(places)
    ties: dict[int, Tie] = {}
    for path, symbols in list(asked.items())[:_MOST_FILES_WITH_NEIGHBOURS]:
        resolved = catalog.edges.get(path)
        reached = _reached(resolved.edges if resolved else [], symbols)
        here = "this file" if len(asked) == 1 else path
        for hit in rows.notes_on(reached):
            edge = reached[hit.path, hit.key]
            closeness, verb = _NEIGHBOURS[edge.kind]
            subject = symbol_of(edge.source) or here
            subject += f" in {here}" if edge.source and "" in symbols else ""
            what = f"{symbol_of(hit.key) or hit.path}, which {subject} {verb}"
            _tie(ties, hit, closeness, what)
    return ties


def _by_file(places: list[Place]) -> dict[str, set[str]]:
    asked: dict[str, set[str]] = {}
    for place in places:
        asked.setdefault(place.path, set()).add(symbol_of(place.key))
    return asked


def _tie(ties: dict[int, Tie], hit: LinkHit, closeness: float, what: str) -> Tie:
    tie = ties.get(hit.memory) or ties.setdefault(hit.memory, Tie())
    strength = closeness if hit.is_commit else closeness * (0.6 + 0.4 * hit.relevance)
    tie.is_inside |= closeness >= _ENCLOSED or closeness == _BESIDE
    if strength > tie.strength:
        verb = "changed" if hit.is_commit else "linked to" if hit.explicit else "mentions"
        tie.strength, tie.why = strength, f"{verb} {what}"
    return tie


def _in_file(hit: LinkHit, asked: dict[str, set[str]]) -> Iterator[tuple[float, str, str]]:
    """Yield a link's closeness to each symbol asked about, what to say, and the symbol it is in."""
    name, symbols = symbol_of(hit.key), asked.get(hit.path)
    said = Place(hit.path, hit.key).name
    here = "this file" if len(asked) == 1 else hit.path
    if symbols is None:
        if not hit.files or _is_among_its_files(hit, asked):
            yield _FOLDER, f"the folder {hit.path}", ""
        return
    for symbol in sorted(symbols):
        # A commit that changed a file's imports is not about the whole file, as a note would be.
        if name == symbol and (name or not hit.is_commit):
            yield _DIRECT, said, symbol
        elif not symbol:
            where = f"{said}, {'once ' if hit.missing else ''}in {here}" if name else hit.path
            yield _ENCLOSED if len(symbols) == 1 else _BESIDE, where, ""
        elif name.startswith((symbol + ".", symbol + "[")):
            yield _ENCLOSED, f"{name}, in {symbol}", symbol
        elif not hit.is_commit and (not name or symbol.startswith((name + ".", name + "["))):
            yield _ENCLOSING, f"{name or hit.path}, which holds {symbol}", ""
        elif hit.is_commit:
            yield _SAME_FILE, f"{name}, in the same file" if name else hit.path, ""


def _is_among_its_files(hit: LinkHit, asked: Iterable[str]) -> bool:
    from pathspec import GitIgnoreSpec

    folder = hit.path.removeprefix(ROOT_FOLDER)
    inner = [path.removeprefix(folder) for path in asked if path.startswith(folder)]
    try:
        patterns = GitIgnoreSpec.from_lines(hit.files.split("\n"))
    except ValueError:
        return True
    return any(path.endswith("/") or patterns.match_file(path) for path in inner)


def _reached(edges: list[Edge], symbols: set[str]) -> dict[tuple[str, str], Edge]:
    """Return the closest edge from the symbols to each path and key."""
    if "" not in symbols:
        starts = tuple(f"{symbol}." for symbol in symbols)
        edges = [edge for edge in edges if f"{symbol_of(edge.source)}.".startswith(starts)]
    weakest_first = (edge for kind in reversed(_NEIGHBOURS) for edge in edges if edge.kind == kind)
    return {(edge.path, key): edge for edge in weakest_first for key in (edge.target, *edge.names)}


def _folders_of(path: str) -> list[str]:
    parts = path.rstrip("/").split("/")[:-1]
    return [ROOT_FOLDER, *("/".join(parts[: depth + 1]) + "/" for depth in range(len(parts)))]
