"""What languages with declared types, overloads and generic libraries have in common."""

import re
from collections.abc import Callable, Mapping
from typing import ClassVar

from codemem.indexer.generic.resolution.outside import is_outside, is_untold
from codemem.indexer.generic.resolution.packages import PackageRules
from codemem.indexer.generic.spelling import first_name
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.functions import concrete, flags_of, returns, substitute
from codemem.indexer.inference.values import Value, Values, holding, instances, union
from codemem.schema.code import ABSTRACT

Part = Callable[[Value], Values]

_SEVERAL_WORDS = re.compile("[a-z][A-Z]")
_SOME_COLLECTION = "some collection"  # One without a name would be taken for an array.


def key_of(container: Value) -> Values:
    return container.first


def value_of(container: Value) -> Values:
    return container.last


def entry_of(container: Value) -> Values:
    return (container,) if container.kind == values.MAPPING else container.last


def every(part: Part) -> Part:
    return lambda container: _collection(part(container))


def returning(part: Part) -> Part:
    return lambda container: holding(values.CALLABLE, part(container))


class TypedRules(PackageRules):
    overloads = iterates_entries = has_whole_properties = guesses_behind_libraries = True
    # What each member of a library's container holds, beyond what `library` says.
    parts: ClassVar[Mapping[str, Part]] = {}
    # The names of library functions that return: an object of the type that they are given,
    makers = re.compile("(?!)")
    # a collection of their arguments, a collection of what a lambda returns, or just that.
    collectors = mappers = runners = frozenset[str]()

    def container_member(self, container: Value, name: str) -> Values:
        if container.kind != values.TUPLE and (part := self.parts.get(name)):
            return part(container)
        return super().container_member(container, name)

    def refined_result(self, engine: Engine, unit: Unit, call: ir.Call, found: Values) -> Values:
        if not is_outside(found):
            named = _named_type(engine, unit, call.argument(None, ir.TYPE_ARGUMENTS))
            return _with_variables_as(named, found) if named else found
        name = unit.written_name(call.callee)
        if self.makers.fullmatch(name):
            return _ours(_type_given(engine, unit, call)) or found
        if name in self.collectors:
            given = union([engine.evaluate(unit, each) for each in call.arguments])
            elements = _ours(_type_given(engine, unit, call) or given)
        elif name in self.mappers:
            elements = _ours(_lambda_result(engine, unit, call))
        else:
            return (name in self.runners and _ours(_lambda_result(engine, unit, call))) or found
        return _collection(elements) if elements else found

    def trusts_guess(self, engine: Engine, unit: Unit, callee: ir.Member, method: Value) -> bool:
        """Only an unusual name, public in a class in sight. Interfaces often mirror a library."""
        return (
            has_several_words(callee.name)
            and not flags_of(engine, method) & (ABSTRACT | ir.PRIVATE | ir.PROTECTED)
            and not ir.is_nameless(method.receiver.key)
            and all(map(is_untold, concrete(engine, engine.evaluate(unit, callee.owner))))
            and self.has_in_sight(engine, unit, (method.path, first_name(method.key)))
        )


def has_several_words(name: str) -> bool:
    return bool(_SEVERAL_WORDS.search(name))


def is_telling(engine: Engine, unit: Unit, callee: ir.Member) -> bool:
    """Say whether a name of several words is asked of an object whose type is not known.

    The result of a library's function is known by the function's name, which is in lower case.
    """
    return has_several_words(callee.name) and all(
        is_untold(owner) or (owner.kind == values.EXTERNAL and owner.key[:1].islower())
        for owner in concrete(engine, engine.evaluate(unit, callee.owner))
    )


def _collection(elements: Values) -> Values:
    return (Value(values.SEQUENCE, "", _SOME_COLLECTION, values.trimmed([elements])),)


def _ours(found: Values) -> Values:
    return () if is_outside(found) else found


def _with_variables_as(named: Values, found: Values) -> Values:
    return substitute(found, lambda value: named if value.kind == values.VARIABLE else None)


def _named_type(engine: Engine, unit: Unit, types: int) -> Values:
    """Return an object of the type in `get<Cart>()`, if there is only one."""
    first, *others = unit.items(types)
    return () if others else instances(engine.evaluate(unit, first))


def _type_given(engine: Engine, unit: Unit, call: ir.Call) -> Values:
    """The same, or of the class in `get(Cart.class)`."""
    if types := call.argument(None, ir.TYPE_ARGUMENTS):
        return _named_type(engine, unit, types)
    given = [unit.expressions[each] for each in call.arguments]
    marks = [mark for each in given if isinstance(each, ir.Either) for mark in each.ignored]
    mentioned = union([engine.evaluate(unit, mark) for mark in marks])
    return instances(tuple([value for value in mentioned if value.is_class]))


def _lambda_result(engine: Engine, unit: Unit, call: ir.Call) -> Values:
    given = engine.evaluate(unit, call.arguments[-1]) if call.arguments else ()
    return union([returns(engine, *each.place) for each in given if each.is_function])
