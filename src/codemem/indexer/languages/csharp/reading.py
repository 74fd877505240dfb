"""C#."""

import re
from typing import ClassVar

import tree_sitter_c_sharp
from tree_sitter import Tree

from codemem.indexer.generic.items import NAMESPACE, OutlineItem
from codemem.indexer.generic.language import GenericLanguage
from codemem.indexer.generic.spelling import before
from codemem.indexer.generic.syntax import QueryMatch, Syntax
from codemem.indexer.languages.c.preprocessor import keep_one_branch
from codemem.indexer.languages.csharp.rules import CSharpRules
from codemem.schema.code import INTERFACE

_CONDITION = re.compile(rb"(?m)^[ \t]*+#[ \t]*+(?:if|elif|else|endif)\b.*")


class CSharp(GenericLanguage):
    rules = CSharpRules
    implicit_this = True
    keywords: ClassVar = {"this": "this", "base": "super"}
    test_paths = r"Tests?\.cs$|\.\w*Tests?/"
    test_decorators = ("Fact", "Theory", "Test", "TestCase", "TestMethod")
    wrappers = ("variable_declaration", "field_declaration")

    def parse(self, source: bytes) -> Tree:
        """Read every side of an `#if`. Where the sides do not fit together, keep the first."""
        tree = super().parse(_without_conditions(source))
        if tree.root_node.has_error and _CONDITION.search(source):
            first_sides = keep_one_branch(source, super().parse(source))
            return super().parse(_without_conditions(first_sides))
        return tree

    def name_of(self, match: QueryMatch, syntax: Syntax) -> str:
        prefix = {"operator": "operator", "destructor": "~"}.get("".join(match.tags), "")
        return prefix + super().name_of(match, syntax)

    def member_name(self, name: str, match: QueryMatch) -> str:
        return before(name, "<")

    def is_partial(self, item: OutlineItem) -> bool:
        return "partial" in item.words

    def refine(self, item: OutlineItem, syntax: Syntax) -> None:
        super().refine(item, syntax)
        if item.access:
            return
        if "internal" in item.words or not item.parent or item.parent.kind == NAMESPACE:
            item.access = "protected"
        else:
            item.access = "public" if item.parent.flags & INTERFACE else "private"


def _without_conditions(source: bytes) -> bytes:
    return _CONDITION.sub(lambda found: b" " * len(found[0]), source)


LANGUAGE = CSharp(tree_sitter_c_sharp.language, "csharp")
