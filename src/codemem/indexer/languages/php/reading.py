"""PHP."""

import re
from collections.abc import Iterator
from typing import ClassVar

import tree_sitter_php

from codemem.indexer.generic.habits import ImportedName
from codemem.indexer.generic.items import OutlineItem
from codemem.indexer.generic.language import GenericLanguage
from codemem.indexer.generic.resolution.outside import outside
from codemem.indexer.generic.resolution.untyped import UntypedRules
from codemem.indexer.generic.spelling import (
    CONSTRUCTOR_NAME,
)
from codemem.indexer.generic.syntax import QueryMatch, Syntax, dotted
from codemem.indexer.inference import ir
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.functions import parameters
from codemem.indexer.inference.values import Value, Values
from codemem.schema.code import CONSTRUCTOR, METHOD, TEST

_SEVERAL_WORDS = re.compile("[a-z][A-Z]")
# Libraries' objects are full of such names.
_COMMON = re.compile(r"(?:get|set|is|has|to|add|with|where|order|find|first|assert)[A-Z][a-z]*")


class PhpRules(UntypedRules):
    def is_telling(self, name: str) -> bool:
        return bool(_SEVERAL_WORDS.search(name)) and not _COMMON.fullmatch(name)

    def accepts(self, engine: Engine, unit: Unit, method: Value, call: int) -> bool:
        listed = parameters(engine, *method.place)
        required = [one for one in listed if not one.has_default and one.mode != ir.REST]
        has_room = len(unit.call(call).given) <= len(listed) or len(required) < len(listed)
        return has_room and len(required) <= len(unit.call(call).given)

    def root(self, engine: Engine, unit: Unit, name: str) -> Values:
        """A function that the file's namespace lacks is sought in the global one."""
        if name.startswith("$"):  # A template is given its variables.
            return ()
        return self.imported(engine, unit, name) if name[:1].islower() else outside(name)

    def included(self, origin: str, specifier: str) -> list[str]:
        return super().included(origin, specifier.lstrip("/"))


class Php(GenericLanguage):
    rules = PhpRules
    has_vague_results = True
    keywords: ClassVar = {"$this": "this", "parent": "super", "self": "type", "static": "type"}
    test_paths = r"Test(?:Case)?\.php$"
    test_decorators = ("Test",)
    wrappers = ("const_declaration",)

    def member_name(self, name: str, match: QueryMatch) -> str:
        if match.role == "member" and "field" in match.tags:
            return f"${name}"
        return CONSTRUCTOR_NAME if name == "__construct" else name

    def imports(self, match: QueryMatch, syntax: Syntax, namespace: str) -> Iterator[ImportedName]:
        if "file" in match.tags:
            yield ImportedName(syntax.text(match.get("source")))
            return
        full_name = dotted("\\".join(map(syntax.text, match.all("source"))))
        package, _, name = full_name.rpartition(".")
        yield ImportedName(package, name, syntax.text(match.get("alias")) or name)

    def refine(self, item: OutlineItem, syntax: Syntax) -> None:
        super().refine(item, syntax)
        if item.name == "__construct":
            item.flags |= CONSTRUCTOR
        in_suite = item.flags & METHOD and item.parent and item.parent.name.endswith("Test")
        if in_suite and item.name.startswith("test"):
            item.flags |= TEST


LANGUAGE = Php(tree_sitter_php.language_php, "php")
