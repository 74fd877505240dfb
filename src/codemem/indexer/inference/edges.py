"""Writes the edges that start in one file."""

from collections.abc import Iterable, Iterator
from itertools import groupby, product
from typing import TypeVar

from codemem.indexer.inference import values
from codemem.indexer.inference.classes import Class, bases, lineage, member_names, owners
from codemem.indexer.inference.dispatch import functions
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.functions import flags_of, header
from codemem.indexer.inference.handed import handed
from codemem.indexer.inference.other_uses import OtherUses
from codemem.indexer.inference.uses import GUESS, Uses
from codemem.schema import code
from codemem.schema.code import Edge, Node, Request, ResolvedFile

Added = TypeVar("Added")


def resolve_file(engine: Engine, unit: Unit) -> ResolvedFile:
    rules = engine.rules
    uses = Uses(engine, unit)
    edges = [
        *_imports(engine, unit),
        *_hierarchy(engine, unit),
        *uses.edges(),
        *rules.further_edges(engine, unit),
    ]
    if doubtful := rules.passed_over(engine, unit):
        edges = [_guessed(edge) if edge.path in doubtful else edge for edge in edges]
    added = engine.frameworks.additions(engine, unit)
    known = _of(Edge, added)
    nodes = sorted({each.key: each for each in sorted(_of(Node, added))[::-1]}.values())
    others = list(OtherUses(engine, unit, uses, edges).edges())
    known += _within_routes(engine, unit, _of(Node, added), [*edges, *others], known)
    return ResolvedFile(
        rules.module_name(unit),
        rules.prefix(unit),
        sorted({*edges, *_merged(known), *_unexplained(others, known)}),
        flags=dict(_abstract_classes(engine, unit)),
        nodes=nodes,
        outside=uses.outside.lines(),
        handed=sorted(set(handed(engine, unit))),
        requests=sorted(_of(Request, added)),
        calls=(sum(map(len, unit.code.calls.values())), uses.unknown_calls),
    )


def _of(kind: type[Added], added: Iterable[object]) -> list[Added]:
    return [each for each in added if isinstance(each, kind)]


def _within_routes(
    engine: Engine, unit: Unit, routes: list[Node], edges: list[Edge], known: list[Edge]
) -> list[Edge]:
    """Where a handler is written in place, what its lines call and use is the route's.

    The router, and what another route on the line names, are there too and handle nothing.
    """
    if not (routes := [route for route in routes if route.has_code]):
        return []
    middleware = {edge[1:4] for edge in known if edge.label == "middleware"}
    named = {(*edge[1:4], *edge.lines) for edge in known if edge.label == "handler"}
    named_on_line = {each[1:] for each in named}
    routers = _router_names(engine, unit)
    found = []
    for route, edge in product(routes, edges):
        lines = tuple([line for line in edge.lines if route.line <= line <= route.last_line])
        if lines and edge.kind in (code.CALLS, code.USES) and edge.label != GUESS:
            use = (edge.path, edge.target, route.line)
            is_anothers = use in named_on_line and (route.key, *use) not in named
            is_router = edge.label == "read" and edge.target.rpartition(".")[2] in routers
            is_beside = (is_anothers or is_router) and lines == (route.line,)
            label = code.SAME_LINE if is_beside else "handler"
            found.append(Edge(code.USES, route.key, edge.path, edge.target, label, lines))
    return [edge for edge in found if edge[1:4] not in middleware]


def _router_names(engine: Engine, unit: Unit) -> set[str]:
    return {
        unit.written_name(index)
        for index in unit.code.reads
        if any(value.kind == values.HANDLE for value in engine.evaluate(unit, index))
    }


def _merged(edges: list[Edge]) -> Iterator[Edge]:
    """Give each pair of ends one edge for a label, with all of its lines."""
    for bare, alike in groupby(sorted(edges), lambda edge: edge._replace(lines=())):
        yield bare._replace(lines=tuple(sorted({line for edge in alike for line in edge.lines})))


def _unexplained(others: list[Edge], known: list[Edge]) -> Iterator[Edge]:
    """A function that a framework knows as a handler is not also said to be passed."""
    explained = {(edge.path, edge.target, line) for edge in known for line in edge.lines}
    same_ends = {edge[1:4] for edge in known}
    for edge in others:
        is_named_there = not edge.source and (edge.path, edge.target, edge.lines[0]) in explained
        if not (is_named_there or edge[1:4] in same_ends):
            yield edge


def _guessed(edge: Edge) -> Edge:
    return edge._replace(label=GUESS) if edge.kind == code.CALLS else edge


def _imports(engine: Engine, unit: Unit) -> Iterator[Edge]:
    found: dict[tuple[str, str], dict[str, None]] = {}
    for statement in unit.code.imports:
        for path, names in engine.rules.import_targets(engine, unit, statement):
            if path != unit.path:
                found.setdefault((path, statement.label), {}).update(dict.fromkeys(names))
    for (path, label), symbols in found.items():
        yield Edge(code.IMPORTS, "", path, "", label, names=tuple(symbols))


def _hierarchy(engine: Engine, unit: Unit) -> Iterator[Edge]:
    path = unit.path
    for key, scope in unit.scopes.items():
        if scope.kind == code.CLASS:
            for order, group in enumerate(bases(engine, path, key)):
                for base in group:
                    if base.kind == values.CLASS and base.place != (path, key):
                        yield Edge(code.INHERITS, key, base.path, base.key, order=order)
        elif scope.owner:
            for owner in owners(engine, path, key):
                yield Edge(code.METHOD_OF, key, *owner)
                yield from _overrides(engine, unit, key, owner)
        elif unit.scopes[scope.parent].bases:
            yield from _overrides(engine, unit, key, (path, scope.parent))


def _overrides(engine: Engine, unit: Unit, key: str, owner: Class) -> Iterator[Edge]:
    """Link a method to the nearest one of its name along each of its class's bases."""
    scope, method = unit.scopes[key], (unit.path, key)
    if scope.flags & code.CONSTRUCTOR and engine.rules.overloads:
        return
    for base in (base for group in bases(engine, *owner) for base in group):
        if base.kind == values.CLASS:
            inherited = functions(engine, base.path, base.key, scope.name, 0)
            fitting = [f for f in inherited if engine.rules.can_override(engine, method, f.place)]
            if fitting and (nearest := fitting[0].place) != method:
                yield Edge(code.OVERRIDES, key, *nearest)


def _abstract_classes(engine: Engine, unit: Unit) -> Iterator[tuple[str, int]]:
    """Find the classes that inherit an abstract method and leave it abstract."""
    for key, scope in unit.scopes.items():
        if scope.bases and not scope.flags & code.ABSTRACT and not engine.rules.overloads:
            names = [
                name
                for ancestor in lineage(engine, unit.path, key)[1:]
                if header(engine, *ancestor).flags & code.ABSTRACT
                for name in member_names(engine, *ancestor).bound
            ]
            found = [f for name in names for f in functions(engine, unit.path, key, name, 0)]
            if any(flags_of(engine, function) & code.ABSTRACT for function in found):
                yield key, code.ABSTRACT
