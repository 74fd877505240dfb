from posixpath import dirname, join

import tree_sitter_python

from codemem.indexer.generic.language import GenericLanguage
from codemem.indexer.generic.resolution.modules import about_paths, module_at
from codemem.indexer.generic.resolution.rules import GenericRules
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.values import OUTSIDE, Values


class StarlarkRules(GenericRules):
    def imported(self, engine: Engine, unit: Unit, specifier: str) -> Values:
        found = about_paths(engine, self.files_labelled, unit.path, specifier)
        return tuple(map(module_at, found)) or OUTSIDE

    def files_labelled(self, origin: str, label: str) -> list[str]:
        """Read `//tools:defs.bzl`, or `:defs.bzl` for a file in the same folder."""
        folder, _, name = label.partition(":")
        path = join(folder.removeprefix("//") if folder else dirname(origin), name)
        return [path] if path in self.paths else []


class Starlark(GenericLanguage):
    rules = StarlarkRules
    hoists_variables = True
    test_paths = r"_test\.bzl$"


LANGUAGE = Starlark(tree_sitter_python.language, "starlark")
