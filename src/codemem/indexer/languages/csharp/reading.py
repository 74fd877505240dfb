"""C#."""

import re
from collections.abc import Iterator
from typing import ClassVar

import tree_sitter_c_sharp
from tree_sitter import Tree

from codemem.indexer.generic.items import NAMESPACE, OutlineItem
from codemem.indexer.generic.language import GenericLanguage
from codemem.indexer.generic.paths import nearest
from codemem.indexer.generic.resolution.modules import (
    extra_of,
    module_at,
)
from codemem.indexer.generic.resolution.packages import PackageRules
from codemem.indexer.generic.resolution.rules import rules_of
from codemem.indexer.generic.spelling import EXPORTS, before
from codemem.indexer.generic.syntax import QueryMatch, Syntax
from codemem.indexer.inference.engine import Engine, Entry, Unit, declared
from codemem.indexer.inference.memo import query
from codemem.indexer.inference.values import Values
from codemem.indexer.languages.c.preprocessor import keep_one_branch
from codemem.schema.code import INTERFACE

_CONDITION = re.compile(rb"(?m)^[ \t]*+#[ \t]*+(?:if|elif|else|endif)\b.*")


class CSharpRules(PackageRules):
    """A `global using` is kept as an export of its file, and serves the files nearest to it."""

    overloads = partial = sees_outer_packages = True

    def declarations(self, unit: Unit) -> Iterator[Entry]:
        yield from super().declarations(unit)
        if EXPORTS in extra_of(unit).wildcards:
            yield ("global using",), unit.path

    def root(self, engine: Engine, unit: Unit, name: str) -> Values:
        for path in nearest(declared(engine, "global using"), unit.path):
            if found := _globally_used(engine, path, name):
                return found
        return super().root(engine, unit, name)


@query
def _globally_used(engine: Engine, path: str, name: str) -> Values:
    return rules_of(engine).through_wildcards(engine, module_at(path, EXPORTS), name)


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
