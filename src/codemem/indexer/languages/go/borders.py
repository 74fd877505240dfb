"""How Go names packages, its own and other modules'."""

from collections.abc import Iterator
from typing import cast

from codemem.indexer.facets.borders import SharedPackages
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.values import Value
from codemem.indexer.languages.go.registry import REGISTRY
from codemem.indexer.languages.go.rules import GoRules
from codemem.schema.trails import Trail


class Go(SharedPackages):
    name = REGISTRY.name

    def outside(self, engine: Engine, unit: Unit, specifier: str) -> Trail:
        head = specifier.partition("/")[0]
        is_standard = "." not in head and head not in cast(GoRules, engine.rules).required_hosts
        if is_standard or self.is_own(engine, unit, specifier):
            return ()
        return (f"{self.name}:{specifier}",)

    def may_be_wildcard(self, name: str) -> bool:
        return name[:1].isupper()

    def module_id(self, engine: Engine, module: Value) -> str:
        return ""  # A package is never a value.

    def exports(self, unit: Unit) -> Iterator[tuple[str, int]]:
        return ((name, index) for name, index in super().exports(unit) if name[:1].isupper())


BORDERS = Go()
