"""Callers, callees and hierarchies: walks along one kind of edge, as trees."""

from collections.abc import Iterable, Iterator

from codemem.graph.reader import GraphReader, Step
from codemem.graph.unseen.doubts import doubts_about
from codemem.graph.unseen.partly_read import partly_read, partly_read_with
from codemem.graph.unseen.telling import tell
from codemem.schema import code
from codemem.schema.answers import Branch, Calls, Code, Hierarchy
from codemem.schema.errors import CodememError
from codemem.schema.memory import FILE, Place

_DEEPEST_HIERARCHY = 50
_MOST_EXAMINED = 200
_DATA = (code.CONSTANT, code.TYPE_ALIAS, code.FIELD)


def calls(
    reader: GraphReader, targets: list[Place], depth: int, limit: int, *, backward: bool
) -> Calls:
    """A class, file or folder stands for everything in it."""
    inside = [place for target in targets for place in reader.within(target)]
    if not inside:
        raise CodememError(
            f"{targets[0].name} is a {targets[0].kind.replace('_', ' ')}, which has no calls. "
            f"`codemem impact {targets[0].target}` shows what depends on its file."
        )
    target = Code(**reader.describe(targets[0]))
    is_function = targets[0].kind == code.FUNCTION
    # What a nested function calls is done by the function around it, but nobody else calls it.
    starts = targets if is_function and backward else inside
    edges = [code.CALLS, code.USES]
    if backward and targets[0].kind == code.CLASS:
        edges.append(code.REFERENCES)
    tree, omitted = grow(reader, starts, edges, depth, limit, backward, leaving=not is_function)
    if not backward:
        unseen = partly_read(reader, dict.fromkeys(place.path for place in inside))
        return Calls(
            target=target, calls=tree, omitted=omitted, blind_spots=unseen, memories=reader.met()
        )
    doubts = doubts_about(reader, [*starts, *_grown(reader, tree, depth)], _MOST_EXAMINED)
    if not is_function:
        own = set(inside)
        doubts.spellings = [each for each in doubts.spellings if each.place not in own]
    told = tell(reader, doubts, limit)._asdict()
    return Calls(target=target, calls=tree, omitted=omitted, **told, memories=reader.met())


def _grown(reader: GraphReader, branches: list[Branch], depth: int) -> Iterator[Place]:
    """Yield the places whose own branches a tree shows."""
    for branch in branches if depth > 1 else ():
        defined = reader.catalog.files.defined_in(branch.path)
        yield from (
            each for each in defined if (each.name, each.line) == (branch.symbol, branch.line)
        )
        yield from _grown(reader, branch.children, depth - 1)


def _worth_showing(steps: list[Step], *, backward: bool) -> list[Step]:
    """Calls come first. Among callees, the data that is read would bury them."""
    told = {
        (step.origin, step.place.path, n)
        for step in steps
        if step.edge == code.USES
        for n in step.lines
    }
    kept = [
        step
        for step in steps
        if (backward or step.place.kind not in _DATA)
        # A call outside any function is told better by the class or constant that makes it.
        and not (
            step.edge == code.CALLS
            and step.place.kind == FILE
            and step.lines
            and all((step.origin, step.place.path, line) in told for line in step.lines)
        )
    ]
    return sorted(kept, key=lambda step: (step.in_tests, step.edge == code.USES))


def hierarchy(reader: GraphReader, targets: list[Place], limit: int) -> Hierarchy:
    if targets[0].kind not in (code.CLASS, code.FUNCTION):
        raise CodememError(
            f"{targets[0].name} is a {targets[0].kind.replace('_', ' ')}. Name a class or a method."
        )
    target = Code(**reader.describe(targets[0]))
    edges = [code.INHERITS, code.OVERRIDES]
    up, above = grow(reader, targets, edges, _DEEPEST_HIERARCHY, limit, backward=False)
    down, below = grow(reader, targets, edges, _DEEPEST_HIERARCHY, limit, backward=True)
    family = [targets[0], *_grown(reader, down, _DEEPEST_HIERARCHY)]
    unseen = partly_read_with(reader, {place.name.rpartition(".")[2] for place in family})
    return Hierarchy(
        target=target,
        up=up,
        down=down,
        omitted=above + below,
        blind_spots=unseen,
        memories=reader.met(),
    )


def grow(
    reader: GraphReader,
    starts: Iterable[Place],
    edges: list[str],
    depth: int,
    limit: int,
    backward: bool,
    *,
    leaving: bool = False,
) -> tuple[list[Branch], int]:
    """Walk breadth first, so that a limit drops what is farthest. Return the tree and the rest.

    With `leaving`, edges that stay among the starts are left out.
    """
    tree: list[Branch] = []
    children: dict[Place, list[Branch]] = dict.fromkeys(starts, tree)
    hidden = set(children) if leaving else set()
    frontier = list(children)
    shown = omitted = 0
    for _ in range(depth):
        steps = _worth_showing(reader.steps(frontier, edges, backward=backward), backward=backward)
        frontier = []
        placed: dict[tuple[int, Place], Branch | None] = {}
        for step in steps:
            siblings = children[step.origin]
            position = (id(siblings), step.place)
            if step.place in hidden:
                continue
            if position in placed:
                # Only lines in one file can be merged: the callers', when walking back.
                if (twin := placed[position]) and backward:
                    twin.lines[:] = sorted({*twin.lines, *step.lines})
                continue
            if shown == limit:
                omitted += 1
                placed[position] = None
                continue
            shown += 1
            placed[position] = branch = Branch(
                **reader.describe(step.place),
                relation=step.relation,
                lines=step.lines,
                is_test=step.in_tests,
            )
            siblings.append(branch)
            if step.place not in children:
                children[step.place] = branch.children
                frontier.append(step.place)
        if omitted or not frontier:
            break
    return tree, omitted
