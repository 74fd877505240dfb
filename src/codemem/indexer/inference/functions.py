"""Functions: how arguments meet parameters, and what a call returns."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from codemem.indexer.inference import ir, values
from codemem.indexer.inference.classes import Class, bases, lineage, owners
from codemem.indexer.inference.engine import Engine, Unit, learned
from codemem.indexer.inference.memo import query, query_or
from codemem.indexer.inference.values import Value, Values, instances, union
from codemem.schema.code import CLASS

NO_ARGUMENTS = ir.Call(ir.CALL, ir.UNKNOWN, (), ())
_MOST_HOPS = 24  # Parameters that an argument is followed through.
_RECEIVERS = frozenset({values.THIS, values.THIS_CLASS})


class Header(NamedTuple):
    """What other files may know of a function or class. One that is gone has no name."""

    name: str = ""
    flags: int = 0
    owner: str = ""  # The key of the enclosing class.
    type_parameters: tuple[str, ...] = ()


class Formal(NamedTuple):
    """What other files may know of a parameter."""

    name: str
    mode: int
    has_default: bool


@query_or(Header())
def header(engine: Engine, path: str, key: str) -> Header:
    scopes = engine.unit(path).scopes
    if key not in scopes:
        return Header()
    scope = scopes[key]
    owner = scope.parent if scopes[scope.parent].kind == CLASS else ""
    return Header(scope.name, scope.flags, owner, scope.type_parameters)


def flags_of(engine: Engine, value: Value) -> int:
    return header(engine, value.path, value.key).flags


def class_of(engine: Engine, function: Value) -> Class | None:
    if owner := header(engine, function.path, function.key).owner:
        return function.path, owner
    detached = owners(engine, *function.place) if engine.rules.detached_methods else ()
    return next(iter(detached), None)


@query
def parameters(engine: Engine, path: str, key: str) -> tuple[Formal, ...]:
    scope = engine.unit(path).scopes.get(key)
    listed = scope.parameters if scope else ()
    return tuple([Formal(one.name, one.mode, one.default is not None) for one in listed])


@query
def parameter_types(engine: Engine, path: str, key: str) -> tuple[tuple[str, Values], ...]:
    """Return the objects that each typed parameter is declared to take."""
    unit = engine.unit(path)
    typed = [p for p in unit.scopes[key].parameters if p.declared] if key in unit.scopes else ()
    return tuple([(one.name, instances(engine.evaluate(unit, one.declared))) for one in typed])


def passed(engine: Engine, function: Value, call: ir.Call) -> Iterator[tuple[str, int]]:
    """Pair the names of a function's parameters with a call's arguments."""
    listed = parameters(engine, function.path, function.key)
    if listed and listed[0].mode in ir.RECEIVERS and function.kind == values.METHOD:
        listed = listed[1:]
    for parameter, argument in zip(listed, call.arguments, strict=False):
        if parameter.mode not in ir.BY_POSITION:
            break
        yield parameter.name, argument
    yield from call.keywords


@query
def returns(engine: Engine, path: str, key: str) -> Values:
    unit = engine.unit(path)
    scope = unit.scopes.get(key)
    if scope is None:
        return ()
    declared = instances(engine.evaluate(unit, scope.declared))
    if values.is_telling(declared):
        return declared
    return union([declared, engine.evaluate(unit, scope.returned)])


def result(engine: Engine, unit: Unit | None, function: Value, call: ir.Call) -> Values:
    """Return what a function returns, in terms of this call's receiver and arguments."""
    returned = returns(engine, function.path, function.key)
    if not any(map(_depends_on_call, returned)):
        return returned
    receiver = function.receiver if function.kind == values.METHOD else None

    def replace(value: Value) -> Values | None:
        kind = value.kind
        if kind == values.ARGUMENT and value.place == function.place:
            argument = dict(passed(engine, function, call)).get(value.parameter)
            if unit and argument is not None:
                return engine.evaluate(unit, argument)
            return () if unit else None
        if kind == values.VARIABLE:
            inferred = _inferred(engine, unit, function, call, value.key) if unit else ()
            owner = class_of(engine, function) if receiver and not inferred else None
            if receiver and owner:
                return type_argument(engine, receiver, owner, value.key) or None
            return inferred or None
        if receiver and kind in _RECEIVERS and value.place == class_of(engine, function):
            return (receiver,) if kind == values.THIS else values.classes_of((receiver,))
        return None

    return substitute(returned, replace)


def _depends_on_call(value: Value) -> bool:
    if value.kind in _RECEIVERS or value.kind in values.STAND_INS:
        return True
    if not value.detail or value.kind not in values.HOLDERS:
        return False
    return any(_depends_on_call(inner) for group in value.contents for inner in group)


def substitute(found: Values, replace: Callable[[Value], Values | None]) -> Values:
    """Swap each value for which `replace` has an answer, inside containers too."""
    groups = []
    for value in found:
        replacement = replace(value)
        if replacement is None and value.detail and value.kind in values.HOLDERS:
            contents = values.trimmed([substitute(group, replace) for group in value.contents])
            replacement = (value.with_detail(contents),)
        groups.append((value,) if replacement is None else replacement)
    return union(groups)


def _inferred(engine: Engine, unit: Unit, function: Value, call: ir.Call, name: str) -> Values:
    """Find what a type parameter stands for, from the arguments of a call."""
    types = dict(parameter_types(engine, function.path, function.key))
    given = [(types[p], argument) for p, argument in passed(engine, function, call) if p in types]
    return union([_match(wanted, engine.evaluate(unit, given), name) for wanted, given in given])


def _match(patterns: Values, actual: Values, name: str) -> Values:
    found = []
    for pattern in patterns:
        if pattern.kind == values.VARIABLE and pattern.key == name:
            found.append(actual)
        elif pattern.kind == values.TYPE:
            found.append(_match(pattern.first, instances(actual), name))
        elif pattern.kind in values.WRAPPERS or pattern.is_object:
            for value in actual:
                is_alike = value.key == pattern.key or not (value.path or pattern.path)
                if is_alike and value.kind in values.HOLDERS:
                    pairs = zip(pattern.contents, value.contents, strict=False)
                    found += [_match(wanted, given, name) for wanted, given in pairs]
    return union(found)


def type_argument(engine: Engine, receiver: Value, owner: Class, name: str) -> Values:
    """Find what a type parameter of a class stands for in an object of it or of a subclass."""
    line = lineage(engine, receiver.path, receiver.key)
    names = header(engine, *owner).type_parameters
    if name not in names or owner not in line:
        return ()
    position = names.index(name)
    if owner == receiver.place:
        return receiver.contents[position] if position < len(receiver.contents) else ()
    for child in line[: line.index(owner)]:
        for base in (base for group in bases(engine, *child) for base in group):
            if base.kind == values.CLASS and base.place == owner and position < len(base.contents):
                return with_type_arguments(engine, base.contents[position], receiver, child)
    return ()


def with_type_arguments(engine: Engine, found: Values, receiver: Value, owner: Class) -> Values:
    def replace(value: Value) -> Values | None:
        is_variable = value.kind == values.VARIABLE
        return (type_argument(engine, receiver, owner, value.key) or None) if is_variable else None

    return substitute(found, replace)


def concrete(engine: Engine, found: Values) -> Values:
    """Replace untyped parameters with what callers pass, and type parameters with their bounds."""
    for value in found:
        if value.kind in values.STAND_INS:
            return union([_concrete(engine, value) for value in found])
    return found


def _concrete(engine: Engine, value: Value) -> Values:
    if value.kind == values.ARGUMENT:
        return _arguments(engine, value.path, value.key, value.parameter)
    return value.bound if value.kind == values.VARIABLE else (value,)


@query
def _arguments(engine: Engine, path: str, key: str, name: str) -> Values:
    """Follow a parameter back through the callers that only pass their own parameter on."""
    found: list[Values] = []
    chain = [(path, key, name)]
    for parameter in chain:
        for value in learned(engine, "argument", *parameter):
            if value.kind == values.VARIABLE:
                found.append(value.bound)
            elif value.kind != values.ARGUMENT:
                found.append((value,))
            elif len(chain) < _MOST_HOPS and (*value.place, value.parameter) not in chain:
                chain.append((*value.place, value.parameter))
    return union(found)
