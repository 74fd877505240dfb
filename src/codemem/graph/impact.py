"""What a change can affect, which tests reach it, and what to read first."""

from collections.abc import Iterator

from codemem.graph.choice.choosing import choose_tests
from codemem.graph.leftovers import Leftovers
from codemem.graph.reach import walk
from codemem.graph.reader import GraphReader, Step
from codemem.graph.stale_docs import stale_docs
from codemem.graph.unseen.telling import tell
from codemem.schema.answers import Affected, Code, Covered, Impact
from codemem.schema.graph import TABLE_OF
from codemem.schema.memory import Place
from codemem.text.display import first_few
from codemem.text.use_verbs import verb_of

# Past this many, a hub reaches nearly everything, and one more step says nothing new.
_MOST_REACHED = 5_000
_MOST_EXAMINED = 300


def impact(
    reader: GraphReader, changed: list[Place], left: Leftovers, depth: int, limit: int
) -> Impact:
    """`changed` is taken as it is: a class in it does not bring its methods."""
    listed = dict.fromkeys([*(each.place for each in reader.view.changes), *changed])
    described = [Code(**reader.describe(place)) for place in listed]
    described += (Code(**reader.describe(Place(path))) for path in reader.view.changed_outside)
    for place in listed:
        for holder in holders(place):
            reader.describe(holder)
    starts = [_in_graph(place) for place in changed]
    reach = walk(reader, starts, depth, _MOST_REACHED, left.steps, most_examined=_MOST_EXAMINED)
    coverage = reader.view.coverage({place.path for place in changed})
    told = tell(reader, reach.doubts, limit)
    unseen = [*left.sentences, *told.blind_spots] if listed else []
    choice = choose_tests(reader, changed, left)
    if choice.untraceable:
        unseen.append(f"No edge says all that depends on {first_few(choice.untraceable, 5)}.")
    met = {place.path for place in listed} | {step.place.path for step, _ in reach.steps}
    unshown = [path for path in choice.tests if path not in met]
    if unshown and reach.is_whole and not unseen:
        unseen.append(f"Tests that may run it with no edge: {first_few(unshown, 3)}.")

    def affected(step: Step, distance: int) -> Affected:
        verb = verb_of(step.edge, step.relation)
        fields = reader.describe(step.place)
        why, is_unsure = f"{verb} {step.origin.name}", step.place in reach.unsure
        return Affected(**fields, distance=distance, why=why, is_unsure=is_unsure)

    chosen, left_out = set(choice.tests), set(choice.left_out)
    others = [(s, far) for s, far in reach.steps if not s.in_tests or s.place.path in left_out]
    tests = [(s, far) for s, far in reach.steps if s.is_test_case and s.place.path in chosen]
    return Impact(
        changed=described,
        affected=[affected(*found) for found in others[:limit]],
        affected_count=len(others),
        tests=[affected(*found) for found in tests[:limit]],
        test_count=len(tests),
        test_files=choice.tests,
        complete=reach.is_whole and not unseen,
        blind_spots=unseen,
        unresolved=told.unresolved,
        unresolved_count=told.unresolved_count,
        coverage=[
            Covered(**reader.describe(place), coverage=found.share, coverage_is_old=found.is_old)
            for place in changed
            if (found := coverage.get((place.path, place.key)))
        ],
        docs=stale_docs(reader),
        memories=reader.met(),
    )


def _in_graph(place: Place) -> Place:
    """What has no node, such as some lines, is stood for by its file."""
    return place if place.kind in TABLE_OF else Place(place.path)


def holders(place: Place) -> Iterator[Place]:
    """Yield the classes, file and folders around a place, whose memories bear on it too."""
    key = place.key
    while key:
        key = key.rpartition(".")[0]
        yield Place(place.path, key)
    folder = place.path.rstrip("/")
    while folder := folder.rpartition("/")[0]:
        yield Place(folder + "/")
