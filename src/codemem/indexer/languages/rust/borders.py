"""How Rust names modules, its own and other crates'."""

from collections.abc import Iterator
from typing import cast

from codemem.indexer.facets.borders import Ecosystem
from codemem.indexer.generic.resolution.modules import extra_of, top_names
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.languages.rust.registry import REGISTRY
from codemem.indexer.languages.rust.rules import RustRules
from codemem.schema.trails import Trail


class Cargo(Ecosystem):
    name = REGISTRY.name
    _NOT_A_DEPENDENCY = ("std", "core", "alloc", "crate", "self", "super", "mod", "")

    def outside(self, engine: Engine, unit: Unit, specifier: str) -> Trail:
        path = specifier.rpartition("|")[2]
        if path.partition(".")[0] in self._NOT_A_DEPENDENCY or self.is_own(engine, unit, specifier):
            return ()
        return self._renamed(engine, unit, path)

    def free_name(self, engine: Engine, unit: Unit, name: str) -> Trail:
        is_crate = name.islower() and name.isidentifier() and name not in self._NOT_A_DEPENDENCY
        return self._renamed(engine, unit, name) if is_crate else ()

    def _renamed(self, engine: Engine, unit: Unit, path: str) -> Trail:
        package = cast(RustRules, engine.rules).package_around(unit.path)
        crate, dot, rest = path.partition(".")
        return self.dotted((package.renamed.get(crate, crate) if package else crate) + dot + rest)

    def other_ids(self, engine: Engine, unit: Unit) -> list[str]:
        """`Cargo.toml` may give the library's root any name."""
        package = cast(RustRules, engine.rules).package_around(unit.path)
        if package and package.root == unit.path and package.crate != self.own_module(engine, unit):
            return [package.crate]
        return []

    def exports(self, unit: Unit) -> Iterator[tuple[str, int]]:
        return iter(top_names(unit).items())  # With what `pub use` brings in.

    def passed_on(self, unit: Unit) -> dict[str, list[int]]:
        return extra_of(unit).wildcards


BORDERS = Cargo()
