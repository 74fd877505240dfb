"""Python: `lowering` reads a file, and `rules` says what its names mean among the others."""

from collections.abc import Iterator

from tree_sitter import Tree

from codemem.indexer.language import SourceTree
from codemem.indexer.languages.python import OWN_PACKAGES, is_template, syntax
from codemem.indexer.languages.python.modules import Modules, is_test_path
from codemem.schema.code import FileFacts, ResolvedFile

_MODULES = "modules"


class Python:
    def parse(self, source: bytes) -> Tree:
        return syntax.parse(source)

    def extract(self, source: bytes) -> FileFacts:
        from codemem.indexer.languages.python.lowering.handlers import lower

        return lower(source)

    def is_test(self, path: str) -> bool:
        return is_test_path(path)

    def resolve(self, tree: SourceTree) -> Iterator[tuple[str, ResolvedFile]]:
        from codemem.indexer.inference.project import resolve
        from codemem.indexer.languages.python.rules import PythonRules

        places = {Modules.place(path).removeprefix("src/") for path in tree.changed or ()}
        if tree.paths_differ and not places.isdisjoint(("", *OWN_PACKAGES)):
            tree.drop_notes()  # The root, or a framework, may have become a package of the project.
        return resolve(tree, PythonRules(_modules(tree)))


def _modules(tree: SourceTree) -> Modules:
    """They depend on the paths alone, and take time in proportion to the whole project."""
    if not tree.paths_differ and (kept := tree.notes(_MODULES)):
        modules = Modules(())
        vars(modules).update(kept[0])
    else:
        modules = Modules(path for path in tree.languages if not is_template(path))
        tree.set_note(_MODULES, vars(modules))
    return modules


LANGUAGE = Python()
