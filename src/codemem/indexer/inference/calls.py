"""Finds the functions that a call runs, and its result."""

from codemem.indexer.inference import ir, values
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.functions import concrete, result
from codemem.indexer.inference.members import methods
from codemem.indexer.inference.memo import query
from codemem.indexer.inference.values import OUTSIDE, Value, Values, union

_FUNCTIONS = (values.FUNCTION, values.CALLABLE)


def callees(engine: Engine, unit: Unit, call: ir.Call) -> Values:
    return concrete(engine, engine.evaluate(unit, call.callee))


def targets(engine: Engine, unit: Unit, called: Values, call: ir.Call) -> list[Value]:
    """Return the FUNCTION and METHOD values that run when these values are called."""
    found = runnable(engine, called)
    return engine.rules.choose(engine, unit, found, call) if found else found


def runnable(engine: Engine, called: Values) -> list[Value]:
    """The same, with every overload."""
    found: list[Value] = []
    # A decorator factory's result is "a function, or the object that it would make".
    objects_too = len(called) == 1 or not any(v.kind in _FUNCTIONS for v in called)
    for value in called:
        kind = value.kind
        if kind in (values.FUNCTION, values.METHOD):
            found.append(value)
        elif kind in values.CLASSES or (objects_too and kind in values.OBJECTS):
            found += _operators(engine, value.path, value)
    return found


@query
def _operators(engine: Engine, _: str, value: Value) -> Values:
    rules = engine.rules
    names = (rules.call_operator,) if value.kind in values.OBJECTS else rules.constructors
    return tuple([method for name in names for method in methods(engine, value, name)])


def call_result(engine: Engine, unit: Unit, call: ir.Call) -> Values:
    found: list[Values] = []
    functions = []
    called = callees(engine, unit, call)
    if known := engine.frameworks.method_result(engine, unit, called, call):
        return known
    for value in called:
        kind = value.kind
        if kind in values.CLASSES:
            router = engine.frameworks.router_made(engine, unit, value, call)
            found.append((values.instance_form(value), *router))
        elif kind == values.EXTERNAL:
            found.append(engine.rules.external_call(engine, unit, value.key, call))
        elif kind in (values.CALLABLE, values.TYPE):
            known = engine.frameworks.called(engine, unit, value, call) if value.key else ()
            found.append(known or value.first)
        elif kind == values.OPAQUE:
            found.append(foreign_result(engine, unit, call))
        else:
            functions.append(value)
    if functions:
        for target in targets(engine, unit, tuple(functions), call):
            found.append(result(engine, unit, target, call))
    merged = found[0] if len(found) == 1 else union(found)
    return engine.rules.refined_result(engine, unit, call, merged)


def foreign_result(engine: Engine, unit: Unit, call: ir.Call) -> Values:
    """A library returns its own objects, unless it is given one of ours that it may hand back."""
    given = engine.evaluate(unit, call.arguments[0]) if call.arguments else ()
    return () if any(value.kind in values.OBJECTS_AND_CLASSES for value in given) else OUTSIDE
