"""Scores how well a value suits the type that a parameter declares."""

from itertools import product

from codemem.indexer.inference import values
from codemem.indexer.inference.classes import lineage
from codemem.indexer.inference.engine import Engine
from codemem.indexer.inference.values import Value

SAME, CLOSE, LOOSE, UNSURE, WRONG = 20, 12, 1, 0, -100

# Narrowest first.
_NUMBERS = ("byte", "char", "short", "int", "long", "float", "double", "decimal")
_PLAIN = (*_NUMBERS, "string", "bool")
_SPELLINGS = {"integer": "int", "boolean": "bool", "character": "char", "any": "object"}
_SUPERTYPES = {"class": "type", "string": "charsequence"}


def likeness(engine: Engine, wanted: Value, actual: Value) -> int:
    want, have = _plain_name(wanted), _plain_name(actual)
    if have == "null":
        return WRONG if want in (*_NUMBERS, "bool") and wanted.key.islower() else UNSURE
    if actual.kind in (values.OPAQUE, values.ARGUMENT, values.TYPE) or "." in have:
        return UNSURE
    if wanted.kind == values.VARIABLE or want == "object":
        is_known = actual.kind != values.EXTERNAL or have in (*_PLAIN, "object")
        return (SAME if have == want and wanted.kind == actual.kind else LOOSE) * is_known
    if actual.kind == values.VARIABLE:
        return max((likeness(engine, wanted, bound) for bound in actual.bound), default=-LOOSE)
    if actual.kind == values.FUNCTION:
        return WRONG if want in _PLAIN else CLOSE if wanted.kind == values.FUNCTION else UNSURE
    if wanted.is_object:
        line = lineage(engine, *actual.place) if actual.is_object else ()
        return SAME - min(line.index(wanted.place), 7) if wanted.place in line else WRONG
    if want and want == have:  # `Integer` takes an `int`, but `int` takes it better.
        return SAME - 2 * (wanted.key != actual.key and want in _PLAIN and want != "string")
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


def _plain_name(value: Value) -> str:
    name = value.key.lower() if value.kind == values.EXTERNAL else ""
    return _SPELLINGS.get(name, name)
