"""Dart."""

from collections.abc import Iterator

import tree_sitter_dart
from tree_sitter import Node

from codemem.indexer.generic.habits import EVERY_NAME, ImportedName
from codemem.indexer.generic.items import OutlineItem
from codemem.indexer.generic.language import GenericLanguage
from codemem.indexer.generic.syntax import QueryMatch, Syntax, stretched
from codemem.indexer.languages.dart.rules import OWN_LIBRARY, PART, DartRules
from codemem.schema.code import ABSTRACT, ASYNC, CONSTRUCTOR, FUNCTION, METHOD

_ENDS_OF_TYPES = ("type_identifier", "type_arguments", "nullable_type", "function_type")
_AROUND_SIGNATURES = ("method_signature", "declaration", "lambda_expression")
_LISTED = ("initialized_identifier", "static_final_declaration")
# The part of each role that a link follows.
_FOLLOWED = {
    "call": "callee",
    "generic": "type",
    "index": "object",
    "member": "object",
    "same": "value",
}


class Dart(GenericLanguage):
    rules = DartRules
    implicit_this = True
    test_paths = r"_test\.dart$|(?:^|/)(?:integration_test|test_driver)/"

    def arrange(self, syntax: Syntax) -> None:
        starts: dict[int, int] = {}
        for match in syntax.find(*_FOLLOWED):
            if "link" in match.tags:
                _join_chain(match, starts)
        for match in syntax.find("declare", "parameter"):
            if "typed" in match.tags:
                is_listed = match.node.type in _LISTED
                _take_type(match, "type", match.node.parent if is_listed else match.get("target"))
        for match in syntax.find(FUNCTION):
            _join_body(match)

    def return_type(self, item: OutlineItem, syntax: Syntax) -> str:
        last = item.match.get("returns")
        if not last or not last.parent or item.flags & CONSTRUCTOR:
            return ""
        return syntax.between(last.parent.start_byte, last.end_byte)

    def imports(self, match: QueryMatch, syntax: Syntax, namespace: str) -> Iterator[ImportedName]:
        source = syntax.text(match.get("source")).strip("'\"") or OWN_LIBRARY
        name = PART if "part" in match.tags else ""
        yield ImportedName(source, name, syntax.text(match.get("alias")) or EVERY_NAME)

    def refine(self, item: OutlineItem, syntax: Syntax) -> None:
        item.access = "private" if item.name.startswith("_") else "public"
        if item.body and syntax.source.startswith(b"async", item.body.start_byte):
            item.flags |= ASYNC
        if item.flags & METHOD and not (item.body or item.flags & CONSTRUCTOR):
            item.flags |= ABSTRACT


def _join_chain(match: QueryMatch, starts: dict[int, int]) -> None:
    """Let a link stand for its chain so far. `starts` has where the earlier links' chains begin."""
    link, holder = match.node, match.node.parent
    if holder and holder.type == "selector":
        link = holder
    is_first_of_cascade = holder and link.type == "cascade_selector"
    before = _before(holder if holder and is_first_of_cascade else link)
    if before:
        match.captures[_FOLLOWED[match.role]] = [before]
        start = link.start_byte if link.type == "cascade_section" else before.start_byte
        starts[link.id] = starts.get(before.id, start)
        match.node = stretched(link, starts[link.id], link.end_byte)
    elif match.role == "call":
        match.captures["callee"] = match.captures["arguments"]


def _join_body(match: QueryMatch) -> None:
    signature = head = match.node
    if not match.get("returns"):
        _take_type(match, "returns", match.get("name"))
    if signature.parent and signature.parent.type in _AROUND_SIGNATURES:
        head = signature.parent
    body = head.child_by_field_name("body") or head.next_named_sibling
    while body and body.is_extra:
        body = body.next_named_sibling
    end = head.end_byte
    if body and body.type == "function_body":
        match.captures["body"], end = [body], body.end_byte
    extension = head.parent.parent if head.parent else None
    if extension and extension.type == "extension_declaration":
        match.captures["extends"] = extension.children_by_field_name("class")[-1:]
    match.node = stretched(signature, head.start_byte, end)


def _take_type(match: QueryMatch, part: str, name: Node | None) -> None:
    if name and (before := _before(name)) and before.type in _ENDS_OF_TYPES:
        match.captures[part] = [before]


def _before(node: Node) -> Node | None:
    before = node.prev_named_sibling
    while before and before.type in ("comment", "documentation_comment"):
        before = before.prev_named_sibling
    return before


LANGUAGE = Dart(tree_sitter_dart.language, "dart")
