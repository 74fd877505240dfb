"""Types from outside the project. Their objects keep the name, to pick overloads by."""

from codemem.indexer.inference import values
from codemem.indexer.inference.values import Value, Values


def outside_object(type_name: str) -> Values:
    return (Value(values.EXTERNAL, key=type_name),)


def outside(type_name: str) -> Values:
    return (Value(values.TYPE, detail=(outside_object(type_name),)),)


def is_outside(found: Values) -> bool:
    return all(values.is_foreign(v.first if v.kind == values.TYPE else (v,)) for v in found)
