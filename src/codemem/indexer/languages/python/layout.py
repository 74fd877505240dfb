"""Asks `Modules` through queries, so that adding or removing a file re-resolves only its users."""

from typing import Any

from codemem.indexer.inference.engine import Engine
from codemem.indexer.inference.memo import PATHS, query
from codemem.indexer.languages.python.modules import Modules


def module_place(engine: Engine, folder: str, specifier: str) -> str | None:
    found = _module(engine, PATHS, folder, specifier)
    return found[0] if found else None


def root_is_package(engine: Engine) -> bool:
    """It needs no query, because all is resolved afresh when it may have changed."""
    return _modules(engine).root_is_package


def module_file(engine: Engine, place: str) -> str | None:
    """Return a module's file. A namespace package has none."""
    found = _place(engine, PATHS, place)
    return found[0] if found else None


def submodule(engine: Engine, place: str, name: str) -> str | None:
    inner = f"{place}/{name}" if place else name
    return inner if _place(engine, PATHS, inner) else None


def package_contents(engine: Engine, path: str) -> list[str]:
    contents: list[str] = _standing(engine, PATHS, path)[1]
    return contents


def _modules(engine: Engine) -> Modules:
    rules: Any = engine.rules
    modules: Modules = rules.modules
    return modules


@query
def _module(engine: Engine, _: str, folder: str, specifier: str) -> tuple[str, ...]:
    place = _modules(engine).find(folder, specifier)
    return () if place is None else (place,)


@query
def _place(engine: Engine, _: str, place: str) -> tuple[str | None, ...]:
    modules = _modules(engine)
    return (modules.file(place),) if modules.exists(place) else ()


@query
def _standing(engine: Engine, _: str, path: str) -> tuple[Any, ...]:
    """The name is part of the answer, so that a file is resolved again when it changes."""
    return _modules(engine).name(path), _modules(engine).contents(path)
