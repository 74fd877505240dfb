"""The methods that an object has although its own type does not define them."""

from collections.abc import Iterator

from codemem.indexer.generic.extra import Implementation
from codemem.indexer.generic.resolution.modules import extra_of
from codemem.indexer.inference import values
from codemem.indexer.inference.classes import owners
from codemem.indexer.inference.dispatch import functions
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
    for key, implementation in trait_methods(unit):
        if not owners(engine, unit.path, key):
            traits = (v for v in engine.evaluate(unit, implementation.base) if v.is_class)
            for trait in traits:
                for method in functions(engine, *trait.place, unit.scopes[key].name, 0):
                    yield Edge(OVERRIDES, key, *method.place)


def trait_methods(unit: Unit) -> list[tuple[str, Implementation]]:
    """Return the key of each method in an `impl Trait for Type`, with that block."""
    blocks = {each.scope: each for each in extra_of(unit).implementations}
    return [
        (key, blocks[scope.parent])
        for key, scope in unit.scopes.items()
        if scope.owner and scope.parent in blocks
    ]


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
