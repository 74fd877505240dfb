"""Ruby."""

from collections.abc import Iterator
from typing import ClassVar

import tree_sitter_ruby

from codemem.indexer.generic.habits import ImportedName
from codemem.indexer.generic.items import OutlineItem
from codemem.indexer.generic.language import GenericLanguage
from codemem.indexer.generic.resolution.packages import PackageRules
from codemem.indexer.generic.spelling import last_name, qualifier
from codemem.indexer.generic.syntax import QueryMatch, Syntax
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.functions import flags_of, header
from codemem.indexer.inference.values import Location, Value
from codemem.schema.code import CONSTRUCTOR, METHOD, STATIC, TEST


class RubyRules(PackageRules):
    has_open_classes = partial = True
    sees_tests = False

    def included(self, origin: str, specifier: str) -> list[str]:
        relative = specifier.removesuffix(".rb") + ".rb"
        if specifier.startswith("."):
            return self.files.beside(origin, relative)
        return self.files.find(origin, relative, ("lib", "test", "spec"))

    def choose(
        self, engine: Engine, unit: Unit, candidates: list[Value], call: ir.Call
    ) -> list[Value]:
        """A class and its objects may each have a method of one name."""
        on_object = [function for function in candidates if function.kind == values.METHOD]
        on_class = [function for function in candidates if flags_of(engine, function) & STATIC]
        return on_object or on_class or candidates

    def can_override(self, engine: Engine, one: Location, other: Location) -> bool:
        return header(engine, *one).flags & STATIC == header(engine, *other).flags & STATIC


class Ruby(GenericLanguage):
    rules = RubyRules
    implicit_this = has_class_receiver = True
    keywords: ClassVar = {"self": "this"}
    test_paths = r"_(?:test|spec)\.rb$|(?:^|/)(?:spec/|test_\w+\.rb$)"

    def name_of(self, match: QueryMatch, syntax: Syntax) -> str:
        return last_name(super().name_of(match, syntax).lstrip(":"))

    def owner_of(self, match: QueryMatch, syntax: Syntax) -> str:
        return qualifier(super().name_of(match, syntax))

    def member_name(self, name: str, match: QueryMatch) -> str:
        return name.lstrip(":") + ("=" if "assigned" in match.tags else "")

    def imports(self, match: QueryMatch, syntax: Syntax, namespace: str) -> Iterator[ImportedName]:
        folder = "./" if "relative" in match.tags else ""
        yield ImportedName(folder + syntax.text(match.get("source")))

    def is_partial(self, item: OutlineItem) -> bool:
        return True

    def refine(self, item: OutlineItem, syntax: Syntax) -> None:
        if item.flags & METHOD and item.name == "initialize":
            item.flags |= CONSTRUCTOR
        if item.flags & METHOD and item.name.startswith("test_"):
            item.flags |= TEST
        # A `private` section leaves `def self.name`, classes and constants as they are.
        if "static" in item.match.tags or not item.flags & METHOD:
            item.access = "public"


LANGUAGE = Ruby(tree_sitter_ruby.language, "ruby")
