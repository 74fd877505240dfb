"""Inheritance: the order of a class's ancestors, and which of them declares a member."""

from functools import partial
from typing import NamedTuple

from codemem.indexer.inference import ir, values
from codemem.indexer.inference.engine import Engine, declared, declared_set, learned
from codemem.indexer.inference.linearising import linearised
from codemem.indexer.inference.memo import owner_for_name, query, query_or
from codemem.indexer.inference.values import Location, Value, Values, union
from codemem.schema.code import PROPERTY, symbol_of

Class = Location


class MemberNames(NamedTuple):
    """What one class declares, in order. The dictionaries serve as sets."""

    bound: dict[str, None]  # In its body.
    fields: dict[str, None]
    properties: dict[str, None]


class Declaration(NamedTuple):
    """What a class has under one name."""

    bound: Values  # By its body, or an ancestor's.
    fields: Values


_NO_NAMES = MemberNames({}, {}, {})
_Layer = tuple[tuple[Class, MemberNames], ...]  # The parts of one class.


@query
def bases(engine: Engine, path: str, key: str) -> tuple[Values, ...]:
    """Return the values of each base that the class lists."""
    unit = engine.unit(path)
    scope = unit.scopes.get(key)
    return tuple([engine.evaluate(unit, base) for base in scope.bases]) if scope else ()


def parents(engine: Engine, child: Class) -> list[Class]:
    found = [v.place for group in bases(engine, *child) for v in group if v.kind == values.CLASS]
    return [parent for parent in dict.fromkeys(found) if parent != child]


@query
def lineage(engine: Engine, path: str, key: str) -> tuple[Class, ...]:
    """Return the class and its ancestors in the project, in the order that members are sought."""
    # It is one query, since a query for each level would use up the budget.
    return tuple(linearised((path, key), partial(parents, engine), {}))


@query
def outside_bases(engine: Engine, path: str, key: str) -> Values:
    """Return the ancestors that are not the project's, and may have members that we cannot see."""
    groups = [group for entry in lineage(engine, path, key) for group in bases(engine, *entry)]
    outside = [v for group in groups for v in group or values.OUTSIDE if v.kind != values.CLASS]
    return union([(base,) for base in outside if engine.rules.adds_members(base)])


@query_or(_NO_NAMES)
def member_names(engine: Engine, path: str, key: str) -> MemberNames:
    scopes = engine.unit(path).scopes
    if key not in scopes:
        return _NO_NAMES
    names, fields = scopes[key].names, scopes[key].fields
    inner = [scopes.get(f"{symbol_of(key)}.{name}") for name in names]
    if ir.is_nameless(key):
        inner += engine.unit(path).defined_in(key).values()
    properties = [scope.name for scope in inner if scope and scope.flags & PROPERTY]
    return MemberNames(dict.fromkeys(names), dict.fromkeys(fields), dict.fromkeys(properties))


@query
def _layers(engine: Engine, path: str, key: str) -> tuple[_Layer, ...]:
    """Return, for each class of the lineage, its parts with the names that they declare."""
    layers = []
    for entry in lineage(engine, path, key):
        named = [(part, member_names(engine, *part)) for part in all_parts(engine, entry)]
        layers.append(tuple([(part, names) for part, names in named if names is not _NO_NAMES]))
    return tuple(layers)


@query
def property_names(engine: Engine, path: str, key: str) -> tuple[str, ...]:
    layers = _layers(engine, path, key)
    return tuple(sorted({name for layer in layers for _, own in layer for name in own.properties}))


@query_or(False)
def has_subclasses(engine: Engine, path: str, key: str) -> bool:
    return bool(learned(engine, "lineages", path, key))


@query
def own_member(engine: Engine, path: str, key: str, name: str, is_field: bool) -> Values:
    unit = engine.unit(path)
    scope = unit.scopes.get(key)
    index = (scope.fields if is_field else scope.names).get(name) if scope else None
    return engine.evaluate(unit, index) if index else ()


def all_parts(engine: Engine, part: Class) -> tuple[Class, ...]:
    return (part, *_further_parts(engine, *part)) if engine.rules.partial else (part,)


@query
def _further_parts(engine: Engine, path: str, key: str) -> tuple[Class, ...]:
    unit = engine.unit(path)
    return tuple(engine.rules.further_parts(engine, unit, key)) if key in unit.scopes else ()


@query
def owners(engine: Engine, path: str, key: str) -> tuple[Class, ...]:
    """Return the class of a method that is declared away from it."""
    unit = engine.unit(path)
    found = engine.evaluate(unit, unit.scopes[key].owner) if key in unit.scopes else ()
    return tuple([value.place for value in found if value.kind == values.CLASS])


@query_or({})
def _attached(engine: Engine, _: str, name: str) -> dict[str, dict[str, list[Location]]]:
    """Return the methods of a name that are declared away from their class, by its path and key."""
    found: dict[str, dict[str, list[Location]]] = {}
    for method in declared(engine, "attached", name):
        for path, key in owners(engine, *method):
            found.setdefault(path, {}).setdefault(key, []).append(method)
    return found


@query_or(frozenset())
def _suppliers(engine: Engine, _: str, name: str) -> frozenset[Class]:
    attached = _attached(engine, owner_for_name(name), name)
    classes = [(path, key) for path, keys in attached.items() for key in keys]
    return declared_set(engine, "member", name).union(classes)


@query_or(None)
def declaration(engine: Engine, path: str, key: str, name: str, skip: int) -> Declaration | None:
    """Return what a class declares or inherits under a name.

    The first `skip` classes of the lineage are left out. The answer is None if there is no such
    member, which differs from a member whose value is unknown.
    """
    bound: list[Values] = []
    fields: list[Values] = []
    attached = (
        _attached(engine, owner_for_name(name), name) if engine.rules.detached_methods else {}
    )
    for layer in _layers(engine, path, key)[skip:]:
        wanted = not bound or engine.rules.overloads
        for part, names in layer:
            if wanted and name in names.bound:
                bound.append(own_member(engine, *part, name, False))
            if name in names.fields:
                fields.append(own_member(engine, *part, name, True))
        if attached and wanted and layer:
            (owner_path, owner_key), _ = layer[0]
            methods = attached.get(owner_path, {}).get(owner_key, ())
            bound += [(Value(values.FUNCTION, *method),) for method in methods]
    return Declaration(union(bound), union(fields)) if bound or fields else None


@query
def specialisers(engine: Engine, path: str, key: str, name: str, after: bool) -> tuple[Class, ...]:
    """Return the classes that supply a member to some subclass, other than its own ancestors.

    With `after`, only those that follow the class in a subclass's lineage, as `super` finds them.
    """
    lineages = learned(engine, "lineages", path, key)
    if not lineages:
        return ()
    if engine.rules.detached_methods:
        suppliers = _suppliers(engine, owner_for_name(name), name)
    else:
        suppliers = declared_set(engine, "member", name)
    inherited = set(lineage(engine, path, key))
    if suppliers <= inherited:
        return ()
    found = set()
    for line in lineages:
        for entry in line[line.index((path, key)) + 1 :] if after else line:
            if entry in suppliers:
                found.add(entry)
                break
    return tuple(sorted(found - inherited))
