"""Extensions: functions that are called as members of their first parameter.

What a library's types inherit is not known, and often neither is the type of what it returns. So
an extension that the caller has in sight is believed unless the receiver is known not to fit.
"""

from collections.abc import Callable

from codemem.indexer.generic.paths import nearest
from codemem.indexer.generic.resolution.likeness import is_plain_type
from codemem.indexer.generic.resolution.outside import is_untold
from codemem.indexer.inference import values
from codemem.indexer.inference.classes import bases, lineage
from codemem.indexer.inference.engine import Engine, declared
from codemem.indexer.inference.functions import concrete, parameter_types
from codemem.indexer.inference.values import OUTSIDE, Location, Value, Values

_NO, _PERHAPS, _SURELY = range(3)
_EVERYTHING = ("object", "Object", "Any")


def extensions_of(
    engine: Engine, origin: str, owners: Values, name: str, is_in_sight: Callable[[Location], bool]
) -> list[Value]:
    """Return the extensions of a name that code in the file `origin` may call on some values."""
    candidates = declared(engine, "extension", name)
    if not candidates:
        return []
    in_sight = list(filter(is_in_sight, candidates))
    found = []
    for owner in concrete(engine, owners) or OUTSIDE:
        receiver = values.instance_form(owner)
        fits = {function: _fit(engine, function, receiver) for function in candidates}
        fitting = [function for function in in_sight if fits[function] == _SURELY]
        fitting = fitting or [function for function in in_sight if fits[function] == _PERHAPS]
        fitting = fitting or [function for function in candidates if fits[function] == _SURELY]
        # No subclass overrides an extension.
        receiver = receiver.as_kind(values.OBJECT) if receiver.is_object else receiver
        found += [Value(values.METHOD, *one, receiver) for one in _nearest(engine, fitting, origin)]
    return found


def _nearest(engine: Engine, functions: list[Location], origin: str) -> list[Location]:
    """Functions with the same parameters are not overloads: they belong to different builds."""
    alike: dict[tuple[Values, ...], list[Location]] = {}
    for function in functions:
        types = tuple([held for _, held in parameter_types(engine, *function)])
        alike.setdefault(types, []).append(function)
    return [
        (path, key)
        for group in alike.values()
        for path, key in group
        if path in nearest(dict(group), origin)
    ]


def _fit(engine: Engine, function: Location, owner: Value) -> int:
    extended = [each for _, held in parameter_types(engine, *function)[:1] for each in held]
    return max((_fit_of_type(engine, each, owner) for each in extended), default=_PERHAPS)


def _fit_of_type(engine: Engine, extended: Value, owner: Value) -> int:
    if is_untold(owner):
        return _PERHAPS
    if extended.key in _EVERYTHING:
        return _SURELY
    line = lineage(engine, *owner.place) if owner.is_object else ()
    if extended.kind == values.VARIABLE:  # A library's class is not kept as a bound.
        fits = not extended.bound or any(bound.place in line for bound in extended.bound)
        return _PERHAPS if fits else _NO
    if extended.is_object:
        return _SURELY if extended.place in line else _NO
    if _hold_different_classes(engine, extended, owner):
        return _NO
    if extended.kind == owner.kind and extended.key.lower() == owner.key.lower():
        return _SURELY
    if owner.is_object:
        listed = (base for each in line for group in bases(engine, *each) for base in group)
        return _PERHAPS if any(not base.is_class for base in listed) else _NO
    return _NO if is_plain_type(extended) and owner.kind != values.TYPE else _PERHAPS


def _hold_different_classes(engine: Engine, extended: Value, owner: Value) -> bool:
    if not (extended.kind == owner.kind == values.SEQUENCE and extended.first and owner.first):
        return False
    pairs = ((wanted, held) for wanted in extended.first for held in owner.first)
    return all(_fit_of_type(engine, *pair) == _NO for pair in pairs)
