"""Lua."""

import re
from collections.abc import Iterator
from typing import ClassVar

import tree_sitter_lua

from codemem.indexer.generic.habits import ImportedName
from codemem.indexer.generic.items import OutlineItem
from codemem.indexer.generic.language import GenericLanguage
from codemem.indexer.generic.spelling import last_name, qualifier
from codemem.indexer.generic.syntax import QueryMatch, Syntax, first_part
from codemem.indexer.languages.lua.rules import LuaRules
from codemem.schema.code import CLASS, FUNCTION, METHOD, STATIC

_COMMENT_MARKS = re.compile(r"\A--\[=*\[|\]=*\]\Z|^[ \t]*--+ ?", re.MULTILINE)
_HOLDS_FUNCTIONS = "holder"


class Lua(GenericLanguage):
    rules = LuaRules
    has_detached_methods = True
    keywords: ClassVar = {"self": "this"}
    wrappers = ("variable_declaration",)
    test_paths = r"_(?:spec|test)\.lua$|(?:^|/)(?:spec/|test_\w+\.lua$)"

    def arrange(self, syntax: Syntax) -> None:
        functions = syntax.find(FUNCTION)
        owners = {syntax.text(function.get("owner")) for function in functions}
        tables = {function.node.parent for function in functions}
        returned = {syntax.text(export.get("value")) for export in syntax.find("export")}
        declarations = {local.get("target"): local for local in syntax.find("declare")}
        for table in syntax.find(CLASS):
            name, made = syntax.text(table.get("name")), table.one("made")
            is_module = name in returned and made.type == "table_constructor"
            is_holder = name in owners or is_module or (made in tables and _is_outermost(table))
            if is_holder and not re.fullmatch(r"require\W+[\w./-]+\W+", syntax.text(made)):
                table.tags = [_HOLDS_FUNCTIONS]
                owners.discard(name)
                if local := declarations.get(table.one("name")):
                    del local.captures["value"]  # It is read as the inside of the class.

    def admits(self, match: QueryMatch, parent: OutlineItem | None, syntax: Syntax) -> bool:
        if match.role == "object":  # The table that a class is made of is that class.
            return not parent or parent.match.get("made") != match.node
        return match.role != CLASS or _HOLDS_FUNCTIONS in match.tags

    def name_of(self, match: QueryMatch, syntax: Syntax) -> str:
        return last_name(syntax.text(match.get("name")))

    def owner_of(self, match: QueryMatch, syntax: Syntax) -> str:
        return syntax.text(match.get("owner")) or qualifier(syntax.text(match.get("name")))

    def imports(self, match: QueryMatch, syntax: Syntax, namespace: str) -> Iterator[ImportedName]:
        yield ImportedName(syntax.text(match.get("source")))

    def is_private_to_file(self, item: OutlineItem) -> bool:
        return "local" in item.words

    def refine(self, item: OutlineItem, syntax: Syntax) -> None:
        item.docstring = _COMMENT_MARKS.sub("", item.docstring).strip()
        if item.kind == FUNCTION and (item.owner or item.is_member):
            item.flags |= METHOD if _takes_self(item, syntax) else METHOD | STATIC
        if item.kind == FUNCTION and "local" in item.words:
            item.access = "private"


def _takes_self(function: OutlineItem, syntax: Syntax) -> bool:
    name, parameters = map(function.node.child_by_field_name, ("name", "parameters"))
    return ":" in syntax.text(name) or syntax.text(first_part(parameters)) == "self"


def _is_outermost(table: QueryMatch) -> bool:
    around = table.node.parent
    if around and around.type == "variable_declaration":
        around = around.parent
    return around is not None and around.type == "chunk"


LANGUAGE = Lua(tree_sitter_lua.language, "lua")
