"""Walks a definition's syntax tree by its language's rules."""

import re
from collections.abc import Mapping, Sequence, Set
from functools import lru_cache
from typing import TYPE_CHECKING

from tree_sitter import Node, Parser, Tree

from codemem.indexer.facets.normal_form import NORMAL_FORM
from codemem.indexer.normal_form.literals import Part, text
from codemem.indexer.normal_form.rules import COMMON, Rule
from codemem.indexer.registry import Dialect, load
from codemem.schema.code import CLASS, FUNCTION, Definition

if TYPE_CHECKING:
    from codemem.indexer.normal_form.modifiers import Reader

Span = tuple[int, int]

_CLOSERS = frozenset((b")", b"]", b"}", b">", b"{", b";", b":", b"|", b"=>", b"->"))
_BODIES = ("function_body", "arrow_expression_clause", "field_initializer_list")
_STRING = rb"""("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')"""
_DOCSTRING = rb""":[^\S\n]*+\n\s*+[rRuU]?(?:\"\"\".*?\"\"\"|'''.*?''')"""
HASH_COMMENTS = re.compile(_DOCSTRING + rb"|#[^\n]*|" + _STRING, re.DOTALL)
SLASH_COMMENTS = re.compile(rb"//[^\n]*|/\*.*?(?:\*/|\Z)|" + _STRING, re.DOTALL)


class NormalForm:
    """How one language's code is spelled out, for hashing and comparing."""

    def __init__(
        self,
        rules: Mapping[str, Rule],
        comments: re.Pattern[bytes],
        *,
        has_hints: bool,
        bodies: tuple[str, ...] = (),
        modifiers: Sequence["Reader"] = (),
        first: "NormalForm | None" = None,
    ) -> None:
        self.rules = {**COMMON, **rules}
        self._comments = comments  # It also matches strings, in a group.
        self.has_hints = has_hints  # Its types are no part of its behaviour.
        self.modifiers = modifiers
        self.first = first  # That of stored anchors, if this one has been mended since.
        self._bodies = (*_BODIES, *bodies)  # The types of node that a signature leaves out.

    def tokens(
        self, dialect: Dialect, source: bytes, whole: Span, methods: list[Span]
    ) -> list[list[bytes]]:
        tree, shift = self.parse_around(dialect, source, whole)
        if _is_passed_over(tree, (whole[0] - shift, whole[1] - shift)):
            return [re.findall(rb"\w+|\S", self.without_comments(source[slice(*whole)]))]
        whole, *methods = ((start - shift, end - shift) for start, end in (whole, *methods))
        inner = [nodes_within(tree, span) for span in methods]
        signatures = [_tokens(nodes, self.rules, bodies=self._bodies) for nodes in inner]
        left_out = {node for nodes in inner for node in nodes}
        return [_tokens(nodes_within(tree, whole), self.rules, left_out=left_out), *signatures]

    def spelled(self, parts: Sequence[Part]) -> list[bytes]:
        return _tokens(parts, self.rules)

    def parse_around(self, dialect: Dialect, source: bytes, span: Span) -> tuple[Tree, int]:
        """Return a tree that holds a definition, and how far its offsets are behind the file's."""
        return parsed(dialect, source), 0

    def without_comments(self, code: bytes) -> bytes:
        return self._comments.sub(rb" \1", code)

    def modernised(self, node: Node) -> list[Part]:
        """Respell an old idiom that means what a new one does. No hash depends on this."""
        return []


def normal_form(
    dialect: Dialect,
    source: bytes,
    definition: Definition,
    outline: Sequence[Definition],
    *,
    as_first: bool = False,
) -> list[list[bytes]]:
    """Return a definition's tokens and, for a class, those of each method's signature apart."""
    whole = definition.start_byte, definition.end_byte
    methods = [(method.start_byte, method.end_byte) for method in _methods(definition, outline)]
    form = NORMAL_FORM.of_language(dialect.language)
    return (form.first if as_first and form.first else form).tokens(dialect, source, whole, methods)


def _methods(definition: Definition, outline: Sequence[Definition]) -> list[Definition]:
    methods: list[Definition] = []
    end = definition.start_byte
    for inner in outline if definition.kind == CLASS else ():
        if inner.kind == FUNCTION and end <= inner.start_byte < definition.end_byte:
            methods.append(inner)
            end = inner.end_byte
    return methods


@lru_cache(maxsize=4)
def parsed(dialect: Dialect, source: bytes) -> Tree:
    # Not the language's own `parse`, which may rewrite the source to help the indexer.
    language = load(dialect)
    if as_script := getattr(language, "as_script", None):
        source = as_script(source)
    return Parser(language.parse(b"").language).parse(source)


def _is_passed_over(tree: Tree, span: Span) -> bool:
    """After an error, the tree may have no nodes for a definition that the indexer recovered."""
    return tree.root_node.has_error and not nodes_within(tree, span)


def _tokens(
    parts: Sequence[Part],
    rules: dict[str, Rule],
    *,
    left_out: Set[Node] = frozenset(),
    bodies: tuple[str, ...] = (),
) -> list[bytes]:
    tokens: list[bytes] = []
    skipped: set[Node | None] = set()
    pending: list[Part] = [*reversed(parts)]
    while pending:
        part = pending.pop()
        if isinstance(part, bytes):
            _append(tokens, part)
            continue
        if bodies:
            skipped.add(part.child_by_field_name("body"))
            if part in skipped or part.type in bodies:
                continue
        if left_out and part in left_out:
            continue
        if (rule := rules.get(part.type)) and not part.is_missing:
            pending += reversed(rule(part))
        elif part.child_count:
            pending += reversed(part.children)
        else:
            _append(tokens, text(part).strip())
    return tokens[:-1] if tokens[-1:] in ([b";"], [b","]) else tokens


def _append(tokens: list[bytes], token: bytes) -> None:
    """Add a token, without trailing commas and empty statements."""
    if tokens and token in _CLOSERS:
        if tokens[-1] == b",":
            tokens.pop()
        elif token == b";" and tokens[-1] in (b";", b"{"):
            return
    if token:
        tokens.append(token)


def nodes_within(tree: Tree, span: Span) -> list[Node]:
    """Return the largest nodes that lie inside a span, in order."""
    start, end = span
    found = []
    pending = [tree.root_node.descendant_for_byte_range(start, end) or tree.root_node]
    while pending:
        node = pending.pop()
        if start <= node.start_byte and (node.end_byte <= end or not node.child_count):
            if node.start_byte < end:
                found.append(node)
        elif node.start_byte < end and start < node.end_byte:
            pending += reversed(node.children)
    return found
