"""Scores how well a value suits the type that a parameter declares."""

from itertools import product

from codemem.indexer.inference import values
from codemem.indexer.inference.classes import bases, lineage
from codemem.indexer.inference.engine import Engine
from codemem.indexer.inference.values import Value

SAME, CLOSE, LOOSE, UNSURE, WRONG = 20, 12, 1, 0, -100

# Narrowest first.
_NUMBERS = ("byte", "char", "short", "int", "long", "float", "double", "decimal")
_PLAIN = (*_NUMBERS, "string", "bool")
_SPELLINGS = {"integer": "int", "boolean": "bool", "character": "char", "any": "object"}
_LITERALS = {"string": "String", "class": "Class"}
_SUPERTYPES = {"class": "type", "string": "charsequence"}


def likeness(engine: Engine, wanted: Value, actual: Value) -> int:
    want, have = _plain_name(wanted), _plain_name(actual)
    if have == "null":
        return WRONG if want in (*_NUMBERS, "bool") and wanted.key.islower() else UNSURE
    if actual.kind in (values.OPAQUE, values.ARGUMENT, values.TYPE) or "." in have:
        return UNSURE
    if wanted.kind == values.VARIABLE or want == "object":
        if actual.kind == values.EXTERNAL and have not in (*_PLAIN, "object"):
            return UNSURE
        return SAME if have == want and wanted.kind == actual.kind else LOOSE
    if actual.kind == values.VARIABLE:
        return max((likeness(engine, wanted, bound) for bound in actual.bound), default=-LOOSE)
    if actual.kind == values.FUNCTION:
        is_callback = wanted.kind == values.FUNCTION or (wanted.kind == values.TUPLE and wanted.key)
        return WRONG if want in _PLAIN else CLOSE if is_callback else UNSURE
    if wanted.is_object:
        line = lineage(engine, *actual.place) if actual.is_object else ()
        return SAME - min(line.index(wanted.place), 7) if wanted.place in line else WRONG
    if (by_descent := _by_descent(engine, wanted, actual)) is not None:
        return by_descent
    if want and want == have:  # `Integer` takes an `int`, but `int` takes it better.
        is_boxed = wanted.key != actual.key and want in _PLAIN and want != "string"
        return SAME - 2 if is_boxed else SAME
    if want and (have.endswith(want) or _SUPERTYPES.get(have) == want):  # StringWriter, Writer
        return CLOSE
    if want in _NUMBERS and have in _NUMBERS:
        widening = _NUMBERS.index(want) - _NUMBERS.index(have)
        return CLOSE - widening if widening > 0 else WRONG // 2
    if wanted.kind == actual.kind and wanted.kind in values.WRAPPERS:
        pairs = (wanted.last, actual.last) if wanted.contents and actual.contents else ((), ())
        return max((likeness(engine, *pair) for pair in product(*pairs)), default=CLOSE)
    if want in _PLAIN or have == "object" or (have in _PLAIN and wanted.kind != values.EXTERNAL):
        return WRONG
    return UNSURE


def _by_descent(engine: Engine, wanted: Value, actual: Value) -> int | None:
    """Judge by what is known of a library's classes, and of ours that extend them."""
    known = engine.rules.ancestors_outside
    if not known("Object") or wanted.kind == values.FUNCTION:
        return None
    want = _LITERALS.get(wanted.key, wanted.key)
    if actual.is_object:
        groups = (
            group for each in lineage(engine, *actual.place) for group in bases(engine, *each)
        )
        outer = [
            each.key for group in groups for v in group if v.kind == values.TYPE for each in v.first
        ]
        if any(want in (name, *known(name)) for name in outer):
            return CLOSE
        return WRONG if all(map(known, outer)) and (known(want) or _is_array(wanted)) else None
    have = _LITERALS.get(actual.key, actual.key)
    if wanted.kind == values.SEQUENCE and actual.kind == values.EXTERNAL and actual in wanted.first:
        return WRONG  # An element is no collection of its like.
    if _is_array(actual) and not _is_array(wanted):
        return WRONG if wanted.key and wanted.kind != values.OPAQUE and actual.last else None
    if (
        not known(have)
        or want == have
        or _plain_name(actual) in (*_NUMBERS, "bool")
        or wanted.kind == values.OPAQUE
    ):
        return None
    if want not in known(have):
        return WRONG
    inside = (
        [likeness(engine, *pair) for pair in product(wanted.last, actual.last)]
        if wanted.contents and actual.contents
        else []
    )
    return min(CLOSE + 6 - min(known(have).index(want), 6), max(inside, default=0) + CLOSE)


def is_plain_type(value: Value) -> bool:
    """Say whether it is a string, a number or the like, from which nothing inherits."""
    return _plain_name(value) in _PLAIN


def _is_array(value: Value) -> bool:
    return value.kind == values.SEQUENCE and not value.key


def _plain_name(value: Value) -> str:
    name = value.key.lower() if value.kind == values.EXTERNAL else ""
    return _SPELLINGS.get(name, name)
