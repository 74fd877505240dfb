"""Types nameless functions and objects from what their surroundings expect of them."""

from codemem.indexer.generic import operations
from codemem.indexer.generic.resolution.library import Library
from codemem.indexer.generic.spelling import APART
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.calls import callees, targets
from codemem.indexer.inference.classes import member_names
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.functions import (
    Formal,
    class_of,
    concrete,
    flags_of,
    parameter_types,
    parameters,
    with_type_arguments,
)
from codemem.indexer.inference.members import methods
from codemem.indexer.inference.values import Value, Values, instances, union
from codemem.schema.code import ABSTRACT


def signature_parameter(engine: Engine, unit: Unit, asked: operations.SignatureParameter) -> Values:
    return parameter_of(engine, instances(engine.evaluate(unit, asked.type)), asked.position)


def callback_parameter(
    library: Library, engine: Engine, unit: Unit, asked: operations.CallbackParameter
) -> Values:
    call, found = unit.call(asked.call), []
    for target in targets(engine, unit, callees(engine, unit, call), call):
        held = parameter_of(engine, parameter_of(engine, (target,), asked.argument), asked.position)
        if target.kind == values.METHOD and (owner := class_of(engine, target)):
            held = with_type_arguments(engine, held, target.receiver, owner)
        found.append(held)
    callee = unit.expressions[call.callee]
    if found or not isinstance(callee, ir.Member):
        return union(found)
    receivers = concrete(engine, engine.evaluate(unit, callee.owner))
    return library.callback_parameter(receivers, callee.name.removesuffix(APART), asked.position)


def argument_type(engine: Engine, unit: Unit, asked: operations.ArgumentType) -> Values:
    call = unit.call(asked.call)
    found = tuple(targets(engine, unit, callees(engine, unit, call), call))
    return values.classes_of(concrete(engine, parameter_of(engine, found, asked.argument)))


def parameter_of(engine: Engine, callables: Values, position: int) -> Values:
    """Return what functions, or objects that can be called, declare that they take."""
    found: list[Values] = []
    for called in callables:
        is_of_a_library = called.kind == values.TUPLE and called.key  # See `Library.callbacks`.
        if is_of_a_library and position != operations.RECEIVER:
            found += called.contents[position:][:1] or called.contents[-1:]
        for function in signatures(engine, called):
            types = dict(parameter_types(engine, *function.place))
            for parameter in _at(parameters(engine, *function.place), position):
                held = types.get(parameter.name, ())
                if called.is_object:
                    held = with_type_arguments(engine, held, called, called.place)
                found.append(held)
    return union(found)


def _at(listed: tuple[Formal, ...], position: int) -> list[Formal]:
    if position == operations.RECEIVER:
        return [each for each in listed if each.mode == ir.RECEIVER]
    filled = [each for each in listed if each.mode != ir.RECEIVER]
    return filled[position:][:1] or [each for each in filled if each.mode == ir.REST]


def signatures(engine: Engine, value: Value) -> list[Value]:
    """Return a function, the call operator of a type, or the only method of an interface."""
    if not value.is_object:
        return [value] if value.kind in (values.FUNCTION, values.METHOD) else []
    if found := methods(engine, value, engine.rules.call_operator):
        return found
    names = member_names(engine, *value.place).bound
    found = [method for name in names for method in methods(engine, value, name)]
    abstract = [method for method in found if flags_of(engine, method) & ABSTRACT]
    return abstract if len(abstract) == 1 else []
