"""Java."""

import tree_sitter_java

from codemem.indexer.generic.items import OutlineItem
from codemem.indexer.generic.language import GenericLanguage
from codemem.indexer.generic.paths import join, nearest
from codemem.indexer.generic.resolution.modules import (
    bound,
)
from codemem.indexer.generic.resolution.packages import PackageRules
from codemem.indexer.generic.spelling import qualify
from codemem.indexer.generic.syntax import Syntax
from codemem.indexer.inference.engine import Engine, Unit, declared
from codemem.indexer.inference.values import Values, union
from codemem.schema.code import CONSTRUCTOR, INTERFACE


class JvmRules(PackageRules):
    overloads = True
    lenient_suffixes = (".kt", ".kts")

    def bases_elsewhere(self, engine: Engine, unit: Unit, key: str) -> Values:
        """An `actual` class of Kotlin, which is marked as a part, implements its `expect` class."""
        name = qualify(unit.namespace, key)
        actual = dict(declared(engine, "part", name))
        rows = dict(declared(engine, "name", name))
        expected = nearest(rows.keys() - actual.keys(), unit.path)
        return union([bound(engine, file, rows[file]) or () for file in expected])

    def leader_of(self, folder: str) -> str | None:
        path = join(folder, "package-info.java")
        return path if path in self.paths else None


class Java(GenericLanguage):
    rules = JvmRules
    implicit_this = True
    test_paths = r"\w(?:Tests?|TestCase|(?<=[a-z])IT)\.java$|(?:^|/)src/\w+Test/"
    test_decorators = ("Test", "ParameterizedTest", "RepeatedTest", "TestFactory")
    wrappers = ("field_declaration", "constant_declaration")

    def refine(self, item: OutlineItem, syntax: Syntax) -> None:
        super().refine(item, syntax)
        if item.access or not item.parent:
            item.access = item.access or "protected"
        elif item.flags & CONSTRUCTOR and "enum" in item.parent.words:
            item.access = "private"
        else:
            item.access = "public" if item.parent.flags & INTERFACE else "protected"


LANGUAGE = Java(tree_sitter_java.language, "java")
