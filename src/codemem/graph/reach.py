"""Walks from changed code to everything that may run it, or depend on it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from codemem.graph.reader import GraphReader, Step
from codemem.graph.unseen.doubts import Doubts, Examiner, unsure_steps
from codemem.schema import code
from codemem.schema.memory import FILE, Place
from codemem.text.use_verbs import HOLDS, MEASURED, MEASURED_BEFORE

_EDGES = (code.CALLS, code.INHERITS, code.REFERENCES, code.USES)
# What overrides, imports or only names something is affected by it, and not by what it depends on.
_FIRST_STEP_ONLY = (code.IMPORTS, code.OVERRIDES)
_ONLY_NAMING = ("type_annotation", "annotation", code.LINK)


class Reach(NamedTuple):
    steps: list[tuple[Step, int]]  # How each place is first reached, and from how far.
    is_whole: bool  # No limit cut it short.
    unsure: set[Place]  # What is reached only by way of a doubt.
    doubts: Doubts  # Of what was changed or reached.


def walk(
    reader: GraphReader,
    starts: list[Place],
    depth: int,
    most: int,
    first: Sequence[Step] = (),
    *,
    most_examined: int | None = None,
) -> Reach:
    """Follow the edges, and then the doubts of the nearest `most_examined` definitions.

    `first` are steps to take from the start, besides those along edges.
    """
    walker = _Walker(reader, starts, depth, most)
    walker.follow_edges(first)
    sure = set(walker.seen)
    doubts = walker.follow_doubts(most if most_examined is None else most_examined)
    reached = [(step, far) for far, steps in sorted(walker.reached.items()) for step in steps]
    measured = _measured_tests(reader, starts)
    reached += [(step, 1) for step in measured if step.place not in walker.seen]
    unsure = walker.seen - sure - {step.place for step in measured}
    return Reach(reached, walker.is_whole, unsure, doubts)


class _Walker:
    def __init__(self, reader: GraphReader, starts: list[Place], depth: int, most: int) -> None:
        self._reader, self._starts, self._depth, self._most = reader, starts, depth, most
        self.seen = set(starts)
        self.reached: dict[int, list[Step]] = defaultdict(list)  # By distance.
        self.is_whole = True

    def follow_edges(self, first: Sequence[Step]) -> None:
        frontier = self._take([*steps_back(self._reader, self._starts, is_first=True), *first], 1)
        distance = 1
        while frontier:
            distance += 1
            frontier = self._take(self._steps_back(frontier, distance), distance)

    def follow_doubts(self, most_examined: int) -> Doubts:
        examiner = Examiner(self._reader, most_examined)
        everything, unsure, distance = self._starts, list[Place](), 0
        while everything:
            distance += 1
            examined = examiner.examine(everything)
            doubted = (step for place in examined for step in unsure_steps(self._reader, place))
            unsure = self._take(chain(self._steps_back(unsure, distance), doubted), distance)
            everything = [step.place for step in self.reached[distance] if not step.is_test_case]
        return examiner.doubts

    def _steps_back(self, frontier: list[Place], distance: int) -> Iterable[Step]:
        """Past a limit, all that matters is whether one step is left out. So they come singly."""
        if not self._is_past_limit(distance):
            return steps_back(self._reader, frontier)
        undecided = frontier if self.is_whole else []
        return (step for place in undecided for step in steps_back(self._reader, [place]))

    def _is_past_limit(self, distance: int) -> bool:
        return distance > self._depth or len(self.seen) - len(self._starts) > self._most

    def _take(self, steps: Iterable[Step], distance: int) -> list[Place]:
        """Keep the steps that lead somewhere new, and return where."""
        is_past_limit = self._is_past_limit(distance)
        new = []
        for step in (step for step in steps if step.place not in self.seen):
            if is_past_limit:
                self.is_whole = False
                break
            self.seen.add(step.place)
            self.reached[distance].append(step)
            new.append(step.place)
        return new


def _measured_tests(reader: GraphReader, functions: list[Place]) -> list[Step]:
    coverage = reader.view.coverage({place.path for place in functions})
    tests = {
        Place(*test): (function, measured.is_old)
        for function in functions
        if (measured := coverage.get((function.path, function.key)))
        for test in measured.tests
    }
    return [
        step._replace(relation=MEASURED_BEFORE if is_old else MEASURED, in_tests=True)
        for test, (function, is_old) in sorted(tests.items())
        for step in reader.step_to(function, test, MEASURED)
    ]


def steps_back(reader: GraphReader, frontier: list[Place], *, is_first: bool = False) -> list[Step]:
    """Return the steps to what runs or reads some places. The first also go to what names them."""
    if is_first:
        steps = reader.steps(frontier, (*_EDGES, *_FIRST_STEP_ONLY), backward=True)
    else:
        steps = reader.steps(frontier, _EDGES, backward=True)
        steps = [step for step in steps if step.relation not in _ONLY_NAMING]
    used = {step.origin for step in steps if step.edge != code.OVERRIDES}
    steps += calls_of_overridden(reader, [place for place in frontier if place not in used])
    return steps + [step for place in frontier for step in _holder(reader, place)]


def calls_of_overridden(reader: GraphReader, methods: list[Place]) -> Iterator[Step]:
    """Where very many override a method, calls lead only to the one that they override."""
    overriding = filter(reader.overrides_something, methods)
    for override in reader.steps(overriding, [code.OVERRIDES], backward=False):
        for call in reader.steps([override.place], [code.CALLS], backward=True):
            is_on_self = call.place.name.startswith(override.place.name.rpartition(".")[0] + ".")
            if call.relation != "exact" or is_on_self:  # Another exact one is through `super`.
                yield call._replace(origin=override.origin, relation="dispatch")


def _holder(reader: GraphReader, place: Place) -> list[Step]:
    """A nested function runs as part of the one around it. A framework reads a class's fields."""
    owner_key, _, name = place.name.rpartition(".")
    is_member = owner_key and place.kind not in (FILE, code.ROUTE)
    owner = reader.definition(place.path, owner_key) if is_member else None
    if owner is None:
        return []
    is_declared = place.kind == code.FIELD and _is_given_away(reader, owner)
    is_part = owner.kind == code.FUNCTION or name == "__call__" or is_declared
    return reader.step_to(place, owner, HOLDS) if is_part else []


def _is_given_away(reader: GraphReader, owner: Place) -> bool:
    classes = [owner, *reader.follow([owner], code.INHERITS, backward=False)]
    has_base = any(reader.outside_bases(each, understood=True) for each in classes)
    return has_base or bool(reader.decorators(owner, own=False))
