"""What a change can affect, which tests reach it, and what to read first."""

from collections.abc import Iterator

from codemem.graph.reader import GraphReader, Step
from codemem.schema import code
from codemem.schema.answers import Affected, Code, Impact
from codemem.schema.memory import FILE, Place

# Past this many, a hub reaches nearly everything, and one more step says nothing new.
_MOST_REACHED = 5_000
_VERBS = {
    code.CALLS: "calls",
    code.IMPORTS: "imports",
    code.INHERITS: "inherits from",
    code.OVERRIDES: "overrides",
    code.REFERENCES: "uses",
}


def impact(reader: GraphReader, changed: list[Place], depth: int, limit: int) -> Impact:
    """`changed` is taken as it is: a class in it does not bring its methods."""
    # No edge leads to a constant or a field, and whatever imports its file may use it.
    starts = (
        place if place.kind in (code.FUNCTION, code.CLASS) else Place(place.path)
        for place in changed
    )
    described = [Code(**reader.describe(place)) for place in changed]
    for place in changed:
        for holder in _holders(place):
            reader.describe(holder)
    reached, complete = _walk(reader, list(dict.fromkeys(starts)), depth)

    def affected(step: Step, distance: int) -> Affected:
        verb = "may call" if step.relation in code.UNSURE_CALLS else _VERBS[step.edge]
        fields = reader.describe(step.place)
        return Affected(**fields, distance=distance, why=f"{verb} {step.origin.name}")

    others = [(step, distance) for step, distance in reached if not step.in_tests]
    tests = [(step, distance) for step, distance in reached if step.is_test_case]
    return Impact(
        changed=described,
        affected=[affected(*found) for found in others[:limit]],
        affected_count=len(others),
        tests=[affected(*found) for found in tests[:limit]],
        test_count=len(tests),
        test_files=list(dict.fromkeys(step.place.path for step, _ in reached if step.in_tests)),
        complete=complete,
        memories=reader.met(),
    )


def _walk(
    reader: GraphReader, starts: list[Place], depth: int
) -> tuple[list[tuple[Step, int]], bool]:
    """Return how each dependant is first reached and from how far, and whether that is all."""
    seen = set(starts)
    frontier = starts
    reached: list[tuple[Step, int]] = []
    for distance in range(1, depth + 1):
        # Overriding, naming or importing something is affected by it, not by what it depends on.
        edges = _VERBS if distance == 1 else (code.CALLS, code.INHERITS)
        steps = reader.steps(frontier, edges, backward=True)
        frontier = []
        for step in steps:
            if step.place not in seen:
                seen.add(step.place)
                reached.append((step, distance))
                if step.place.kind != FILE:
                    frontier.append(step.place)
        if not frontier or len(reached) > _MOST_REACHED:
            break
    return reached, not frontier


def _holders(place: Place) -> Iterator[Place]:
    """Yield the classes, file and folders around a place, whose memories bear on it too."""
    key = place.key
    while key:
        key = key.rpartition(".")[0]
        yield Place(place.path, key)
    folder = place.path.rstrip("/")
    while folder := folder.rpartition("/")[0]:
        yield Place(folder + "/")
