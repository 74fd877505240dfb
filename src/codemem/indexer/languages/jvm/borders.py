"""How Java and Kotlin name packages, their own and other projects'."""

from codemem.indexer.facets.borders import SharedPackages
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.values import Value
from codemem.indexer.languages.jvm.registry import REGISTRY
from codemem.schema.trails import Trail


class Maven(SharedPackages):
    name = REGISTRY.name

    def outside(self, engine: Engine, unit: Unit, specifier: str) -> Trail:
        """A package can be spread over projects, so only a class is surely this one's."""
        found = engine.rules.imported(engine, unit, specifier)
        if specifier.startswith(("java.", "kotlin.")) or any(value.is_class for value in found):
            return ()
        return self.dotted(specifier)

    def free_name(self, engine: Engine, unit: Unit, name: str) -> Trail:
        return self.dotted(name) if name in ("com", "org", "net", "io") else ()

    def module_id(self, engine: Engine, module: Value) -> str:
        return module.key


BORDERS = Maven()
