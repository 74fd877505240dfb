"""Tells functions of one name apart by their parameters."""

from codemem.indexer.generic import operations
from codemem.indexer.generic.resolution.likeness import CLOSE, UNSURE, WRONG, likeness
from codemem.indexer.generic.spelling import CONSTRUCTOR_NAME
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.functions import (
    Formal,
    class_of,
    header,
    parameter_types,
    parameters,
    returns,
)
from codemem.indexer.inference.memo import query
from codemem.indexer.inference.values import Location, Value, Values


def choose(
    engine: Engine, unit: Unit, candidates: list[Value], call: ir.Call, lenient: bool
) -> list[Value]:
    """Keep, for each receiver, the functions that fit best. `lenient` allows too few arguments."""
    by_receiver: dict[Value, list[Value]] = {}
    for function in candidates:
        by_receiver.setdefault(function.receiver, []).append(function)
    is_spread = any(unit.expressions[one].op == operations.SPREAD for one in call.arguments)
    chosen = []
    for functions in by_receiver.values():
        fitting = _nearest_constructors(engine, functions)
        if not is_spread:
            fitting = [f for f in fitting if _can_take(_filled(engine, f), call, lenient)]
        if len(fitting) > 1:
            fitting = [f for f in fitting if _is_visible(engine, unit, f)] or fitting
            fitting = list(_not_overridden(engine, fitting[0].path, tuple(fitting)))
        if len(fitting) > 1 and not is_spread:
            scores = [_fit(engine, unit, function, call) for function in fitting]
            best = max(scores)
            fitting = [f for f, score in zip(fitting, scores, strict=True) if score == best]
        chosen += fitting
    return chosen


def have_same_parameters(engine: Engine, one: Location, other: Location) -> bool:
    if len(parameters(engine, *one)) != len(parameters(engine, *other)):
        return False
    pairs = zip(parameter_types(engine, *one), parameter_types(engine, *other), strict=False)
    return all(_could_be_same(mine, theirs) for (_, mine), (_, theirs) in pairs)


def have_same_signature(engine: Engine, one: Location, other: Location) -> bool:
    results = returns(engine, *one), returns(engine, *other)
    return have_same_parameters(engine, one, other) and _could_be_same(*results)


def _could_be_same(mine: Values, theirs: Values) -> bool:
    for one, other in zip(mine[:1], theirs, strict=False):
        if values.VARIABLE not in (one.kind, other.kind):
            # A type that is written out in place, such as `interface{}`, has a new key each time.
            are_nameless = all(each.key.startswith(ir.NAMELESS) for each in (one, other))
            is_same = one.kind == values.FUNCTION or are_nameless or one.key == other.key
            return one.kind == other.kind and is_same
    return True


def _is_visible(engine: Engine, unit: Unit, function: Value) -> bool:
    """A class may be spread over files, and then its private overloads are seen from each."""
    described = header(engine, *function.place)
    if not described.flags & ir.PRIVATE or function.path == unit.path:
        return True
    return function.kind == values.METHOD and function.receiver.kind == values.THIS


def _nearest_constructors(engine: Engine, functions: list[Value]) -> list[Value]:
    """A class that has constructors inherits none."""
    nearest, *others = functions
    if not others or header(engine, *nearest.place).name != CONSTRUCTOR_NAME:
        return functions
    return [f for f in functions if class_of(engine, f) == class_of(engine, nearest)]


@query
def _not_overridden(engine: Engine, _: str, functions: Values) -> Values:
    """Drop each function that an earlier one, of a nearer class, overrides."""
    owned = [(function, class_of(engine, function)) for function in functions]
    return tuple(
        function
        for n, (function, owner) in enumerate(owned)
        if not any(
            nearer != owner and have_same_parameters(engine, other.place, function.place)
            for other, nearer in owned[:n]
        )
    )


def _can_take(listed: tuple[Formal, ...], call: ir.Call, lenient: bool) -> bool:
    fixed, count = [one for one in listed if one.mode != ir.REST], len(call.arguments)
    named = {keyword for keyword, _ in call.named}
    if len(listed) == len(fixed) < count or not named <= {one.name for one in listed}:
        return False
    return lenient or all(one.has_default or one.name in named for one in fixed[count:])


def _filled(engine: Engine, function: Value) -> tuple[Formal, ...]:
    """Return the parameters that a call fills: a receiver only if it is the first argument."""
    listed = parameters(engine, *function.place)
    is_implied = any(
        first.mode == ir.RECEIVER and (function.kind == values.METHOD or first.name == "this")
        for first in listed[:1]
    )
    return listed[1:] if is_implied else listed


def _fit(engine: Engine, unit: Unit, function: Value, call: ir.Call) -> int:
    """Score the arguments' types. Defaults and a variable count are a last resort."""
    listed, types = _filled(engine, function), dict(parameter_types(engine, *function.place))
    count = len(call.arguments)
    last = engine.evaluate(unit, call.arguments[-1]) if count == len(listed) > 0 else ()
    is_variadic = any(one.mode == ir.REST for one in listed) and _unpacked(last) == last
    score = -2 * CLOSE if is_variadic else int(len(listed) == count + len(call.named))
    if not _can_take(listed, call, lenient=False):
        score += 3 * WRONG
    places = [listed[min(n, len(listed) - 1)] for n in range(count)]
    places += [Formal(keyword, ir.POSITIONAL, False) for keyword, _ in call.named]
    for place, argument in zip(places, call.given, strict=True):
        wanted, actual = types.get(place.name, ()), engine.evaluate(unit, argument)
        if place.mode == ir.REST:
            wanted, actual = _unpacked(wanted), _unpacked(actual)
        score += max((likeness(engine, w, a) for w in wanted for a in actual), default=UNSURE)
    return score


def _unpacked(held: Values) -> Values:
    """Return the elements of an array. A list, which has a key in Java, is one argument."""
    return next((v.first for v in held[:1] if v.kind == values.SEQUENCE and not v.key), held)
