# mypy: ignore-errors
"""Evaluates the SPECIAL expressions that lowering makes. Words follow the operation in the name."""

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from codemem.indexer.generic.lowering.frames import APART
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.calls import callees, targets
from codemem.indexer.inference.classes import member_names
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.functions import (
    class_of,
    concrete,
    flags_of,
    parameter_types,
    parameters,
    returns,
    with_type_arguments,
)
from codemem.indexer.inference.members import methods
from codemem.indexer.inference.values import Value, Values, holding, instances, union
from codemem.schema.code import ABSTRACT

if TYPE_CHECKING:
    from codemem.indexer.generic.resolution.rules import GenericRules

Operands = tuple[int, ...]


def rules_of(engine: Engine) -> "GenericRules":
    return cast("GenericRules", engine.rules)


def module_at(path: str, namespace: str = "") -> Values:
    return (Value(values.MODULE, f"{path}|{namespace}"),)


def outside(name: str) -> Values:
    """Return a type from outside the project. Its objects keep the name, to pick overloads by."""
    return (Value(values.TYPE, "", "", ((Value(values.EXTERNAL, "", name),),)),)


def is_outside(found: Values) -> bool:
    return all(values.is_foreign(v[3][0] if v[0] == values.TYPE else (v,)) for v in found)


def _first(engine: Engine, unit: Unit, operands: Operands, *words: str) -> Values:
    fallback: Values = ()
    for operand in operands:
        found = engine.evaluate(unit, operand)
        if not is_outside(found):
            return found
        fallback = fallback or found
    return fallback


def _generic(engine: Engine, unit: Unit, operands: Operands, *words: str) -> Values:
    base = engine.evaluate(unit, operands[0])
    if any(value[0] == values.CLASS for value in base):
        return engine.compute(unit, ir.Subscript(ir.INDEX, operands[0], operands[1:], None))
    arguments = [instances(engine.evaluate(unit, operand)) for operand in operands[1:]]
    if words[0] == "InstanceType":
        return arguments[0]
    if words[0] == "ReturnType":
        functions = [value for value in arguments[0] if value[0] == values.FUNCTION]
        return values.classes_of(union([returns(engine, *value[1:3]) for value in functions]))
    objects = rules_of(engine).library.generic(words[0], arguments)
    return base if objects is None else holding(values.TYPE, objects)


def _class(engine: Engine, unit: Unit, operands: Operands, *words: str) -> Values:
    objects = engine.evaluate(unit, operands[0])
    return tuple([values.as_kind(values.CLASS, v) for v in objects if v[0] <= values.THIS])


def _bases(engine: Engine, unit: Unit, operands: Operands, *words: str) -> Values:
    return rules_of(engine).bases_elsewhere(engine, unit.path, unit.expressions[operands[0]][1])


def _whole(engine: Engine, unit: Unit, operands: Operands, *words: str) -> Values:
    path, key = rules_of(engine).main_part(engine, unit, unit.expressions[operands[0]][1])
    return (Value(values.CLASS, path, key),)


def _result(engine: Engine, unit: Unit, operands: Operands, *words: str) -> Values:
    """Take one of several results. `value, ok := m[key]` has only a first."""
    position, found = int(words[0]), engine.evaluate(unit, operands[0])
    results = [value[3] if value[0] == values.TUPLE else ((value,),) for value in found]
    return union([group for result in results for group in result[position : position + 1]])


def _payload(engine: Engine, unit: Unit, operands: Operands, *words: str) -> Values:
    """Take a field of an enum's variant, or what a library's `Some` or `Ok` holds."""
    variant = engine.evaluate(unit, operands[0])
    if variant in (outside("Some"), outside("Ok")):
        return engine.compute(unit, ir.Unary(ir.ELEMENT, operands[1]))
    return _parameter_of(engine, variant, int(words[0]))


def _callback(engine: Engine, unit: Unit, operands: Operands, *words: str) -> Values:
    """Type a nameless function's parameter from the call that it is passed to, or its own type."""
    argument, position = map(int, words)
    if argument < 0:
        return _parameter_of(engine, instances(engine.evaluate(unit, operands[0])), position)
    call, found = unit.expressions[operands[0]], []
    for target in targets(engine, unit, callees(engine, unit, call), call):
        held = _parameter_of(engine, _parameter_of(engine, (target,), argument), position)
        if target[0] == values.METHOD and (owner := class_of(engine, target)):
            held = with_type_arguments(engine, held, target[3], owner)
        found.append(held)
    callee = unit.expressions[call[1]]
    if found or callee[0] != ir.MEMBER:
        return union(found)
    name = callee[2].removesuffix(APART).lower()
    receivers = concrete(engine, engine.evaluate(unit, callee[1]))
    if name in rules_of(engine).library.passers:
        return receivers if position == 0 else ()
    if position != (name in ("reduce", "fold")) and name not in ("sort", "sort_by"):
        return ()
    return union([value[3][0] for value in receivers if value[0] == values.SEQUENCE])


def _argument(engine: Engine, unit: Unit, operands: Operands, position: str) -> Values:
    """Return the type that a call expects of an argument."""
    call = unit.expressions[operands[0]]
    found = tuple(targets(engine, unit, callees(engine, unit, call), call))
    return values.classes_of(concrete(engine, _parameter_of(engine, found, int(position))))


def _parameter_of(engine: Engine, callables: Values, position: int) -> Values:
    found = []
    for callable_ in callables:
        for function in _signatures(engine, callable_):
            listed = [p for p in parameters(engine, *function[1:3]) if p[1] != ir.RECEIVER]
            types = dict(parameter_types(engine, *function[1:3]))
            for name, _, _ in listed[position:][:1] or [p for p in listed if p[1] == ir.REST]:
                held = types.get(name, ())
                if callable_[0] <= values.THIS:
                    held = with_type_arguments(engine, held, callable_, callable_[1:3])
                found.append(held)
    return union(found)


def _signatures(engine: Engine, value: Value) -> list[Value]:
    """Return a function, the call operator of a type, or the only method of an interface."""
    if value[0] > values.THIS:
        return [value] if value[0] in (values.FUNCTION, values.METHOD) else []
    if found := methods(engine, value, engine.rules.call_operator):
        return found
    names = [name for group in member_names(engine, *value[1:3])[:1] for name in group]
    found = [method for name in names for method in methods(engine, value, name)]
    abstract = [method for method in found if flags_of(engine, method) & ABSTRACT]
    return abstract if len(abstract) == 1 else []


OPERATIONS: dict[str, Callable[..., Values]] = {
    "argument": _argument,
    "bases": _bases,
    "callback": _callback,
    "class": _class,
    "first": _first,
    "generic": _generic,
    "literal": lambda engine, unit, _, name: instances(outside(name)),
    "module": lambda engine, unit, _, namespace: module_at(unit.path, namespace),
    "name": lambda engine, unit, _, *words: rules_of(engine).lookup(engine, unit, *words),
    "payload": _payload,
    "result": _result,
    "whole": _whole,
    "spread": lambda *_: (),  # Any number of arguments, of any type.
}
