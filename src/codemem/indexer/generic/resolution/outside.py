"""Types from outside the project. Their objects keep the name, to pick overloads by."""

from codemem.indexer.inference import values
from codemem.indexer.inference.values import Value, Values


def outside_object(type_name: str) -> Values:
    return (Value(values.EXTERNAL, key=type_name),)


def outside(type_name: str) -> Values:
    return (Value(values.TYPE, detail=(outside_object(type_name),)),)


def is_outside(found: Values) -> bool:
    return all(values.is_foreign(v.first if v.kind == values.TYPE else (v,)) for v in found)


def is_untold(value: Value) -> bool:
    """Say whether it came out of a library, which does not say its type. It may be one of ours."""
    return value.kind == values.OPAQUE or (value.kind == values.EXTERNAL and "." in value.key)
