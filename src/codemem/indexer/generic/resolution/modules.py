"""Reads what other files bind and import, in ways that let an edit to them be noticed.

A MODULE value is a namespace, its `key`, in the file at its `path` or as seen from that file.
"""

from collections.abc import Callable, Iterable

from codemem.indexer.generic.extra import Extra
from codemem.indexer.inference import values
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.memo import PATHS, query, query_or
from codemem.indexer.inference.values import Value, Values


def module_at(path: str, namespace: str = "") -> Value:
    return Value(values.MODULE, path, namespace)


def extra_of(unit: Unit) -> Extra:
    return Extra.load(unit.code.extra)


def top_names(unit: Unit) -> dict[str, int]:
    """Return what a file binds outside its functions, by qualified name."""
    return unit.scopes[""].names


@query_or(None)
def bound(engine: Engine, path: str, name: str) -> Values | None:
    """Return what a file binds to a qualified name, or None if it binds no such name."""
    unit = engine.unit(path)
    index = top_names(unit).get(name)
    return None if index is None else engine.evaluate(unit, index)


@query
def wildcards(engine: Engine, path: str, namespace: str) -> Values:
    """Return the modules and classes that a namespace of a file imports whole."""
    unit = engine.unit(path)
    imported = extra_of(unit).wildcards.get(namespace, ())
    return tuple(value for index in imported for value in engine.evaluate(unit, index))


def about_paths(
    engine: Engine, method: Callable[..., Iterable[str]], *arguments: str
) -> tuple[str, ...]:
    """Call a method of the rules that looks at which files exist, so that a new file is noticed."""
    return _asked_of_paths(engine, PATHS, method.__name__, arguments)


@query
def _asked_of_paths(
    engine: Engine, _: str, method: str, arguments: tuple[str, ...]
) -> tuple[str, ...]:
    return tuple(getattr(engine.rules, method)(*arguments))
