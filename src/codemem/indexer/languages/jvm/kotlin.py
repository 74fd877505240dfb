"""Kotlin."""

import re
from collections.abc import Iterator

import tree_sitter_kotlin
from tree_sitter import Node, Tree

from codemem.indexer.generic.habits import EVERY_NAME, ImportedName
from codemem.indexer.generic.items import OutlineItem
from codemem.indexer.generic.language import GenericLanguage
from codemem.indexer.generic.syntax import QueryMatch, Syntax
from codemem.indexer.languages.jvm.rules import JvmRules
from codemem.schema.code import ABSTRACT, ASYNC, CLASS

# The grammar ends a class at a line break, even when its constructor stands on the next line.
_BEFORE_CONSTRUCTOR = re.compile(
    rb"(?P<head>\bclass \w++(?:<[^\n{]{0,300}>)?)"
    rb"(?:\s*+//.*+)*+\s++(?=(?:@?\w++\s++){0,4}?constructor\()"
)
# It also wants a line break before a class's `}`, and none after an accessor's annotation.
# It takes some names for keywords, and the type in `@Composable (() -> Unit)` for arguments.
_OTHER_TRAPS = re.compile(
    rb'''(?P<text>""".*?"""|"(?:[^"\\\n]|\\.)*+"|//[^\n]*+|/\*.*?(?:\*/|\Z))'''
    rb"|\b(?P<name>get(?=\(\w)|(?:by|final)(?=[.)]| =))"
    rb"|(?<=\S) (?=\})|@\w++(?:\([^\n]{0,300}\))?(?=\s++[gs]et\(| \()",
    re.DOTALL,
)


class Kotlin(GenericLanguage):
    rules = JvmRules
    implicit_this = True
    test_paths = r"Tests?\.kt$|(?:^|/)src/\w+Test/"
    test_decorators = ("Test", "ParameterizedTest", "RepeatedTest", "TestFactory")

    def parse(self, source: bytes) -> Tree:
        source = _BEFORE_CONSTRUCTOR.sub(lambda m: m["head"].ljust(len(m.group())), source)
        tree = super().parse(source)
        if tree.root_node.has_error:
            source = _OTHER_TRAPS.sub(_mend, source)
            tree = super().parse(source)
        misread = [mark for node in tree.root_node.children for mark in _misread_annotations(node)]
        return super().parse(_as_comments(source, misread)) if misread else tree

    def name_of(self, match: QueryMatch, syntax: Syntax) -> str:
        if "constructor" in match.tags and not match.get("name"):
            return "constructor"
        return super().name_of(match, syntax).strip("`")

    def member_name(self, name: str, match: QueryMatch) -> str:
        """A call to a capitalised name may be to a class, so it is not kept apart."""
        return name if name[:1].isupper() else super().member_name(name.strip("`"), match)

    def imports(self, match: QueryMatch, syntax: Syntax, namespace: str) -> Iterator[ImportedName]:
        source = syntax.text(match.get("source"))
        package, _, name = source.replace(".Companion.", ".").rpartition(".")
        if "wildcard" in match.tags:
            yield ImportedName(source, alias=EVERY_NAME)
        else:
            yield ImportedName(package, name, syntax.text(match.get("alias")) or name)

    def is_partial(self, item: OutlineItem) -> bool:
        return "actual" in item.words

    def is_private_to_file(self, item: OutlineItem) -> bool:
        return item.access == "private"

    def refine(self, item: OutlineItem, syntax: Syntax) -> None:
        super().refine(item, syntax)
        if item.start and item.start.type == "annotated_expression":
            item.start = None  # Stored anchors have hashes of the definition without it.
        if "suspend" in item.words:
            item.flags |= ASYNC
        if "sealed" in item.words and item.kind == CLASS:
            item.flags |= ABSTRACT
        if "internal" in item.words:
            item.access = "protected"


def _misread_annotations(node: Node) -> list[Node]:
    """The grammar may take `@Preview private fun show() {}` for an annotated infix call."""
    annotations = []
    while node.type == "annotated_expression":
        annotations += [child for child in node.children if child.type == "annotation"]
        node = node.children[-1]
    return annotations if node.type == "infix_expression" else []


def _as_comments(source: bytes, annotations: list[Node]) -> bytes:
    """The query takes a comment that starts with `/*@` for the annotation that was there."""
    disguised = bytearray(source)
    for node in annotations:
        size = node.end_byte - node.start_byte
        comment = b"/*@".ljust(size - 2) + b"*/"
        disguised[node.start_byte : node.end_byte] = (
            comment if len(comment) == size else b" " * size
        )
    return bytes(disguised)


def _mend(found: re.Match[bytes]) -> bytes:
    """Keep a string or comment, disguise a name, or put a line break. Offsets are kept."""
    return found["text"] or (found["name"] or b"\n").upper().ljust(len(found.group()))


LANGUAGE = Kotlin(tree_sitter_kotlin.language, "kotlin")
