"""What leads to some code: the lines that use it, the ways from routes and pieces, and tests."""

from collections.abc import Collection, Iterator
from itertools import chain, zip_longest

from codemem.graph.reach import steps_back, walk
from codemem.graph.reader import GraphReader, Step
from codemem.schema.code import CALLS, IMPORTS, ROUTE, UNSURE_CALLS
from codemem.schema.explanations import Way
from codemem.schema.memory import Place

_DEEPEST, _MOST_REACHED = 6, 600


class Links:
    """Each of `groups` is one subject, with all that is defined in it."""

    def __init__(self, reader: GraphReader, groups: list[list[Place]]) -> None:
        self._reader, self._groups = reader, groups
        self._reaches = [
            walk(reader, group, _DEEPEST, _MOST_REACHED, most_examined=0) for group in groups
        ]
        self.are_whole = all(reach.is_whole for reach in self._reaches)

    def uses(self) -> list[tuple[Step, int]]:
        """Return each using line, the subjects taking turns. A test case is only named."""
        turns = zip_longest(*map(self._uses_of, self._groups))
        by_line: dict[tuple[str, int], tuple[Step, int]] = {}
        for step, line in filter(None, chain.from_iterable(turns)):
            by_line.setdefault((step.place.path, line), (step, line))
        return sorted(by_line.values(), key=lambda use: use[0].in_tests)

    def _uses_of(self, group: list[Place]) -> list[tuple[Step, int]]:
        inside = set(group)
        steps = steps_back(self._reader, group, is_first=True)
        outer = [s for s in steps if s.place not in inside and s.place.kind != ROUTE]
        outer = [step for step in outer if not step.is_test_case]
        outer.sort(key=lambda s: (s.in_tests, s.edge == IMPORTS, s.relation in UNSURE_CALLS))
        return [(step, line) for step in outer for line in step.lines or [step.place.line] if line]

    def tests(self) -> list[Place]:
        """Return the nearest first."""
        steps = (found for reach in self._reaches for found in reach.steps if found[0].is_test_case)
        return list(dict.fromkeys(step.place for step, _ in sorted(steps, key=lambda s: s[1])))

    def ways(self, pieces: Collection[Place]) -> list[Way]:
        """Return the ways in from routes and from other pieces, and then the calls of pieces."""
        subjects = [group[0] for group in self._groups]
        calls = self._reader.steps(subjects, [CALLS], backward=False)
        found = dict(self._ways_in(pieces))
        for call in (call for call in calls if call.place in pieces):
            found[call.origin, call.place] = call.relation in UNSURE_CALLS
        starts: dict[tuple[tuple[Place, ...], bool], list[str]] = {}
        for way, is_unsure in found.items():
            if not any(_is_inside(way, other) for other in found):
                starts.setdefault((way[1:], is_unsure), []).append(way[0].name)
        return [
            Way(starts=names, through=[place.name for place in through], is_unsure=is_unsure)
            for (through, is_unsure), names in starts.items()
        ]

    def _ways_in(self, pieces: Collection[Place]) -> Iterator[tuple[tuple[Place, ...], bool]]:
        for reach in self._reaches:
            arrivals = {step.place: step for step, _ in reach.steps if not step.in_tests}
            for start in (place for place in arrivals if place.kind == ROUTE or place in pieces):
                steps = [arrivals[start]]
                while steps[-1].origin in arrivals:
                    steps.append(arrivals[steps[-1].origin])
                # What leads to a route that leads here is a step too far.
                if not any(step.origin.kind == ROUTE for step in steps):
                    is_unsure = any(step.relation in UNSURE_CALLS for step in steps)
                    yield (start, *(step.origin for step in steps)), is_unsure


def _is_inside(way: tuple[Place, ...], other: tuple[Place, ...]) -> bool:
    extra = len(other) - len(way)
    return extra > 0 and any(other[at : at + len(way)] == way for at in range(extra + 1))
