# mypy: ignore-errors
"""Tells functions of one name apart by their parameters."""

from codemem.indexer.generic.lowering.frames import CONSTRUCTOR_NAME
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.classes import Class, lineage
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.functions import (
    class_of,
    header,
    parameter_types,
    parameters,
    returns,
)
from codemem.indexer.inference.memo import query
from codemem.indexer.inference.values import Value, Values

_NUMBERS = (
    "byte",
    "char",
    "short",
    "int",
    "long",
    "float",
    "double",
    "decimal",
)  # Narrowest first.
_PLAIN = (*_NUMBERS, "string", "bool")
_SPELLINGS = {"integer": "int", "boolean": "bool", "character": "char", "any": "object"}
_SAME, _CLOSE, _LOOSE, _UNSURE, _WRONG = 20, 12, 1, 0, -100
_SUPERTYPES = {"class": "type", "string": "charsequence"}

Parameters = tuple[tuple[str, int, bool], ...]


def choose(
    engine: Engine, unit: Unit, candidates: list[Value], call: ir.Expression, lenient: bool
) -> list[Value]:
    """Keep, for each receiver, the functions that fit best. `lenient` allows too few arguments."""
    by_receiver: dict[object, list[Value]] = {}
    for function in candidates:
        by_receiver.setdefault(function[3], []).append(function)
    is_spread = len(call[2]) == 1 and unit.expressions[call[2][0]][:2] == (ir.SPECIAL, "spread")
    chosen = []
    for functions in by_receiver.values():
        fitting = _nearest_constructors(engine, functions)
        if not is_spread:
            fitting = [
                f for f in fitting if _can_take(_parameters_filled(engine, f), call, lenient)
            ]
        if len(fitting) > 1:
            fitting = list(_not_overridden(engine, fitting[0][1], tuple(fitting)))
        if len(fitting) > 1 and not is_spread:
            scores = [_fit(engine, unit, function, call) for function in fitting]
            best = max(scores)
            fitting = [f for f, score in zip(fitting, scores, strict=True) if score == best]
        chosen += fitting
    return chosen


def have_same_parameters(engine: Engine, one: Class, other: Class) -> bool:
    if len(parameters(engine, *one)) != len(parameters(engine, *other)):
        return False
    pairs = zip(parameter_types(engine, *one), parameter_types(engine, *other), strict=False)
    return all(_could_be_same(mine, theirs) for (_, mine), (_, theirs) in pairs)


def have_same_signature(engine: Engine, one: Class, other: Class) -> bool:
    results = returns(engine, *one), returns(engine, *other)
    return have_same_parameters(engine, one, other) and _could_be_same(*results)


def _could_be_same(one: Values, other: Values) -> bool:
    if not (one and other) or values.VARIABLE in (one[0][0], other[0][0]):
        return True
    return one[0][0] == other[0][0] and (one[0][0] == values.FUNCTION or one[0][2] == other[0][2])


def _nearest_constructors(engine: Engine, functions: list[Value]) -> list[Value]:
    """A class that has constructors inherits none."""
    if len(functions) == 1 or header(engine, *functions[0][1:3])[:1] != (CONSTRUCTOR_NAME,):
        return functions
    return [f for f in functions if class_of(engine, f) == class_of(engine, functions[0])]


@query
def _not_overridden(engine: Engine, _: str, functions: Values) -> Values:
    """Drop each function that an earlier one, of a nearer class, overrides."""
    owned = [(function, class_of(engine, function)) for function in functions]
    return tuple(
        function
        for n, (function, owner) in enumerate(owned)
        if not any(
            nearer != owner and have_same_parameters(engine, other[1:3], function[1:3])
            for other, nearer in owned[:n]
        )
    )


def _can_take(listed: Parameters, call: ir.Expression, lenient: bool) -> bool:
    fixed = [entry for entry in listed if entry[1] != ir.REST]
    named = {keyword for keyword, _ in call[3]}
    if len(listed) == len(fixed) < len(call[2]) or not named <= {name for name, _, _ in listed}:
        return False
    return lenient or all(
        has_default or name in named for name, _, has_default in fixed[len(call[2]) :]
    )


def _parameters_filled(engine: Engine, function: Value) -> Parameters:
    """Leave out a receiver, unless the call passes it as its first argument."""
    listed = parameters(engine, *function[1:3])
    has_receiver = bool(listed) and listed[0][1] == ir.RECEIVER
    is_implied = has_receiver and (function[0] == values.METHOD or listed[0][0] == "this")
    return listed[is_implied:]


def _fit(engine: Engine, unit: Unit, function: Value, call: ir.Expression) -> int:
    """Score the arguments' types. Defaults and a variable count are a last resort."""
    listed, types = (
        _parameters_filled(engine, function),
        dict(parameter_types(engine, *function[1:3])),
    )
    last = engine.evaluate(unit, call[2][-1]) if len(call[2]) == len(listed) > 0 else ()
    is_variadic = any(mode == ir.REST for _, mode, _ in listed) and _unpacked(last) == last
    score = -2 * _CLOSE if is_variadic else int(len(listed) == len(call[2]) + len(call[3]))
    score += 3 * _WRONG * (not _can_take(listed, call, lenient=False))
    places = [listed[min(n, len(listed) - 1)][:2] for n in range(len(call[2]))]
    places += [(keyword, ir.POSITIONAL) for keyword, _ in call[3]]
    for (name, mode), argument in zip(places, [*call[2], *dict(call[3]).values()], strict=False):
        wanted, actual = types.get(name, ()), engine.evaluate(unit, argument)
        if mode == ir.REST:
            wanted, actual = _unpacked(wanted), _unpacked(actual)
        score += max((_likeness(engine, w, a) for w in wanted for a in actual), default=_UNSURE)
    return score


def _unpacked(held: Values) -> Values:
    return held[0][3][0] if held and held[0][0] == values.SEQUENCE else held


def _likeness(engine: Engine, wanted: Value, actual: Value) -> int:
    """Score passing a value to a parameter of some type."""
    want, have = _plain_name(wanted), _plain_name(actual)
    if have == "null":
        return _WRONG if want in (*_NUMBERS, "bool") and wanted[2].islower() else _UNSURE
    if actual[0] in (values.OPAQUE, values.ARGUMENT, values.TYPE) or "." in have:
        return _UNSURE
    if wanted[0] == values.VARIABLE or want == "object":
        is_known = actual[0] != values.EXTERNAL or have in (*_PLAIN, "object")
        return (_SAME if have == want and wanted[0] == actual[0] else _LOOSE) * is_known
    if actual[0] == values.VARIABLE:
        return max((_likeness(engine, wanted, bound) for bound in actual[3]), default=-_LOOSE)
    if actual[0] == values.FUNCTION:
        return _WRONG if want in _PLAIN else _CLOSE if wanted[0] == values.FUNCTION else _UNSURE
    if wanted[0] <= values.THIS:
        line = lineage(engine, *actual[1:3]) if actual[0] <= values.THIS else ()
        return _SAME - min(line.index(wanted[1:3]), 7) if wanted[1:3] in line else _WRONG
    if want and want == have:  # `Integer` takes an `int`, but `int` takes it better.
        return _SAME - 2 * (wanted[2] != actual[2] and want in _PLAIN and want != "string")
    if want and (have.endswith(want) or _SUPERTYPES.get(have) == want):  # StringWriter, Writer
        return _CLOSE
    if want in _NUMBERS and have in _NUMBERS:
        widening = _NUMBERS.index(want) - _NUMBERS.index(have)
        return _CLOSE - widening if widening > 0 else _WRONG // 2
    if wanted[0] == actual[0] >= values.SEQUENCE:
        inner = (_likeness(engine, w, a) for w in wanted[3][-1] for a in actual[3][-1])
        return max(inner, default=_CLOSE) if wanted[3] and actual[3] else _CLOSE
    if want in _PLAIN or have == "object" or (have in _PLAIN and wanted[0] != values.EXTERNAL):
        return _WRONG
    return _UNSURE


def _plain_name(value: Value) -> str:
    name = value[2].lower() if value[0] == values.EXTERNAL else ""
    return _SPELLINGS.get(name, name)
