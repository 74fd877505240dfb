"""Gives each operation of the intermediate representation its meaning."""

from collections.abc import Iterable

from codemem.indexer.inference import ir, values
from codemem.indexer.inference.calls import call_result
from codemem.indexer.inference.classes import lineage
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.functions import NO_ARGUMENTS, concrete, flags_of, result
from codemem.indexer.inference.members import elements, member, operator_result, runs_when_read
from codemem.indexer.inference.names import lookup
from codemem.indexer.inference.rules import Operation
from codemem.indexer.inference.values import OUTSIDE, Value, Values, holding, instances, union
from codemem.schema.code import CLASS, INTERFACE, PROPERTY


class Evaluator(Engine):
    def compute(self, unit: Unit, expression: ir.Expression) -> Values:
        op = expression.op
        return (_OPERATIONS.get(op) or self.rules.operations[op])(self, unit, expression)


def _definition(engine: Engine, unit: Unit, defined: ir.Defined) -> Values:
    scope = unit.scopes.get(defined.key)
    if scope is None:
        return ()
    function = values.GETTER if scope.flags & PROPERTY else values.FUNCTION
    return (Value(values.CLASS if scope.kind == CLASS else function, unit.path, defined.key),)


def _parameter(engine: Engine, unit: Unit, read: ir.ParameterRead) -> Values:
    key, name = read.function, read.name
    parameter = next((one for one in unit.scopes[key].parameters if one.name == name), None)
    if parameter is None:
        return ()
    declared, default = instances(engine.evaluate(unit, parameter.declared)), parameter.default
    if parameter.mode == ir.REST:
        return holding(values.SEQUENCE, declared)
    if parameter.mode == ir.KEYWORD_REST:
        return holding(values.MAPPING, OUTSIDE, declared)
    if declared and not any(_says_little(engine, value) for value in declared):
        return declared
    if injected := engine.frameworks.parameter(engine, unit, key, name):
        return injected
    fallback = () if default is None or ir.is_plain(default) else engine.evaluate(unit, default)
    return union([declared, (Value(values.ARGUMENT, unit.path, key, name),), fallback])


def _says_little(engine: Engine, declared: Value) -> bool:
    """Say whether a type leaves open what is really passed."""
    if declared.kind == values.DECLARED:
        return bool(flags_of(engine, declared) & INTERFACE)
    return declared.kind in (values.CALLABLE, values.VARIABLE)


def _member(engine: Engine, unit: Unit, read: ir.Member) -> Values:
    if engine.rules.has_extensions and (found := engine.rules.extensions(engine, unit, read)):
        return union([_as_read(engine, extension, read) for extension in found])
    return member(engine, engine.evaluate(unit, read.owner), read.name)


def _as_read(engine: Engine, function: Value, read: ir.Member) -> Values:
    is_property = runs_when_read(engine, function, read)
    return result(engine, None, function, NO_ARGUMENTS) if is_property else (function,)


def _receiver(kind: int, types: Values) -> Values:
    """Methods may be given to any type that has some bound."""
    objects = [value.as_kind(kind) for value in types if value.kind == values.CLASS]
    return (*objects, *[value for value in types if value.kind == values.VARIABLE])


def _subscript(engine: Engine, unit: Unit, subscript: ir.Subscript) -> Values:
    arguments, position = subscript.arguments, subscript.position
    found: list[Values] = []
    for value in concrete(engine, engine.evaluate(unit, subscript.subject)):
        kind = value.kind
        is_entry = kind == values.MAPPING and engine.rules.iterates_entries
        if (kind == values.TUPLE or is_entry) and position is not None:
            found += value.contents[position : position + 1]
        elif kind == values.MAPPING and arguments:
            found.append(value.last)
        elif kind in values.OBJECTS and (arguments or position is None):
            found.append(operator_result(engine, value, engine.rules.index_operator))
        elif kind in (values.CLASS, values.EXTERNAL) and arguments and position is None:
            objects = [instances(engine.evaluate(unit, argument)) for argument in arguments]
            if kind == values.CLASS:
                found.append((value.with_detail(values.trimmed(objects)),))
            else:
                applied = engine.frameworks.external_type(value.key, objects)
                applied = applied or engine.rules.external_type(value.key, objects)
                # As a base class, `Manager[Cart]` must keep its name.
                unknown = (value,) if value.key.rpartition(".")[2][:1].isupper() else OUTSIDE
                found.append(unknown if applied == OUTSIDE else holding(values.TYPE, applied))
        else:
            found.append((value,) if kind == values.TYPE else elements(engine, (value,)))
    return union(found)


def _narrowed(engine: Engine, unit: Unit, narrowed: ir.Narrowed) -> Values:
    """Keep what was already known to pass the test, and otherwise believe the test."""
    tested = instances(engine.evaluate(unit, narrowed.tested))
    before = engine.evaluate(unit, narrowed.value)
    classes = {value.place for value in tested if value.is_object}
    if not classes:
        return tuple([v for v in before if v.is_object or v.kind in values.WRAPPERS]) or tested
    objects = [value for value in before if value.is_object]
    passing = [v for v in objects if not classes.isdisjoint(lineage(engine, v.path, v.key))]
    return tuple(passing) or tested


def _container(engine: Engine, unit: Unit, kind: int, operands: Iterable[int]) -> Values:
    contents = [engine.evaluate(unit, operand) for operand in operands]
    return OUTSIDE if contents.count(OUTSIDE) == len(contents) else holding(kind, *contents)


def _variable(engine: Engine, unit: Unit, variable: ir.TypeVariable) -> Values:
    bound = instances(engine.evaluate(unit, variable.bound))
    plain = tuple([value.with_detail() for value in bound if value.is_object])
    return (Value(values.VARIABLE, "", variable.name, plain),)


def _either(engine: Engine, unit: Unit, either: ir.Either) -> Values:
    return union([engine.evaluate(unit, one) for one in either.alternatives])


_OPERATIONS: dict[int, Operation] = {
    ir.NAME: lambda engine, unit, e: lookup(engine, unit, e.scope, e.name),
    ir.DEFINITION: _definition,
    ir.PARAMETER: _parameter,
    ir.SELF: lambda engine, unit, e: _receiver(values.THIS, engine.evaluate(unit, e.operand)),
    ir.SUPER: lambda engine, unit, e: _receiver(values.PARENT, engine.evaluate(unit, e.operand)),
    ir.IMPORT: lambda engine, unit, e: engine.rules.imported(engine, unit, e.specifier),
    ir.MEMBER: _member,
    ir.CALL: call_result,
    ir.EITHER: _either,
    ir.INSTANCE: lambda engine, unit, e: instances(engine.evaluate(unit, e.operand)),
    ir.TYPE_OF: lambda engine, unit, e: values.classes_of(engine.evaluate(unit, e.operand)),
    ir.INDEX: _subscript,
    ir.ELEMENT: lambda engine, unit, e: elements(engine, engine.evaluate(unit, e.operand)),
    ir.SEQUENCE: lambda engine, unit, e: _container(engine, unit, values.SEQUENCE, (e.operand,)),
    ir.MAPPING: lambda engine, unit, e: _container(engine, unit, values.MAPPING, (e.key, e.value)),
    ir.TUPLE: lambda engine, unit, e: _container(engine, unit, values.TUPLE, e.items),
    ir.LAMBDA: lambda engine, unit, e: holding(values.CALLABLE, engine.evaluate(unit, e.operand)),
    ir.NARROWED: _narrowed,
    ir.VARIABLE: _variable,
    ir.SPECIAL: lambda engine, unit, e: engine.rules.special(engine, unit, e.name, e.operands),
}
