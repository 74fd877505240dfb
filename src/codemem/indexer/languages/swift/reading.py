"""Swift."""

from typing import ClassVar

import tree_sitter_swift
from tree_sitter import Node

from codemem.indexer.generic.items import OutlineItem
from codemem.indexer.generic.language import GenericLanguage
from codemem.indexer.generic.spelling import INDEX_NAME, last_name, qualifier
from codemem.indexer.generic.syntax import QueryMatch, Syntax, parts_of
from codemem.indexer.languages.swift.rules import SwiftRules
from codemem.schema.code import ASYNC, CLASS, FUNCTION, METHOD, STATIC, TEST

_OPERATIONS = tuple(
    f"{kind}_expression"
    for kind in ("additive", "multiplicative", "comparison", "equality", "infix", "range", "prefix")
)


class Swift(GenericLanguage):
    rules = SwiftRules
    implicit_this = True
    implicit_parameter = "$0"
    keywords: ClassVar = {"self": "this", "super": "super", "Self": "type"}
    test_paths = r"Tests?\.swift$|(?:^|/)\w+Tests/"
    test_decorators = ("Test",)

    def arrange(self, syntax: Syntax) -> None:
        for index in syntax.find("index"):
            index.captures["object"] = [_last_operand(index.one("object"))]
        for call in syntax.find("call"):
            if callee := call.get("callee"):
                call.captures["callee"] = [_last_operand(callee)]
            for part in parts_of(call.get("suffix")):
                if part.type in ("value_arguments", "lambda_literal"):
                    name = "arguments" if part.type == "value_arguments" else "block"
                    call.captures.setdefault(name, []).append(part)
        for parameter in syntax.find("parameter"):
            label = parameter.node.child_by_field_name("external_name")
            if label and syntax.text(label) != "_":
                parameter.captures["label"] = [label]
            if (after := parameter.node.next_sibling) and after.type == "=":
                parameter.tags = [*parameter.tags, "optional"]

    def name_of(self, match: QueryMatch, syntax: Syntax) -> str:
        name = super().name_of(match, syntax).strip("`")
        return last_name(name) if match.role == CLASS else name

    def owner_of(self, match: QueryMatch, syntax: Syntax) -> str:
        return qualifier(super().name_of(match, syntax)) if match.role == CLASS else ""

    def member_name(self, name: str, match: QueryMatch) -> str:
        return INDEX_NAME if name == "subscript" else name.strip("`")

    def is_partial(self, item: OutlineItem) -> bool:
        return not item.is_local

    def is_private_to_file(self, item: OutlineItem) -> bool:
        return item.kind == FUNCTION and item.access == "private"

    def refine(self, item: OutlineItem, syntax: Syntax) -> None:
        super().refine(item, syntax)
        if item.kind == FUNCTION and "class" in item.words:
            item.flags |= STATIC
        if item.kind == FUNCTION and any(child.type == "async" for child in item.node.children):
            item.flags |= ASYNC
        if item.flags & METHOD and item.name.startswith("test") and b"XCTest" in syntax.source:
            item.flags |= TEST
        item.access = _access(item)


def _access(item: OutlineItem) -> str:
    """An extension or a protocol gives its own to its members."""
    if item.words & {"public", "open"}:
        return "public"
    if item.words & {"private", "fileprivate"}:
        return "private"
    is_given = item.parent and item.parent.words & {"extension", "protocol"}
    return item.parent.access if item.parent and is_given else "protected"


def _last_operand(callee: Node) -> Node:
    """The grammar takes `a + f(x)` and `!f(x)` for calls of all that precedes the bracket."""
    while callee.type in _OPERATIONS and callee.children[0].type != ".":
        callee = callee.children[-1]
    return callee


LANGUAGE = Swift(tree_sitter_swift.language, "swift")
