"""Java."""

import tree_sitter_java

from codemem.indexer.generic.items import OutlineItem
from codemem.indexer.generic.language import GenericLanguage
from codemem.indexer.generic.syntax import Syntax
from codemem.indexer.languages.jvm.rules import JvmRules
from codemem.schema.code import CONSTRUCTOR, INTERFACE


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
