"""Finds the pytest fixture behind a parameter."""

from collections.abc import Iterator
from posixpath import dirname, join

from codemem.indexer.inference import values
from codemem.indexer.inference.classes import declaration
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.memo import query
from codemem.indexer.inference.names import file_member
from codemem.indexer.inference.values import Values
from codemem.indexer.python.imports import find_module
from codemem.indexer.python.layout import module_file
from codemem.indexer.python.marks import fixture_name
from codemem.schema.code import CLASS, TEST


def find_fixture(engine: Engine, unit: Unit, function: str, name: str) -> Values:
    """Look in the test's class, its module, then each `conftest.py` above it and their plugins."""
    scope = unit.scopes[function]
    provides = unit.code.extra.get("fixtures", {}).get(function)
    if provides is None and not scope.flags & TEST:
        return ()
    extends = provides == name  # A fixture that takes the one that it overrides.
    in_class = unit.scopes[scope.parent].kind == CLASS
    if in_class:
        found = declaration(engine, unit.path, scope.parent, fixture_name(name), int(extends))
        if found:
            return found.bound
    for path in _providers(engine, unit.path):
        is_itself = extends and not in_class and path == unit.path
        if not is_itself and (provided := _provided(engine, path, name)):
            return provided
    return ()


def _providers(engine: Engine, path: str) -> Iterator[str]:
    files, folder = [path], path
    while folder:
        folder = dirname(folder)
        if conftest := module_file(engine, join(folder, "conftest")):
            files.append(conftest)
    yield from files
    for file in files:
        for plugin in _plugins(engine, file):
            if (place := find_module(engine, file, plugin)) and (
                found := module_file(engine, place)
            ):
                yield found


@query
def _plugins(engine: Engine, path: str) -> tuple[str, ...]:
    return tuple(engine.unit(path).code.extra.get("pytest_plugins", ()))


@query
def _provided(engine: Engine, path: str, name: str) -> Values:
    """Return the value of a fixture that a file defines or imports."""
    if found := file_member(engine, path, fixture_name(name)):
        return found
    for kind, origin, key, _ in file_member(engine, path, name):
        if kind == values.FUNCTION and origin != path:
            return file_member(engine, origin, fixture_name(key))
    return ()
