"""Ruby."""

from collections.abc import Iterator
from typing import ClassVar

import tree_sitter_ruby

from codemem.indexer.generic.habits import ImportedName
from codemem.indexer.generic.items import OutlineItem
from codemem.indexer.generic.language import GenericLanguage
from codemem.indexer.generic.spelling import last_name, qualifier
from codemem.indexer.generic.syntax import QueryMatch, Syntax
from codemem.indexer.languages.ruby.rules import RubyRules
from codemem.schema.code import CONSTRUCTOR, METHOD, TEST

_GIVEN_BY_RSPEC = ("described_class", "subject")


class Ruby(GenericLanguage):
    rules = RubyRules
    implicit_this = has_class_receiver = has_main_object = True
    keywords: ClassVar = {"self": "this"}
    test_paths = r"_(?:test|spec)\.rb$|(?:^|/)(?:spec/|test_\w+\.rb$)"

    def name_of(self, match: QueryMatch, syntax: Syntax) -> str:
        return last_name(super().name_of(match, syntax).lstrip(":"))

    def owner_of(self, match: QueryMatch, syntax: Syntax) -> str:
        return qualifier(super().name_of(match, syntax))

    def member_name(self, name: str, match: QueryMatch) -> str:
        if match.tags and match.tags[0] in _GIVEN_BY_RSPEC:
            return match.tags[0]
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
        if item.access == "private_class_method":
            item.access = "private" if "static" in item.match.tags else "public"
        elif "static" in item.match.tags or not item.flags & METHOD:
            item.access = "public"


LANGUAGE = Ruby(tree_sitter_ruby.language, "ruby")
