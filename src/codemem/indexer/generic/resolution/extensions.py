"""Extension methods: functions that are called as members of their first parameter."""

from codemem.indexer.inference import values
from codemem.indexer.inference.classes import lineage
from codemem.indexer.inference.engine import Engine, declared
from codemem.indexer.inference.functions import parameter_types
from codemem.indexer.inference.values import Location, Value, Values


def extension_methods(engine: Engine, owner: Value, name: str) -> Values:
    receiver = owner.as_kind(values.OBJECT) if owner.is_object else owner
    return tuple(
        Value(values.METHOD, path, key, receiver)
        for path, key in declared(engine, "extension", name)
        if _extends(engine, (path, key), owner)
    )


def _extends(engine: Engine, function: Location, owner: Value) -> bool:
    line = lineage(engine, *owner.place) if owner.is_object else ()
    for _, extended in parameter_types(engine, *function)[:1]:
        for value in extended:
            if value.kind == values.VARIABLE:
                return not value.bound or any(bound.place in line for bound in value.bound)
            is_alike = value.kind == owner.kind != values.OPAQUE and not value.is_object
            if value.place in line or (is_alike and value.key.lower() == owner.key.lower()):
                return True
    return False
