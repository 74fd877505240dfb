"""How Python names modules, its own and other projects'."""

import builtins
from collections.abc import Iterable, Iterator
from sys import stdlib_module_names
from typing import cast

from codemem.indexer.facets.borders import Ecosystem
from codemem.indexer.generic.paths import join
from codemem.indexer.generic.spelling import qualify
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.memo import PATHS, query_or
from codemem.indexer.inference.values import Location, Value
from codemem.indexer.languages.python.imports import find_module
from codemem.indexer.languages.python.layout import module_file
from codemem.indexer.languages.python.registry import REGISTRY
from codemem.indexer.languages.python.rules import PythonRules
from codemem.schema.trails import Trail


class PyPI(Ecosystem):
    name = REGISTRY.name
    left_out = ("template",)
    cast_function = "typing.cast"

    def outside(self, engine: Engine, unit: Unit, specifier: str) -> Trail:
        module, colon, name = specifier.partition(":")
        top = module.partition(".")[0]
        if not top or top in stdlib_module_names or top == "typing_extensions":
            return ()
        if find_module(engine, unit.path, module) is not None:
            return ()
        return self.dotted(top if colon and not name else qualify(module, name))

    def may_be_wildcard(self, name: str) -> bool:
        return not name.startswith("_") and not hasattr(builtins, name)

    def imports(self, statement: ir.Import) -> Iterator[tuple[str, Trail]]:
        yield statement.specifier, ()
        yield from ((f"{statement.specifier}:{name}", ()) for name in statement.names)

    def taken_from(self, engine: Engine, unit: Unit, specifier: str) -> tuple[Value, str] | None:
        module, _, name = specifier.partition(":")
        place = find_module(engine, unit.path, module) if name else None
        if place is None or module_file(engine, place) == unit.path:
            return None
        return Value(values.MODULE, place), name

    def binders(self, engine: Engine, module: Value, name: str) -> Iterable[Location]:
        path = module_file(engine, module.path)
        return [(path, name)] if path else []

    def module_id(self, engine: Engine, module: Value) -> str:
        return _python_module(engine, PATHS, module.path)

    def own_module(self, engine: Engine, unit: Unit) -> str:
        return _python_module(
            engine, PATHS, cast(PythonRules, engine.rules).modules.place(unit.path)
        )

    def exports(self, unit: Unit) -> Iterator[tuple[str, int]]:
        return iter(unit.scopes[""].names.items())

    def starred(self, unit: Unit) -> Iterable[str]:
        return unit.code.extra or ()

    def passed_on(self, unit: Unit) -> dict[str, list[int]]:
        return {"": unit.code.wildcards}

    def wildcards(self, unit: Unit) -> list[int]:
        return unit.code.wildcards


@query_or("")
def _python_module(engine: Engine, _: str, place: str) -> str:
    modules = cast(PythonRules, engine.rules).modules
    return modules.name(modules.file(place) or join(place, "__init__.py"))


BORDERS = PyPI()
