"""How JavaScript and TypeScript name modules, their own and other packages'."""

from collections.abc import Iterator
from typing import cast

from codemem.indexer.facets.borders import Ecosystem
from codemem.indexer.generic.paths import without_suffix
from codemem.indexer.generic.resolution.modules import about_paths, extra_of, top_names
from codemem.indexer.generic.spelling import EXPORTS, qualify
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.values import Value
from codemem.indexer.languages.node.manifests import split_specifier
from codemem.indexer.languages.node.registry import REGISTRY
from codemem.indexer.languages.node.rules import NodeRules
from codemem.schema.trails import Trail


class Npm(Ecosystem):
    name = REGISTRY.name

    def outside(self, engine: Engine, unit: Unit, specifier: str) -> Trail:
        if specifier.startswith((".", "/", "#", "node:")) or self.is_own(engine, unit, specifier):
            return ()
        key, inner = split_specifier(specifier)
        around = cast(NodeRules, engine.rules).specifiers.packages_around(unit.path)
        package = next((each.installed_as(key)[0] for each in around if each.lists(key)), key)
        return ("/".join([f"{self.name}:{package}", *inner]),)

    def may_be_wildcard(self, name: str) -> bool:
        return False

    def module_id(self, engine: Engine, module: Value) -> str:
        return qualify(f"./{module.path}", _without_exports(module.key))

    def own_module(self, engine: Engine, unit: Unit) -> str:
        return f"./{unit.path}"

    def other_ids(self, engine: Engine, unit: Unit) -> Iterator[str]:
        """Try the specifiers that might lead to the file, and keep those that do."""
        rules = cast(NodeRules, engine.rules)
        named = [each for each in rules.specifiers.packages_around(unit.path) if each.name]
        for package in named[:1]:
            within = unit.path[len(package.folder) :].lstrip("/")
            inner = without_suffix(within).removesuffix("/index")
            bare = inner.removeprefix("src/")
            ends = {"", f"/{inner}", f"/{bare}", f"/dist/{bare}", f"/lib/{bare}"}
            ends |= {key[1:] for key in package.exports if key.startswith("./")}
            for specifier in sorted(package.name + end for end in ends):
                if unit.path in about_paths(engine, rules.files_named, "", specifier):
                    yield specifier

    def exports(self, unit: Unit) -> Iterator[tuple[str, int]]:
        named = top_names(unit).items()
        return ((_without_exports(n), index) for n, index in named if n.startswith(EXPORTS))

    def passed_on(self, unit: Unit) -> dict[str, list[int]]:
        return {"": extra_of(unit).wildcards.get(EXPORTS, [])}


def _without_exports(name: str) -> str:
    return name.removeprefix(EXPORTS).removeprefix(".")


BORDERS = Npm()
