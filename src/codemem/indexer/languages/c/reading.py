"""C and C++. Macros are not expanded: those that would derail the parser are blanked."""

import re
from collections.abc import Iterator
from typing import ClassVar

import tree_sitter_c
import tree_sitter_cpp
from tree_sitter import Node, Tree

from codemem.indexer.generic.habits import EVERY_NAME, ImportedName
from codemem.indexer.generic.items import NAMESPACE, OutlineItem
from codemem.indexer.generic.language import GenericLanguage
from codemem.indexer.generic.spelling import before, enclosing, last_name, qualifier, qualify
from codemem.indexer.generic.syntax import QueryMatch, Syntax, dotted, first_part
from codemem.indexer.languages.c.preprocessor import hide_macros, keep_one_branch
from codemem.indexer.languages.c.rules import CRules
from codemem.schema.code import (
    ABSTRACT,
    CONSTRUCTOR,
    FIELD,
    FUNCTION,
    METHOD,
    STATIC,
    TEST,
    TYPE_ALIAS,
)

_SPECIFIERS = re.compile(
    r"\b(?:static|inline|extern|virtual|explicit|friend|constexpr)\b|\[\[.{0,300}?\]\]"
)


class C(GenericLanguage):
    rules = CRules
    implicit_this = has_detached_methods = True
    keywords: ClassVar = {"this": "this"}
    test_paths = r"(?:^|/)test[-_][^/]*$|[-_](?:unit)?tests?\.\w+$"
    wrappers = ("template_declaration", "type_definition")

    def parse(self, source: bytes) -> Tree:
        source = hide_macros(source)
        tree = super().parse(source)
        if tree.root_node.has_error and (simpler := keep_one_branch(source, tree)) != source:
            return super().parse(simpler)
        return tree

    def admits(self, match: QueryMatch, parent: OutlineItem | None, syntax: Syntax) -> bool:
        if declarator := match.get("declarator"):
            name, function = declared_by(declarator)
            match.captures["name"] = [name]
            if match.role == FUNCTION:
                match.captures["header"] = [function or declarator]
                return function is not None
            if match.role == FIELD:
                return function is None
            # `typedef struct point {...} point` is one definition.
            aliased = match.node.child_by_field_name("type")
            if match.role == TYPE_ALIAS and aliased and aliased.child_by_field_name("body"):
                return syntax.text(aliased.child_by_field_name("name")) not in (
                    "",
                    syntax.text(name),
                )
        return True

    def name_of(self, match: QueryMatch, syntax: Syntax) -> str:
        return last_name(_qualified_name(match, syntax))

    def owner_of(self, match: QueryMatch, syntax: Syntax) -> str:
        return qualifier(_qualified_name(match, syntax))

    def return_type(self, item: OutlineItem, syntax: Syntax) -> str:
        name = item.match.get("name")
        if item.kind != FUNCTION or not name:
            return ""
        return _SPECIFIERS.sub("", syntax.between(item.node.start_byte, name.start_byte))

    def member_name(self, name: str, match: QueryMatch) -> str:
        name = name.removeprefix("template ")
        return name if name.startswith("operator") else before(name, "<")

    def imports(self, match: QueryMatch, syntax: Syntax, namespace: str) -> Iterator[ImportedName]:
        """What `using` names may be in any namespace around it."""
        if "file" in match.tags:
            yield from super().imports(match, syntax, namespace)
            return
        for outer in enclosing(namespace):
            whole = qualify(outer, dotted(syntax.text(match.get("source"))))
            if "using" in match.tags:
                yield ImportedName(qualifier(whole), last_name(whole), last_name(whole))
            else:
                yield ImportedName(whole, alias=EVERY_NAME)

    def is_private_to_file(self, item: OutlineItem) -> bool:
        is_linked = item.kind == FUNCTION and item.node.type == "function_definition"
        return item.access == "private" or not is_linked

    def refine(self, item: OutlineItem, syntax: Syntax) -> None:
        parent = item.parent
        if parent and item.is_member:
            parent.flags |= item.flags & ABSTRACT if item.kind == FUNCTION else 0
        elif "static" in item.words or (parent and parent.kind == NAMESPACE and not parent.name):
            item.access, item.flags = "private", item.flags & ~STATIC
        if item.kind == FUNCTION and item.symbol.split(".")[-2:] == [item.name] * 2:
            item.flags |= CONSTRUCTOR | METHOD
        if item.match.get("macro_argument") and "TEST" in syntax.text(item.match.get("name")):
            item.flags |= TEST


def declared_by(declarator: Node) -> tuple[Node, Node | None]:
    """Return the name inside a declarator, and the function declarator if it names a function."""
    function = None
    while declarator.type.endswith("_declarator"):
        if declarator.type != "parenthesized_declarator":
            function = declarator if declarator.type == "function_declarator" else None
        inner = declarator.child_by_field_name("declarator")
        if not (inner := inner or first_part(declarator)):
            break
        declarator = inner
    return declarator, declarator if declarator.type == "operator_cast" else function


def _qualified_name(match: QueryMatch, syntax: Syntax) -> str:
    """Name a function, and one that a macro such as `TEST(Suite, name)` makes, with dots."""
    if arguments := [syntax.text(node) for node in match.all("macro_argument")]:
        return ".".join(arguments[:2])
    name = syntax.text(match.get("name"))
    scope, operator, rest = name.partition("operator")
    if operator and not (
        scope[-1:].isalnum() or rest[:1].isalnum() or "_" in scope[-1:] + rest[:1]
    ):
        symbol = "()" if rest.lstrip().startswith("(") else before(rest, "(").rstrip()
        return f"{dotted(scope)}.operator{symbol}".lstrip(".")
    return dotted(name)


PLAIN = C(tree_sitter_c.language, "c")
CPP = C(tree_sitter_cpp.language, "cpp", "c")
