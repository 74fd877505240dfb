"""The shortest ways by which one piece of code gets to another."""

from collections import defaultdict

from codemem.graph.reach import steps_back
from codemem.graph.reader import GraphReader, Step
from codemem.graph.unseen.doubts import Doubts, Examiner, unsure_steps
from codemem.graph.unseen.telling import tell
from codemem.schema.answers import Branch, Calls, Code
from codemem.schema.code import FUNCTION
from codemem.schema.memory import Place

_MOST_EXAMINED = 300


def shortest_ways(
    reader: GraphReader, targets: list[Place], origins: list[Place], limit: int
) -> Calls:
    """Return the callers that lie on them. Unsure steps are taken only if edges give no way."""
    is_function = targets[0].kind == FUNCTION
    starts = targets if is_function else _everything_in(reader, targets)
    goals = set(_everything_in(reader, origins))
    examiner = Examiner(reader, _MOST_EXAMINED)
    arrivals = _search(reader, starts, goals, None)
    if goals.isdisjoint(arrivals):
        arrivals = _search(reader, starts, goals, examiner)
    doubts = examiner.doubts if goals.isdisjoint(arrivals) else Doubts()
    target = Code(**reader.describe(targets[0]))
    tree, omitted = _as_tree(reader, starts, _on_the_way(arrivals, goals), limit)
    told = tell(reader, doubts, limit)._asdict()
    return Calls(target=target, calls=tree, omitted=omitted, **told, memories=reader.met())


def _everything_in(reader: GraphReader, places: list[Place]) -> list[Place]:
    return [inner for place in places for inner in reader.within(place) or [Place(place.path)]]


def _search(
    reader: GraphReader, starts: list[Place], goals: set[Place], examiner: Examiner | None
) -> dict[Place, list[Step]]:
    """Return, for each place up to the nearest goal, the steps that reach it soonest."""
    arrivals: dict[Place, list[Step]] = {}
    frontier, hidden = starts, set(starts) - goals
    while frontier and goals.isdisjoint(arrivals):
        examined = examiner.examine(frontier) if examiner else []
        unsure = [step for place in examined for step in unsure_steps(reader, place)]
        level = defaultdict(list)
        for step in (*steps_back(reader, frontier), *unsure):
            if step.place not in arrivals and step.place not in hidden:
                level[step.place].append(step)
        arrivals |= level
        frontier = list(level)
    return arrivals


def _on_the_way(arrivals: dict[Place, list[Step]], goals: set[Place]) -> dict[Place, list[Step]]:
    """Return the steps that lead on to a goal, by where they start."""
    onward = defaultdict(list)
    wanted = goals & arrivals.keys()
    for place in reversed(arrivals):
        for step in arrivals[place] if place in wanted else ():
            onward[step.origin].append(step)
            wanted.add(step.origin)
    return onward


def _as_tree(
    reader: GraphReader, starts: list[Place], onward: dict[Place, list[Step]], limit: int
) -> tuple[list[Branch], int]:
    """Go depth first, so that a limit leaves whole ways."""
    tree: list[Branch] = []
    waiting = [(step, tree) for start in starts for step in onward.pop(start, ())]
    shown = 0
    while waiting and shown < limit:
        step, siblings = waiting.pop()
        fields = reader.describe(step.place)
        branch = Branch(**fields, relation=step.relation, lines=step.lines, is_test=step.in_tests)
        siblings.append(branch)
        shown += 1
        waiting += ((further, branch.children) for further in onward.pop(step.place, ()))
    return tree, len(waiting) + sum(map(len, onward.values()))
