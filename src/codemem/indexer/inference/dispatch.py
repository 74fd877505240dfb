"""Targets that are less than certain: overrides, and guesses from a name."""

import re

from codemem.indexer.inference import ir, values
from codemem.indexer.inference.classes import (
    Class,
    declaration,
    has_subclasses,
    lineage,
    owners,
    specialisers,
)
from codemem.indexer.inference.engine import Engine, Unit, declared, learned
from codemem.indexer.inference.functions import flags_of, header, parameters
from codemem.indexer.inference.memo import owner_for_name, query
from codemem.indexer.inference.values import Location, Value, Values
from codemem.schema.code import ABSTRACT

_MOST_OVERRIDES = 48  # Past this, OVERRIDES edges say it better than a call to each would.
_MOST_NAMESAKES = 12


def overrides_reached(engine: Engine, caller: str, method: Value) -> list[Value]:
    """Return the overrides that a call to this method, from the file `caller`, plausibly runs.

    A call on `self` is there to reach them. For an object that is only declared to be of a class,
    most overrides never run: those in tests, those that a test does not know of, those of a
    method that many subclasses refine.
    """
    kind, path, key, _ = method.receiver
    if kind == values.OBJECT or not has_subclasses(engine, path, key):
        return []
    found = _overriding(engine, path, key, method.place)
    if not found or kind == values.THIS:
        return list(found)
    rules = engine.rules
    shipped = [other for other in found if not rules.is_test(other.path)]
    is_hollow = flags_of(engine, method) & (ABSTRACT | ir.PLACEHOLDER)
    is_plausible = is_hollow or len(shipped) <= rules.widest_dispatch
    return shipped if is_plausible and not rules.is_test(caller) else []


@query
def _overriding(engine: Engine, path: str, key: str, method: Location) -> Values:
    described = header(engine, *method)
    if not described.name or described.name in engine.rules.constructors:
        return ()
    if engine.rules.dispatches_abstract_only and not described.flags & ABSTRACT:
        return ()
    suppliers = specialisers(engine, path, key, described.name, False)
    if len(suppliers) > _MOST_OVERRIDES:
        return ()
    found = [f for supplier in suppliers for f in functions(engine, *supplier, described.name, 0)]
    return tuple(
        [other for other in found if engine.rules.can_override(engine, method, other.place)]
    )


def next_in_subclasses(engine: Engine, parent: Value, name: str) -> list[Value]:
    """Return what `super` reaches from a mixin, whose own ancestors lack the method."""
    suppliers = specialisers(engine, parent.path, parent.key, name, True)
    if len(suppliers) > engine.rules.widest_dispatch:
        return []
    return [f for supplier in suppliers for f in functions(engine, *supplier, name, 0)]


def functions(engine: Engine, path: str, key: str, name: str, skip: int) -> list[Value]:
    """Return the functions that a class has or inherits under a name."""
    found = declaration(engine, path, key, name, skip)
    return [v for v in found.bound if v.kind in (values.FUNCTION, values.GETTER)] if found else []


def guess(engine: Engine, unit: Unit, callee: ir.Member) -> list[Value]:
    """Return the method of an unknown object, going by the object's name or by the method's."""
    rules, name = engine.rules, callee.name
    if rules.common_methods is None or name in rules.common_methods or name.startswith("__"):
        return []
    owner = owner_for_name(name)
    hint = rules.class_hint(unit, unit.expressions[callee.owner])
    found = _method_of_namesake(engine, owner, hint, name) if hint else ()
    found = found or _only_method(engine, owner, name)
    return [
        method
        for method in found
        if not rules.is_test(method.path)
        or (method.path == unit.path and not _is_double(method.key))
        if rules.trusts_guess(engine, unit, callee, method)
    ]


def _is_double(key: str) -> bool:
    """A test double bears the method names of the library that it stands in for."""
    return bool(re.search(r"(?:Fake|Mock|Stub|Dummy|Spy)(?![a-z])", key))


@query
def _method_of_namesake(engine: Engine, _: str, hint: str, name: str) -> Values:
    classes = declared(engine, "class", hint)
    named = [(path, key) for path, key in classes if not engine.rules.is_test(path)]
    return _methods(engine, named, name) if len(named) == 1 else ()


@query
def _only_method(engine: Engine, _: str, name: str) -> Values:
    """Return the method, if only one family of classes has one of that name."""
    attached = declared(engine, "attached", name) if engine.rules.detached_methods else ()
    suppliers = declared(engine, "member", name)
    if len(attached) == 1 and not suppliers:  # Its type may be one that a macro defines.
        path, key = attached[0]
        return (Value(values.METHOD, path, key, Value(values.OBJECT)),)
    suppliers += tuple([owner for method in attached for owner in owners(engine, *method)])
    if len(suppliers) > _MOST_NAMESAKES:
        return ()
    known = set(suppliers)
    roots = [entry for entry in suppliers if known.isdisjoint(lineage(engine, *entry)[1:])]
    if len(roots) > 1 and not _share_a_subclass(engine, roots):
        return ()
    return _methods(engine, roots, name)


def _methods(engine: Engine, classes: list[Class], name: str) -> Values:
    return tuple(
        function.as_method_of(Value(values.DECLARED, path, key))
        for path, key in classes
        for function in functions(engine, path, key, name, 0)
        if function.kind == values.FUNCTION or engine.rules.guesses_properties
    )


def _share_a_subclass(engine: Engine, classes: list[Class]) -> bool:
    return any(set(classes) <= set(line) for line in learned(engine, "lineages", *classes[0]))


def accepts(engine: Engine, method: Value, call: ir.Call) -> bool:
    listed = parameters(engine, method.path, method.key)
    modes = [parameter.mode for parameter in listed]
    if len(call.arguments) > modes.count(ir.POSITIONAL) and ir.REST not in modes:
        return False
    names = {parameter.name for parameter in listed}
    return ir.KEYWORD_REST in modes or all(keyword in names for keyword, _ in call.named)
