"""Scala."""

from collections.abc import Iterator

import tree_sitter_scala
from tree_sitter import Node

from codemem.indexer.generic.habits import EVERY_NAME, ImportedName
from codemem.indexer.generic.items import OutlineItem
from codemem.indexer.generic.language import GenericLanguage
from codemem.indexer.generic.syntax import QueryMatch, Syntax, parts_of
from codemem.indexer.languages.scala.rules import ScalaRules
from codemem.schema.code import ABSTRACT, CLASS, FUNCTION, PROPERTY


class Scala(GenericLanguage):
    rules = ScalaRules
    implicit_this = True
    test_paths = r"(?:Tests?|Spec|Suite)\.scala$|(?:^|/)src/it/"
    test_decorators = ("Test",)

    def arrange(self, syntax: Syntax) -> None:
        for call in syntax.find("call"):
            if call.node.type == "call_expression":
                _take_arguments(call)
        for parameter in syntax.find("parameter"):
            if _is_in_a_later_list(parameter.node):  # Only the first list chooses an overload.
                parameter.tags = [*parameter.tags, "optional"]
        for function in syntax.find(FUNCTION):
            if extended := _extended_by(function.node):
                function.captures["extends"] = [extended]

    def name_of(self, match: QueryMatch, syntax: Syntax) -> str:
        if match.role == "package" and not match.node.child_by_field_name("body"):
            clauses = (each for each in syntax.find("package") if each.node.parent == syntax.root)
            return ".".join(syntax.text(clause.get("name")) for clause in clauses)
        return super().name_of(match, syntax).strip("`")

    def member_name(self, name: str, match: QueryMatch) -> str:
        return "apply" if "apply" in match.tags else name.strip("`")

    def imports(self, match: QueryMatch, syntax: Syntax, namespace: str) -> Iterator[ImportedName]:
        path: list[str] = []
        for child in (*match.node.children[1:], None):
            if child and child.type == "identifier":
                path.append(syntax.text(child))
            elif child and child.is_named and not child.is_extra:
                selectors = parts_of(child) if child.type == "namespace_selectors" else [child]
                yield from (_selected(".".join(path), each, syntax) for each in selectors)
                path = []
            elif path and (not child or child.type == ","):
                yield ImportedName(".".join(path[:-1]), path[-1], path[-1])
                path = []

    def refine(self, item: OutlineItem, syntax: Syntax) -> None:
        super().refine(item, syntax)
        if item.kind == CLASS and "sealed" in item.words:
            item.flags |= ABSTRACT
        if item.kind == FUNCTION and not item.body:
            item.flags |= ABSTRACT
        if item.kind == FUNCTION and not any(map(_must_be_written, item.node.children)):
            item.flags |= PROPERTY


def _take_arguments(call: QueryMatch) -> None:
    """They are in brackets, or are one block."""
    if given := call.node.child_by_field_name("arguments"):
        inner = parts_of(given)
        is_lambda = given.type == "block" and [each.type for each in inner] == ["lambda_expression"]
        call.captures["arguments" if given.type == "arguments" or is_lambda else "block"] = [given]


def _is_in_a_later_list(parameter: Node) -> bool:
    before = parameter.parent.prev_named_sibling if parameter.parent else None
    return before is not None and before.type == "parameters"


def _extended_by(function: Node) -> Node | None:
    extension = function.parent
    if not extension or extension.type != "extension_definition":
        return None
    lists = (each for each in extension.children if each.type == "parameters")
    receiver = next((one for each in lists for one in parts_of(each)), None)
    return receiver.child_by_field_name("type") if receiver else None


def _selected(package: str, selector: Node, syntax: Syntax) -> ImportedName:
    if selector.type == "namespace_wildcard":
        return ImportedName(package, alias=EVERY_NAME)
    name = syntax.text(selector.child_by_field_name("name") or selector)
    return ImportedName(package, name, syntax.text(selector.child_by_field_name("alias")) or name)


def _must_be_written(parameters: Node) -> bool:
    is_list = parameters.type == "parameters"
    return is_list and not any(word.type in ("implicit", "using") for word in parameters.children)


LANGUAGE = Scala(tree_sitter_scala.language, "scala")
