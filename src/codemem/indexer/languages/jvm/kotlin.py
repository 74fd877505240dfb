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
# The query takes a comment that starts so for the annotation that was there.
_ANNOTATION, _CUT_OFF = b"/*@", b"/*@!"
_Disguise = tuple[int, int, bytes]  # A span, and how its comment starts.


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
        if item.start and (item.start.text or b"").startswith(_CUT_OFF):
            item.start = None  # Stored anchors have hashes of the definition without it.
        if "suspend" in item.words:
            item.flags |= ASYNC
        if "sealed" in item.words and item.kind == CLASS:
            item.flags |= ABSTRACT
        if "internal" in item.words:
            item.access = "protected"


def _misread_annotations(node: Node) -> list[_Disguise]:
    """The grammar may take `@Preview private fun show() {}` for an annotated infix call.

    It may also cut `@Path("/")` off from what follows, as an annotated expression in brackets.
    """
    starts, ends = [], []
    while node.type == "annotated_expression":
        starts.append(node.start_byte)
        ends.append(node.children[0].end_byte)
        node = node.children[-1]
    if starts and node.type == "parenthesized_expression":
        ends[-1] = node.end_byte
        return [(start, end, _CUT_OFF) for start, end in zip(starts, ends, strict=True)]
    spans = zip(starts, ends, strict=True) if node.type == "infix_expression" else ()
    return [(start, end, _ANNOTATION) for start, end in spans]


def _as_comments(source: bytes, annotations: list[_Disguise]) -> bytes:
    disguised = bytearray(source)
    for start, end, opening in annotations:
        comment = opening.ljust(end - start - 2) + b"*/"
        disguised[start:end] = comment if len(comment) == end - start else b" " * (end - start)
    return bytes(disguised)


def _mend(found: re.Match[bytes]) -> bytes:
    """Keep a string or comment, disguise a name, or put a line break. Offsets are kept."""
    return found["text"] or (found["name"] or b"\n").upper().ljust(len(found.group()))


LANGUAGE = Kotlin(tree_sitter_kotlin.language, "kotlin")
