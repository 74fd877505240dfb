"""Finds what a bare name holds, from its scope outwards."""

from codemem.indexer.inference import values
from codemem.indexer.inference.classes import declaration
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.ir import UNKNOWN
from codemem.indexer.inference.members import member
from codemem.indexer.inference.memo import query
from codemem.indexer.inference.values import Values
from codemem.schema.code import CLASS


def lookup(engine: Engine, unit: Unit, key: str, name: str) -> Values:
    while key:
        scope = unit.scopes[key]
        if scope.kind != CLASS and name in scope.names:
            return _bound(engine, unit.path, key, name)
        key = scope.parent
    if name in unit.scopes[""].names:
        return file_member(engine, unit.path, name)
    found = file_member(engine, unit.path, name) if unit.code.wildcards else ()
    return found or engine.rules.free_name(engine, unit, name)


@query
def _bound(engine: Engine, path: str, key: str, name: str) -> Values:
    unit = engine.unit(path)
    scope = unit.scopes.get(key)
    return engine.evaluate(unit, scope.names.get(name, UNKNOWN)) if scope else ()


@query
def file_member(engine: Engine, path: str, name: str) -> Values:
    """Return what a file binds to a name at its top level, or imports with a wildcard."""
    unit = engine.unit(path)
    index = unit.scopes[""].names.get(name)
    if index is not None:
        return engine.evaluate(unit, index)
    for wildcard in reversed(unit.code.wildcards):
        for source in engine.evaluate(unit, wildcard):
            found: Values = ()
            if source.kind == values.MODULE:
                found = engine.rules.wildcard_member(engine, source, name)
            elif source.kind == values.CLASS and declaration(engine, *source.place, name, 0):
                found = member(engine, (source,), name)
            if found:
                return found
    return ()
