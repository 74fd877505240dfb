"""One question's view of the graph: steps along edges, and the memories met on the way.

It reads the catalog's rows, from which a snapshot is loaded too. So the answers are those of Cypher
on a new snapshot, and an edit costs no snapshot.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, cached_property
from itertools import chain
from typing import Any, NamedTuple, TypeVar, cast

from codemem.code.view import ROOT_FOLDER
from codemem.indexer.facets.naming import NAMING, NEVER
from codemem.memory.presenting import present
from codemem.schema.code import (
    METHOD_OF,
    OVERRIDES,
    OWN_DECORATOR,
    TEST,
    UNDERSTOOD,
    Edge,
    ResolvedFile,
    symbol_of,
)
from codemem.schema.graph import TABLE_OF, TABLES
from codemem.schema.memory import FILE, FOLDER, WRITTEN_SCOPES, Filters, Place
from codemem.schema.results import Memory
from codemem.store.catalog_tables.file_rows import FileRow
from codemem.store.catalog_tables.memory_rows import Entry
from codemem.sync.view import View
from codemem.text.times import timestamp

Key = tuple[str, str]  # A path, and a key in that file.
Shared = TypeVar("Shared")
_MOST_FOLLOWED = 50


class Step(NamedTuple):
    """An edge, from the place that the walk was at to the one that it reaches."""

    origin: Place
    place: Place
    edge: str
    relation: str
    lines: list[int]
    in_tests: bool  # Whether it is test code of any kind.
    is_test_case: bool


class _End(NamedTuple):
    place: Place
    in_tests: bool
    is_test_case: bool


class GraphReader:
    def __init__(self, view: View) -> None:
        self.view = view
        self.catalog = view.catalog
        self._current = Filters(scopes=WRITTEN_SCOPES, current_at=timestamp())
        self._linked: dict[str, dict[str, list[Entry]]] = {}
        self._met: dict[str, Entry] = {}
        self._by_end: dict[bool, dict[str, dict[str, list[tuple[str, Edge]]]]] = {
            True: {},
            False: {},
        }
        self._known_ends: dict[Key, _End] = {}
        self._shared: dict[object, Any] = {}
        self.resolved = cache(self._read_resolved)
        self.definition = cache(self.catalog.files.definition)

    def steps(
        self, places: Iterable[Place], kinds: Collection[str], *, backward: bool
    ) -> list[Step]:
        """Follow edges one step from some places. Tests come last, and the rest in path order."""
        origins = list(places)
        methods = self._methods(origins, backward) if METHOD_OF in kinds else ()
        found = [
            (origin, (path, edge.source) if backward else (edge.path, edge.target), edge)
            for origin, path, edge in chain(self._edges_at(origins, backward), methods)
            if edge.kind in kinds
        ]
        ends = self._ends({key for _, key, _ in found})
        steps = [
            Step(origin, end.place, edge.kind, _relation(edge), sorted({*edge.lines}), *end[1:])
            for origin, key, edge in found
            if (end := ends.get(key)) and _has_table(edge, origin, end.place, backward)
        ]
        return sorted(steps, key=lambda s: (s.in_tests, s.place.path, s.place.line, s.place, s))

    def follow(self, places: list[Place], edge: str, *, backward: bool) -> Iterator[Place]:
        """Yield the nearest places along one kind of edge, such as a class's ancestors."""
        seen = set(places)
        while places and len(seen) < _MOST_FOLLOWED:
            steps = self.steps(places, [edge], backward=backward)
            places = list(dict.fromkeys(step.place for step in steps if step.place not in seen))
            seen.update(places)
            yield from places

    def step_to(self, origin: Place, place: Place, edge: str) -> list[Step]:
        """Return the step that an edge between two places would be. If one is gone, to its file."""
        ends = self._ends({(place.path, place.key)})
        end = ends.get((place.path, place.key)) or ends.get((place.path, ""))
        return [Step(origin, end.place, edge, edge.lower(), [], *end[1:])] if end else []

    def sources_in(self, place: Place) -> list[FileRow]:
        files = self.catalog.files
        if place.kind == FOLDER:
            return files.sources_under(place.path.removeprefix(ROOT_FOLDER))
        return [row for row in [files.get(place.path)] if row and row.digest]

    def within(self, place: Place) -> list[Place]:
        """Return a place and everything in it that the graph has a node for."""
        files = self.catalog.files
        if place.kind == FOLDER:
            paths = files.paths_under(place.path.removeprefix(ROOT_FOLDER))
            return [inner for path in paths for inner in self.within(Place(path))]
        if place.kind not in TABLE_OF:
            return []
        prefix = symbol_of(place.key) + "." if place.key else ""
        defined = [*files.defined_in(place.path), *self.catalog.routes.places(place.path)]
        return [place, *(d for d in defined if d.kind in TABLE_OF and d.key.startswith(prefix))]

    def describe(self, place: Place) -> dict[str, Any]:
        """Return the fields of a `Code`, and note its memories as met."""
        entries = self.memories_on(place)
        self._met.update((entry.record.id, entry) for entry in entries)
        return {
            "path": place.path,
            "symbol": symbol_of(place.key) or None,
            "kind": place.kind,
            "line": place.line or None,
            "memory_ids": [entry.record.id for entry in entries],
        }

    def memories_on(self, place: Place) -> list[Entry]:
        if place.path not in self._linked:
            rows = self.catalog.memories
            by_key = self.catalog.links.memories_at(place.path)
            numbers = {number for linked in by_key.values() for number in linked}
            entries = rows.entries(rows.among(numbers, self._current)) if numbers else []
            self._linked[place.path] = {
                key: [entry for entry in entries if entry.number in linked]
                for key, linked in by_key.items()
            }
        return self._linked[place.path].get(place.key, [])

    def met(self) -> list[Memory]:
        """Return the memories of what was described, in that order."""
        return [present(entry.record, entry.links) for entry in self._met.values()]

    def decorators(self, place: Place, *, own: bool) -> list[str]:
        """Return those that may keep a definition, as `@name`; with `own`, the project's too."""
        names = [name.removeprefix(OWN_DECORATOR) if own else name for name in self._handed(place)]
        return [name for name in names if name.startswith("@")]

    def outside_bases(self, place: Place, *, understood: bool = False) -> list[str]:
        """Without `understood`, leave out the bases of which we know what they call."""
        names = [name for name in self._handed(place) if not name.startswith(("@", OWN_DECORATOR))]
        return [name for name in names if understood or not name.startswith(UNDERSTOOD)]

    def _handed(self, place: Place) -> list[str]:
        names = [name for key, name in self.resolved(place.path).handed if key == place.key]
        dialect = self.view.code.dialect(place.path) if names else None
        harmless = NAMING.of(dialect.family).harmless if dialect else NEVER
        return [name for name in names if not re.search(rf"(?<!\w)(?:{harmless})$", name)]

    def shared(self, make: "Callable[[GraphReader], Shared]") -> Shared:
        """Return something that is made once for a question."""
        if make not in self._shared:
            self._shared[make] = make(self)
        return cast("Shared", self._shared[make])

    def is_in_tests(self, place: Place) -> bool:
        return any(self.catalog.files.are_tests([place.path]).values())

    def is_test_case(self, path: str, key: str, flags: int) -> bool:
        return bool((flags | self.resolved(path).flags.get(key, 0)) & TEST)

    def _edges_at(self, places: list[Place], backward: bool) -> Iterator[tuple[Place, str, Edge]]:
        """A file's edges are read once, however often a walk comes back to it."""
        known, rows = self._by_end[backward], self.catalog.edges
        if unread := {place.path for place in places if place.path not in known}:
            known |= {path: {} for path in unread}
            own = rows.entering(unread) if backward else rows.leaving(unread)
            for source, edge in (*own, *self._imported):
                path, key = (edge.path, edge.target) if backward else (source, edge.source)
                if path in unread:
                    known[path].setdefault(key, []).append((source, edge))
        for place in places:
            yield from ((place, *found) for found in known[place.path].get(place.key, ()))

    def _methods(self, places: list[Place], backward: bool) -> Iterator[tuple[Place, str, Edge]]:
        """The outline says whose a method is, unless it is declared away from its type."""
        for place in places:
            outline = self.view.code.outline(place.path)
            for member in outline:
                owner = outline[member.parent].key if member.parent >= 0 else None
                if owner and place.key == (owner if backward else member.key):
                    yield place, place.path, Edge(METHOD_OF, member.key, place.path, owner)

    def _ends(self, keys: set[Key]) -> dict[Key, _End]:
        """Return all that have been looked up so far, and among them those of these keys."""
        files, ends = self.catalog.files, self._known_ends
        if keys := {key for key in keys if key not in ends}:
            are_tests = files.are_tests({path for path, _ in keys})
            for path, is_test in are_tests.items():
                ends[path, ""] = _End(Place(path), is_test, False)
            for place, flags in files.flags_of(keys).items():
                is_case = self.is_test_case(place.path, place.key, flags)
                ends[place.path, place.key] = _End(place, are_tests[place.path] or is_case, is_case)
        return ends

    def overrides_something(self, place: Place) -> bool:
        """Few do, and to know it saves a walk from holding every edge that leaves their files."""
        return place.kind != FILE and place.key in self._overriders(place.path)

    @cached_property
    def _overriders(self) -> Callable[[str], set[str]]:
        def read(path: str) -> set[str]:
            edges = chain(self.catalog.edges.leaving([path]), self._imported)
            return {edge.source for at, edge in edges if edge.kind == OVERRIDES and at == path}

        return self.view.kept("overriders", read)

    def _read_resolved(self, path: str) -> ResolvedFile:
        return self.catalog.edges.get(path, with_edges=False) or ResolvedFile("", "", [], {})

    @cached_property
    def _imported(self) -> list[tuple[str, Edge]]:
        return self.view.imported_edges()


def _relation(edge: Edge) -> str:
    return edge.label or edge.kind.lower()


def _has_table(edge: Edge, origin: Place, reached: Place, backward: bool) -> bool:
    ends = TABLE_OF.get(origin.kind), TABLE_OF.get(reached.kind)
    return (ends[::-1] if backward else ends) in TABLES[edge.kind].ends
