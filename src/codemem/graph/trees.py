"""Callers, callees and hierarchies: walks along one kind of edge, as trees."""

import json
from collections.abc import Iterable

from codemem.graph.reader import GraphNode, GraphReader, node_of
from codemem.schema import code
from codemem.schema.answers import Branch, Calls, Code, Hierarchy
from codemem.schema.errors import CodememError
from codemem.schema.memory import Place

_DEEPEST_HIERARCHY = 50


def calls(
    reader: GraphReader, targets: list[Place], depth: int, limit: int, *, backward: bool
) -> Calls:
    """A class, file or folder stands for everything in it."""
    inside = [place for target in targets for place in reader.within(target)]
    if not inside:
        raise CodememError(
            f"{targets[0].name} is a {targets[0].kind.replace('_', ' ')}, which has no calls. "
            f"`codemem impact {targets[0].target}` shows what imports it."
        )
    target = Code(**reader.describe(targets[0]))
    is_function = targets[0].kind == code.FUNCTION
    # What a nested function calls is done by the function around it, but nobody else calls it.
    starts = targets if is_function and backward else inside
    edges = [code.CALLS]
    if backward and targets[0].kind == code.CLASS:
        edges.append(code.REFERENCES)
    tree, omitted = grow(reader, starts, edges, depth, limit, backward, leaving=not is_function)
    return Calls(target=target, calls=tree, omitted=omitted, memories=reader.met())


def hierarchy(reader: GraphReader, targets: list[Place], limit: int) -> Hierarchy:
    if targets[0].kind not in (code.CLASS, code.FUNCTION):
        raise CodememError(
            f"{targets[0].name} is a {targets[0].kind.replace('_', ' ')}. Name a class or a method."
        )
    target = Code(**reader.describe(targets[0]))
    edges = [code.INHERITS, code.OVERRIDES]
    up, above = grow(reader, targets, edges, _DEEPEST_HIERARCHY, limit, backward=False)
    down, below = grow(reader, targets, edges, _DEEPEST_HIERARCHY, limit, backward=True)
    return Hierarchy(target=target, up=up, down=down, omitted=above + below, memories=reader.met())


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
    children: dict[GraphNode, list[Branch]] = {node_of(place): tree for place in starts}
    hidden = set(children) if leaving else set()
    frontier = list(children)
    shown = omitted = 0
    for _ in range(depth):
        parents = {node.id: children[node] for node in frontier}
        steps = reader.steps(frontier, edges, backward=backward)
        frontier = []
        placed: dict[tuple[int, GraphNode], Branch | None] = {}
        for step in steps:
            siblings = parents[step.origin]
            position = (id(siblings), step.node)
            if step.node in hidden:
                continue
            if position in placed:
                # Only lines in one file can be merged: the callers', when walking back.
                if (twin := placed[position]) and backward:
                    twin.lines[:] = sorted({*twin.lines, *json.loads(step.lines)})
                continue
            if shown == limit:
                omitted += 1
                placed[position] = None
                continue
            shown += 1
            placed[position] = branch = Branch(
                **reader.describe(reader.place(step.node, step.path, step.line)),
                relation=step.relation,
                lines=json.loads(step.lines),
                is_test=step.in_tests,
            )
            siblings.append(branch)
            if step.node not in children:
                children[step.node] = branch.children
                frontier.append(step.node)
        if omitted or not frontier:
            break
    return tree, omitted
