"""How a family names modules, its own and other projects'. See `indexer.borders`."""

from collections.abc import Iterable, Iterator
from typing import cast

from codemem.indexer.facets import Facet
from codemem.indexer.generic.resolution.modules import extra_of, top_names
from codemem.indexer.generic.resolution.packages import PackageRules
from codemem.indexer.generic.spelling import qualify
from codemem.indexer.inference import ir
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.memo import query_or
from codemem.indexer.inference.values import Location, Value
from codemem.schema.trails import Trail


class Ecosystem:
    """The defaults suit the query-driven languages."""

    name = ""  # The registry's.
    left_out: tuple[str, ...] = ()  # The family's languages that import no packages.
    cast_function = ""  # It gives an object of the type that is its first argument.

    def outside(self, engine: Engine, unit: Unit, specifier: str) -> Trail:
        """Return the trail of an import that is not the project's; () for the standard library."""
        raise NotImplementedError

    def free_name(self, engine: Engine, unit: Unit, name: str) -> Trail:
        """Return the trail of a name that nothing binds, where a package needs no import."""
        return ()

    def may_be_wildcard(self, name: str) -> bool:
        return True

    def imports(self, statement: ir.Import) -> Iterator[tuple[str, Trail]]:
        """Yield a specifier and further steps for the module, and for each name taken from it."""
        yield statement.specifier, ()
        yield from ((statement.specifier, (name,)) for name in statement.names)

    def taken_from(self, engine: Engine, unit: Unit, specifier: str) -> tuple[Value, str] | None:
        """Return the project's module and the name, if a specifier names something in one."""
        return None

    def binders(self, engine: Engine, module: Value, name: str) -> Iterable[Location]:
        """Yield each file that may bind a module's member, with what that file calls it."""
        yield module.path, qualify(module.key, name)

    def module_id(self, engine: Engine, module: Value) -> str:
        return qualify(_module_name(engine, module.path), module.key)

    def own_module(self, engine: Engine, unit: Unit) -> str:
        return engine.rules.module_name(unit)

    def other_ids(self, engine: Engine, unit: Unit) -> Iterable[str]:
        """Yield further names by which others import the file."""
        return ()

    def exports(self, unit: Unit) -> Iterator[tuple[str, int]]:
        """Yield each name that others can reach, with any namespace, and its expression."""
        private = set(extra_of(unit).private)
        return ((name, index) for name, index in top_names(unit).items() if name not in private)

    def starred(self, unit: Unit) -> Iterable[str]:
        """Return the names that a wildcard takes from the file, unless it takes all."""
        return ()

    def passed_on(self, unit: Unit) -> dict[str, list[int]]:
        """Return the modules whose names are all offered again, by the offering namespace."""
        return {}

    def wildcards(self, unit: Unit) -> list[int]:
        return [index for group in extra_of(unit).wildcards.values() for index in group]

    def dotted(self, name: str) -> Trail:
        head, *rest = name.split(".")
        return (f"{self.name}:{head}", *rest)

    def is_own(self, engine: Engine, unit: Unit, specifier: str) -> bool:
        return any(value.path for value in engine.rules.imported(engine, unit, specifier))


class SharedPackages(Ecosystem):
    def binders(self, engine: Engine, module: Value, name: str) -> Iterable[Location]:
        rules = cast(PackageRules, engine.rules)
        return rules.definers(engine, module.path, qualify(module.key, name))


@query_or("")
def _module_name(engine: Engine, path: str) -> str:
    return engine.rules.module_name(engine.unit(path))


BORDERS = Facet[Ecosystem]("borders")
