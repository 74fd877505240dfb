"""Walks from changed code to everything that may run it, or depend on it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codemem.code.source_file import innermost
from codemem.graph.reader import GraphReader, Step
from codemem.schema import code
from codemem.schema.memory import FILE, Place
from codemem.text.use_verbs import HOLDS, MEASURED, MEASURED_BEFORE

_EDGES = (code.CALLS, code.INHERITS, code.REFERENCES, code.USES)
# What overrides, imports or only names something is affected by it, and not by what it depends on.
_FIRST_STEP_ONLY = (code.IMPORTS, code.OVERRIDES)
_MOST_CALLS_BY_NAME = 20
_ANYBODYS_METHOD = r"get|set|add|pop|post|put|read|write|update|__\w+__"
_ONLY_NAMING = ("type_annotation", "annotation", code.LINK)


class Reach(NamedTuple):
    steps: list[tuple[Step, int]]  # How each place is first reached, and from how far.
    is_whole: bool
    unused: list[Place]  # What was changed or reached, and is not used by anything that we see.


def walk(
    reader: GraphReader, starts: list[Place], depth: int, most: int, first: Sequence[Step] = ()
) -> Reach:
    """`first` are steps to take from the start, besides those along edges."""
    seen, frontier = set(starts), starts
    reached: list[tuple[Step, int]] = []
    unused: list[Place] = []
    for distance in range(1, depth + 1):
        steps = _steps(reader, frontier, is_first=distance == 1)
        used = {step.origin for step in steps if step.edge != code.OVERRIDES}
        idle = [place for place in frontier if place not in used]
        unused += idle
        steps += (likely := [*_calls_of_overridden(reader, idle), *_calls_by_name(reader, idle)])
        used.update(step.origin for step in likely)
        steps += (step for place in frontier for step in _holder(reader, place, place in used))
        steps += first if distance == 1 else ()
        frontier = []
        for step in steps:
            if step.place not in seen:
                seen.add(step.place)
                reached.append((step, distance))
                frontier.append(step.place)
        if not frontier or len(reached) > most:
            break
    reached += [(step, 1) for step in _measured_tests(reader, starts) if step.place not in seen]
    return Reach(reached, not frontier, unused)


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


def _steps(reader: GraphReader, frontier: list[Place], *, is_first: bool) -> list[Step]:
    if is_first:
        return reader.steps(frontier, (*_EDGES, *_FIRST_STEP_ONLY), backward=True)
    steps = reader.steps(frontier, _EDGES, backward=True)
    return [step for step in steps if step.relation not in _ONLY_NAMING]


def _calls_by_name(reader: GraphReader, places: list[Place]) -> Iterator[Step]:
    """For a method that nothing is seen to call, the few calls that bear its name are likely."""
    for method in (place for place in places if place.kind == code.FUNCTION and "." in place.key):
        is_telling = not re.fullmatch(_ANYBODYS_METHOD, method.name.rpartition(".")[2])
        calls = (
            reader.unresolved_calls(method) if is_telling and not reader.is_in_tests(method) else []
        )
        for path, line in calls if len(calls) <= _MOST_CALLS_BY_NAME else ():
            caller = innermost(reader.view.code.outline(path), line)
            steps = reader.step_to(method, Place(path, caller.key if caller else ""), code.CALLS)
            yield from (step._replace(relation="guess") for step in steps)


def _calls_of_overridden(reader: GraphReader, methods: list[Place]) -> Iterator[Step]:
    """Where very many override a method, calls lead only to the one that they override."""
    for override in reader.steps(methods, [code.OVERRIDES], backward=False):
        for call in reader.steps([override.place], [code.CALLS], backward=True):
            is_on_self = call.place.name.startswith(override.place.name.rpartition(".")[0] + ".")
            if call.relation != "exact" or is_on_self:  # Another exact one is through `super`.
                yield call._replace(origin=override.origin, relation="dispatch")


def _holder(reader: GraphReader, place: Place, is_used: bool) -> Iterator[Step]:
    """A nested function runs as part of the one around it. A framework runs a class as a whole."""
    owner_key, _, name = place.name.rpartition(".")
    is_member = owner_key and place.kind not in (FILE, code.ROUTE)
    owner = reader.catalog.files.definition(place.path, owner_key) if is_member else None
    if owner is None:
        return
    may_be_hook = place.kind == code.FUNCTION and not (is_used or name.startswith("_"))
    is_declared = place.kind == code.FIELD and bool(reader.handed(owner, understood=True))
    if (
        owner.kind == code.FUNCTION
        or name == "__call__"
        or is_declared
        or (may_be_hook and _is_given_away(reader, owner))
    ):
        yield from reader.step_to(place, owner, HOLDS)


def _is_given_away(reader: GraphReader, owner: Place) -> bool:
    uses = reader.steps([owner], [code.USES], backward=True)
    return bool(reader.handed(owner)) or any(step.relation == "registered" for step in uses)
