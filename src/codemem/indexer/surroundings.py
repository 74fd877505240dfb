"""Says what part a word plays in a file's syntax. Grammars name their nodes alike enough for it."""

import re
from typing import TYPE_CHECKING, NamedTuple

from codemem.indexer.registry import Dialect, load

if TYPE_CHECKING:
    from tree_sitter import Node

COMMENT, STRING, IMPORT, KEY, DECLARATION = "comment", "string", "import", "key", "declaration"
MEMBER, NAME = "member", "name"
TEXT = "text"  # The grammar does not look into it, as with markup or the body of a macro.

_STRING = re.compile(r"string|symbol|heredoc|nowdoc|template_chars|regex")
_IMPORT = re.compile(
    r"^import(?!_attr)|^(?:namespace_)?use_declaration|^using_directive|^export_clause"
    r"|^package_|^namespace_name$|^preproc_include"
)
_MEMBER = re.compile(r"property_identifier|field_identifier")
_KEYWORD_ARGUMENT = re.compile(r"^(?:keyword_)?argument$")
_DEEPEST_IMPORT = 8


class Token(NamedTuple):
    role: str
    start: int = 0  # In bytes. A string's content and an import statement count as one token.
    end: int = 0


class Surroundings:
    def __init__(self, dialect: Dialect, source: bytes) -> None:
        self._source = source
        self._root = load(dialect).parse(source).root_node

    def has_error(self, start: int, end: int) -> bool:
        node = self._root.descendant_for_byte_range(start, end)
        return not node or node.has_error or bool(node.parent and node.parent.is_error)

    def at(self, start: int, end: int) -> Token:
        node = self._root.descendant_for_byte_range(start, end)
        # A language may rewrite the source for its parser.
        if not node or node.text != self._source[node.start_byte : node.end_byte]:
            return Token(TEXT)
        around = [node]
        while len(around) < _DEEPEST_IMPORT and (parent := around[-1].parent):
            around.append(parent)
        role = _role(around, end - start)
        if role == IMPORT:
            node = [each for each in around if _IMPORT.search(each.type)][-1]
        return Token(role, node.start_byte, node.end_byte)


def _role(around: "list[Node]", length: int) -> str:
    """`around` is a node and its nearest ancestors."""
    node = around[0]
    kinds = [each.type for each in around]
    if any("comment" in kind for kind in kinds[:2]) or _is_docstring(kinds):
        return COMMENT
    if any(map(_IMPORT.search, kinds)):
        return IMPORT
    if len(around) > 1 and _is_key(node, around[1]):
        return KEY
    if _STRING.search(node.type):
        return STRING
    if node.child_count or node.end_byte - node.start_byte > length + 1:
        return TEXT
    if kinds[1:2] == ["function_declarator"]:
        return DECLARATION
    return MEMBER if _MEMBER.search(node.type) else NAME


def _is_docstring(kinds: list[str]) -> bool:
    return kinds[:3] == ["string_content", "string", "expression_statement"]


def _is_key(node: "Node", parent: "Node") -> bool:
    field = "name" if _KEYWORD_ARGUMENT.search(parent.type) else "key"
    return node == parent.child_by_field_name(field)
