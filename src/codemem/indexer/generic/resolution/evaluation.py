"""Evaluates the generic operations that choose among values or take them apart."""

from codemem.indexer.generic import operations
from codemem.indexer.generic.resolution.expectations import parameter_of
from codemem.indexer.generic.resolution.library import Library
from codemem.indexer.generic.resolution.outside import is_outside, outside
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.functions import returns
from codemem.indexer.inference.members import elements
from codemem.indexer.inference.values import Values, holding, instances, union


def first(engine: Engine, unit: Unit, expression: operations.First) -> Values:
    fallback: Values = ()
    for candidate in expression.candidates:
        found = engine.evaluate(unit, candidate)
        if not is_outside(found):
            return found
        fallback = fallback or found
    return fallback


def applied(library: Library, engine: Engine, unit: Unit, generic: operations.Applied) -> Values:
    base = engine.evaluate(unit, generic.base)
    if any(value.kind == values.CLASS for value in base):
        return engine.compute(unit, ir.Subscript(ir.INDEX, generic.base, generic.arguments, None))
    arguments = [instances(engine.evaluate(unit, argument)) for argument in generic.arguments]
    subject, *_ = arguments
    if generic.name == "InstanceType":
        return subject
    if generic.name == "ReturnType":
        functions = [value for value in subject if value.kind == values.FUNCTION]
        return values.classes_of(union([returns(engine, *value.place) for value in functions]))
    objects = library.generic(generic.name, arguments)
    return base if objects is None else holding(values.TYPE, objects)


def class_of(engine: Engine, unit: Unit, expression: ir.Unary) -> Values:
    held = engine.evaluate(unit, expression.operand)
    return tuple([value.as_kind(values.CLASS) for value in held if value.is_object])


def nth_result(engine: Engine, unit: Unit, expression: operations.NthResult) -> Values:
    """In `value, ok := m[key]` there is only a first."""
    position, found = expression.position, engine.evaluate(unit, expression.results)
    results = [value.contents if value.kind == values.TUPLE else ((value,),) for value in found]
    return union([result[position] for result in results if position < len(result)])


def payload(library: Library, engine: Engine, unit: Unit, expression: operations.Payload) -> Values:
    """A library's `Some` or `Ok` holds the element of what it is matched against."""
    variant = engine.evaluate(unit, expression.variant)
    if variant in (outside("Some"), outside("Ok")):
        return elements(engine, engine.evaluate(unit, expression.subject))
    if is_outside(variant) and unit.written_name(expression.variant).lower() in library.wrappers:
        return engine.evaluate(unit, expression.subject)
    return parameter_of(engine, variant, expression.position)
