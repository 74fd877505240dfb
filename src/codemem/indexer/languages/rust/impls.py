"""The methods that an object has although its own type does not define them."""

from collections.abc import Iterator

from codemem.indexer.generic.resolution.modules import extra_of
from codemem.indexer.inference import values
from codemem.indexer.inference.classes import member_names, owners
from codemem.indexer.inference.engine import Engine, Unit, declared
from codemem.indexer.inference.members import methods, operator_result
from codemem.indexer.inference.values import Value, Values
from codemem.indexer.languages.rust import library
from codemem.schema.code import OVERRIDES, Edge, symbol_of


def given_to_outsider(engine: Engine, owner: Value, name: str) -> Values:
    """Return what `impl` gives a type that is known only by name: a library's, or a macro's."""
    objects = owner.first if owner.kind == values.TYPE else (owner,)
    symbols = [f"{each.key}.{name}" for each in objects if each.kind == values.EXTERNAL]
    attached = declared(engine, "attached", name) if library.has_unusual_name(name) else ()
    return tuple(
        Value(values.FUNCTION, path, key)
        if owner.kind == values.TYPE
        else Value(values.METHOD, path, key, Value(values.OBJECT))
        for path, key in attached
        if symbol_of(key) in symbols and not owners(engine, path, key)
    )


def overrides_for_outsiders(engine: Engine, unit: Unit) -> Iterator[Edge]:
    """Link such a type's methods to their trait's. The engine does so for the project's types."""
    for type_name, _, base in extra_of(unit).implementations:
        for trait in (each for each in engine.evaluate(unit, base) if each.kind == values.CLASS):
            for name in member_names(engine, *trait.place).bound:
                key = f"{type_name}.{name}"
                if key in unit.scopes and not owners(engine, unit.path, key):
                    yield Edge(OVERRIDES, key, trait.path, f"{trait.key}.{name}")


def dereferenced(engine: Engine, owner: Value, name: str) -> Values:
    """Return what a guard protects, or what a type's own `deref` gives."""
    if owner.key == library.GUARD and owner.kind == values.SEQUENCE:
        return owner.first
    if not owner.is_object or name in library.LIBRARY.identities:
        return ()
    found = operator_result(engine, owner, "deref")
    # Types may lead to each other, and one step serves most.
    return tuple(
        [each for each in found if not (each.is_object and methods(engine, each, "deref"))]
    )
