"""Marks what the project needs, and then what only its tests do."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from codemem.graph.reader import GraphReader
from codemem.graph.unseen.doubts import Doubts
from codemem.graph.unseen.reasons import BY_LANGUAGE, reasons_for
from codemem.graph.unseen.sought import Sought
from codemem.graph.unseen.spellings import unresolved_spellings
from codemem.graph.unseen.telling import sentences
from codemem.graph.unused.roots import Roots
from codemem.schema import code
from codemem.schema.answers import Code, Unused
from codemem.schema.code import symbol_of
from codemem.schema.memory import Place
from codemem.workspace.roles import TEST

Key = tuple[str, str]  # A path and a symbol, so that overloads stand or fall together.
_PROJECT, _TESTS = ("", "the project"), ("", "its tests")


def unused(reader: GraphReader, within: Place) -> Unused:
    """A class or function that is listed stands for what is in it."""
    needs = _Needs(reader)
    paths = {row.path for row in reader.sources_in(within)}
    dead, tested = list[Code](), list[Code]()
    for place in needs.not_needed_by_project():
        if place.path in paths and not needs.is_as_needed_as_its_holder(place):
            listed = tested if _key(place) in needs.by_tests else dead
            listed.append(Code(**reader.describe(place)))
    unseen = sentences(reader, Doubts())
    return Unused(unused=dead, only_tests=tested, blind_spots=unseen, memories=reader.met())


class _Needs:
    def __init__(self, reader: GraphReader) -> None:
        self._reader, self._roots = reader, Roots(reader)
        self._roles = reader.view.roles(reader.catalog.files.sources())
        own = (path for path, role in self._roles.items() if not role)
        places = [each for path in own for each in reader.catalog.files.defined_in(path)]
        self._inline_tests = _inline_tests(reader, places)
        self._places = [each for each in places if _key(each) not in self._inline_tests]
        self._judged = set(map(_key, self._places))
        self._needs: dict[Key, set[Key]] = defaultdict(set)
        self._holders: dict[Key, Key] = {}
        self.by_project: set[Key] = set()
        self.by_tests: set[Key] = set()

    def not_needed_by_project(self) -> list[Place]:
        self._add_edges()
        self._mark(self.by_project, _PROJECT)
        for examine in (self._structure, self._doubts):
            for place in self._places:
                is_undecided = _key(place) not in self.by_project
                if is_undecided and (sought := Sought.at(self._reader, place)):
                    self._add(_key(place), examine(sought))
        self._mark(self.by_tests, _TESTS)
        return [place for place in self._places if _key(place) not in self.by_project]

    def is_as_needed_as_its_holder(self, place: Place) -> bool:
        key = _key(place)
        holder = self._holders.get(key)
        is_listed = holder in self._judged and holder not in self.by_project
        return is_listed and (holder in self.by_tests) == (key in self.by_tests)

    def _add_edges(self) -> None:
        reader = self._reader
        for path, edge in chain(reader.catalog.edges.every(), reader.view.imported_edges()):
            source, target = self._user(path, edge.source), (edge.path, symbol_of(edge.target))
            self._needs[source].add(target)
            if edge.kind == code.OVERRIDES:
                self._needs[self._user(edge.path, edge.target)].add((path, symbol_of(edge.source)))
        for place in self._places:
            if holder := place.name.rpartition(".")[0]:
                self._needs[_key(place)].add((place.path, holder))

    def _user(self, path: str, key: str) -> Key:
        """All that is not judged, such as a file's top level, is needed or is a test's."""
        own = path, symbol_of(key)
        if own in self._judged:
            return own
        return _TESTS if self._roles.get(path) == TEST or own in self._inline_tests else _PROJECT

    def _structure(self, sought: Sought) -> Iterator[Key]:
        """Yield what needs a definition by what it is, or by where it stands."""
        owner = sought.owner
        if owner:
            self._holders[_key(sought.place)] = _key(owner)
        is_part = sought.is_constructor or (owner and owner.kind != code.CLASS)
        if is_part:
            yield _key(owner) if owner else _PROJECT
        elif self._roots.holds(sought):
            yield _key(owner) if owner and not sought.definition.decorators else _PROJECT

    def _doubts(self, sought: Sought) -> Iterator[Key]:
        """Yield what may need a definition with no edge."""
        sought.is_idle = sought.counts_imports = True
        for reason in reasons_for(self._reader, sought):
            owner = reason.through if reason.cause == BY_LANGUAGE else None
            yield _key(owner) if owner else _PROJECT
        spellings, unopened = unresolved_spellings(self._reader, sought)
        if unopened:
            yield _PROJECT
        yield from (self._user(each.place.path, each.place.key) for each in spellings)

    def _add(self, key: Key, users: Iterable[Key]) -> None:
        for user in users:
            self._needs[user].add(key)
            if user in self.by_project:
                self._mark(self.by_project, key)
                return

    def _mark(self, marked: set[Key], start: Key) -> None:
        waiting = [start]
        while waiting:
            if (key := waiting.pop()) not in marked:
                marked.add(key)
                waiting += self._needs.get(key, ())


def _inline_tests(reader: GraphReader, places: list[Place]) -> set[Key]:
    """Return the tests that share a file with their code, and what is in a module named `tests`."""
    flags = reader.catalog.files.flags_of((each.path, each.key) for each in places)
    return {
        _key(each) for each in flags if flags[each] & code.TEST or each.key.startswith("tests.")
    }


def _key(place: Place) -> Key:
    return place.path, symbol_of(place.key)
