"""Python without what Black and its kin may change."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from tree_sitter import Node, Tree

from codemem.indexer.family import Dialect
from codemem.indexer.normal_form.literals import QUOTE, Part, around, text, unescaped
from codemem.indexer.normal_form.modifiers import Modifier, Site, conditions
from codemem.indexer.normal_form.rules import (
    bare_list,
    children_of,
    items_of,
    operation,
    rules,
    statements,
    without,
)
from codemem.indexer.normal_form.tokens import HASH_COMMENTS, NormalForm, Span

_CODE_IN_STRINGS = ("interpolation", "format_expression")
_SPELLED_OUT_SUPER = re.compile(rb"super\(\w+, (?:self|cls)\)")


class _Python(NormalForm):
    def parse_around(self, dialect: Dialect, source: bytes, span: Span) -> tuple[Tree, int]:
        """A definition parses alone, in a fraction of the time that its file takes."""
        start, end = span
        before = source[source.rfind(b"\n", 0, start) + 1 : start]
        opening = b"if 1:\n" + before if before.isspace() else b""
        tree, _ = super().parse_around(dialect, opening + source[start:end] + b"\n", span)
        return tree, start - len(opening)

    def modernised(self, node: Node) -> list[Part]:
        is_old_super = node.type == "call" and _SPELLED_OUT_SUPER.fullmatch(text(node))
        return [b"super", b"(", b")"] if is_old_super else []


def _statement(node: Node) -> list[Part]:
    children = children_of(node)
    if len(children) > 1:
        return bare_list(node)
    is_text = children and children[0].type in ("string", "concatenated_string")
    return [] if is_text and len(_string(children[0])) == 1 else [*children]


def _tuple(node: Node) -> list[Part]:
    children = children_of(node, "()")
    return [*children] if len(children) == 1 else bare_list(node)


def _subscript(node: Node) -> list[Part]:
    value, opening, *inside, closing = children_of(node)
    return [value, opening, *([b"(", *inside, b")"] if len(inside) > 1 else inside), closing]


def _arguments(node: Node) -> list[Part]:
    items = items_of(node)
    if not items and node.parent and node.parent.type == "class_definition":
        return []
    is_lone_generator = len(items) == 1 and items[0].type == "generator_expression"
    return [*(items if is_lone_generator else node.children)]


def _targets(node: Node) -> list[Part]:
    """`del (a, b)` and `with (a, b):` mean the same without their parentheses."""
    parts: list[Part] = []
    for child in children_of(node, "(),"):
        inner = child.children[0] if child.type == "with_item" else child
        is_list = inner.type in ("tuple", "expression_list")
        parts += [
            part for item in (items_of(inner) if is_list else [child]) for part in (item, b",")
        ]
    return parts[:-1]


def _string(node: Node) -> list[Part]:
    """Adjacent strings are one, and prefixes matter only through what they do."""
    parts: list[Part] = [QUOTE]
    is_bytes = False
    for piece in [node] if node.type == "string" else node.children:
        if piece.type != "string":
            continue
        prefix = text(piece.children[0]).lower().rstrip(b"'\"")
        is_bytes |= b"b" in prefix
        for child in piece.children[1:-1]:
            if child.type in _CODE_IN_STRINGS:
                parts += [child, QUOTE]
            elif isinstance(parts[-1], bytes):
                parts[-1] += _content(text(child), prefix)
    return [b"b", *parts] if is_bytes else parts


def _format_specifier(node: Node) -> list[Part]:
    return list(around(node, [child for child in node.children if child.type in _CODE_IN_STRINGS]))


def _content(written: bytes, prefix: bytes) -> bytes:
    if b"f" in prefix:
        written = written.replace(b"{{", b"{").replace(b"}}", b"}")
    return written if b"r" in prefix else unescaped(written)


_RULES = rules(
    (statements, "block"),
    (_statement, "expression_statement"),
    (_string, "string concatenated_string"),
    (_format_specifier, "format_specifier"),
    (_tuple, "tuple_pattern"),
    (bare_list, "tuple expression_list pattern_list"),
    (_subscript, "subscript"),
    (_arguments, "argument_list"),
    (_targets, "delete_statement with_clause"),
    (without("()"), "import_from_statement parenthesized_list_splat"),
    (
        operation,
        """binary_operator boolean_operator comparison_operator not_operator unary_operator
            named_expression""",
    ),
    (lambda node: operation(node) if node.is_named else [text(node)], "lambda await yield"),
)


def _conditions(site: Site) -> Iterable[Modifier]:
    """Few definitions stand deeper than an `if`, and only for those is the whole file parsed."""
    start = site.span[0]
    depth = start - site.source.rfind(b"\n", 0, start) - 1
    shallower = re.compile(rb"(?m)^[ \t]{0,%d}if\b" % max(depth - 1, 0))
    is_under = depth and shallower.search(
        site.source, site.owner.start_byte if site.owner else 0, start
    )
    return conditions("if_statement", "elif_clause")(site) if is_under else ()


def _place_in_enum(site: Site) -> Iterator[Modifier]:
    """`auto()` counts on from the last value, but in a `StrEnum` it is the member's name."""
    if not site.owner or not site.source.endswith(b"auto()", *site.span):
        return
    above = site.form.without_comments(site.source[site.owner.start_byte : site.span[0]])
    if b"StrEnum" not in above:
        values = [b"".join(value.split()) for value in re.findall(rb"(?m)^\s*+\w+ *=(.*)", above)]
        counted = len(list(takewhile(lambda value: value.endswith(b"auto()"), reversed(values))))
        last = values[: len(values) - counted][-1:]
        yield Modifier([*last, b"+", b"%d" % counted], (site.owner.start_byte, site.span[1]))


NORMAL_FORM = dict.fromkeys(
    ("python", "template"),
    _Python(_RULES, HASH_COMMENTS, has_hints=True, modifiers=(_conditions, _place_in_enum)),
)
