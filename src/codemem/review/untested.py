"""Finds the changed functions to which no way leads from a test, however unsure."""

from codemem.code.changes import MOVED
from codemem.graph.reach import steps_back
from codemem.graph.reader import GraphReader
from codemem.graph.unseen.doubts import Examiner, unsure_steps
from codemem.schema import code
from codemem.schema.memory import Place

_MOST_FOLLOWED = 300  # From one function. What so much depends on is taken to be run.
_MOST_EXAMINED = 300


class Untested:
    def __init__(self, reader: GraphReader) -> None:
        self._reader, self._examiner = reader, Examiner(reader, _MOST_EXAMINED)
        self._tested: set[Place] = set()
        self._dead_ends: set[Place] = set()

    def functions(self) -> list[Place]:
        """One that is nested in another of them is left to that."""
        changed = [
            each.place
            for each in self._reader.view.changes
            if each.place.kind == code.FUNCTION and each.can_be_followed and each.change != MOVED
            if not self._reader.is_in_tests(each.place)
        ]
        found = [place for place in changed if self._is_code(place) and not self._is_run(place)]
        keys = {place[:2] for place in found}
        return [each for each in found if (each.path, each.key.rpartition(".")[0]) not in keys]

    def _is_code(self, place: Place) -> bool:
        (flags,) = self._reader.catalog.files.flags_of([place[:2]]).values() or [code.ABSTRACT]
        return not (flags & code.ABSTRACT or self._reader.is_test_case(*place[:2], flags))

    def _is_run(self, place: Place) -> bool:
        measured = self._reader.view.coverage([place.path]).get(place[:2])
        if measured and not measured.is_old:
            return measured.share > 0
        is_run = any(self._leads_to_test(place, by_doubts=each) for each in (False, True))
        if is_run:
            self._tested.add(place)
        return is_run

    def _leads_to_test(self, start: Place, *, by_doubts: bool) -> bool:
        seen, frontier = {start}, [start]
        while frontier:
            steps = steps_back(self._reader, frontier)
            for place in self._examiner.examine(frontier) if by_doubts else ():
                steps += unsure_steps(self._reader, place)
            is_reached = any(step.in_tests or step.place in self._tested for step in steps)
            if is_reached or len(seen) > _MOST_FOLLOWED:
                return True
            frontier = sorted({step.place for step in steps} - seen - self._dead_ends)
            seen.update(frontier)
        if by_doubts:
            self._dead_ends |= seen
        return False
