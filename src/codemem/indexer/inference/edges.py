"""Writes the edges that start in one file."""

from collections.abc import Iterator

from codemem.indexer.inference import values
from codemem.indexer.inference.classes import Class, bases, lineage, member_names, owners
from codemem.indexer.inference.dispatch import functions
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.functions import flags_of, header
from codemem.indexer.inference.uses import GUESS, Uses
from codemem.schema import code
from codemem.schema.code import Edge, ResolvedFile


def resolve_file(engine: Engine, unit: Unit) -> ResolvedFile:
    rules = engine.rules
    edges = [
        *_imports(engine, unit),
        *_hierarchy(engine, unit),
        *Uses(engine, unit).edges(),
        *rules.further_edges(engine, unit),
    ]
    if doubtful := rules.passed_over(engine, unit):
        edges = [_guessed(edge) if edge.path in doubtful else edge for edge in edges]
    nodes: list[code.Node] = []
    for framework in engine.frameworks:
        edges += framework.edges(engine, unit)
        nodes += framework.nodes(engine, unit)
    flags = dict(_abstract_classes(engine, unit))
    names = rules.module_name(unit), rules.prefix(unit)
    return ResolvedFile(*names, sorted(set(edges)), flags, sorted(set(nodes)))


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
