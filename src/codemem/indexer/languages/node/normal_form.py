"""TypeScript and JavaScript without what Prettier may change."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tree_sitter import Node

from codemem.indexer.normal_form import literals
from codemem.indexer.normal_form.literals import QUOTE, Part, around, text
from codemem.indexer.normal_form.modifiers import (
    Modifier,
    Site,
    conditions,
    ends_an_optional_chain,
    headings,
    place_in_count,
    telling,
)
from codemem.indexer.normal_form.rules import (
    bare_list,
    children_of,
    items_of,
    nothing,
    operation,
    rules,
    semicolon,
    statements,
    union,
    words,
)
from codemem.indexer.normal_form.tokens import SLASH_COMMENTS, NormalForm

_JSX_TEXT = {"jsx_text", "html_character_reference"}


def _arrow_function(node: Node) -> list[Part]:
    bare = node.child_by_field_name("parameter")
    parts: list[Part] = []
    for child in node.children:
        parts += [b"(", child, b")"] if child == bare else [child]
    return [b"(", *parts, b")"]


def _new(node: Node) -> list[Part]:
    return [*node.children, *([] if node.child_by_field_name("arguments") else [b"(", b")"])]


def _string(node: Node) -> list[Part]:
    """A property's name may be quoted or not."""
    parent, inside = node.parent, text(node)[1:-1]
    keys = (parent.child_by_field_name(field) for field in ("key", "name") if parent)
    is_name = node in keys and re.fullmatch(rb"[\w$]+", inside)
    return [inside] if is_name else literals.escaped_string(node)


def _grouped_type(node: Node) -> list[Part]:
    """Parentheses around a union matter only inside another type operator."""
    parent = node.parent.type if node.parent else ""
    matters = parent in ("array_type", "intersection_type", "lookup_type", "index_type_query")
    is_union = any(child.type in ("union_type", "intersection_type") for child in node.children)
    is_usual = parent == "intersection_type" and node.named_children[0].type == parent
    return bare_list(node) if matters and is_union and not is_usual else [*children_of(node, "()")]


def _jsx_expression(node: Node) -> list[Part]:
    items = items_of(node)
    return [] if all(text(item) in (b'" "', b"' '") for item in items) else [*node.children]


def _template(node: Node) -> list[Part]:
    """A string with code inside, which a formatter may lay out."""
    holes = [
        child for child in node.children if re.search("substitution|template_type", child.type)
    ]
    return [QUOTE + part if isinstance(part, bytes) else part for part in around(node, holes)]


_RULES = rules(
    (nothing, "export"),
    (semicolon, ";"),
    (statements, "statement_block class_body object_type interface_body"),
    (_string, "string"),
    (_template, "template_string template_literal_type"),
    (_arrow_function, "arrow_function"),
    (_new, "new_expression"),
    (operation, "function_type constructor_type conditional_type"),
    (union, "union_type intersection_type"),
    (_grouped_type, "parenthesized_type"),
    (words, "jsx_text"),
    (_jsx_expression, "jsx_expression"),
)


def _is_blank(node: Node) -> bool:
    return node.type == "jsx_expression" and not _jsx_expression(node)


def _spaces_in_markup(site: Site) -> Iterator[Modifier]:
    """A space beside a tag is rendered if it is written `{" "}`, or stands within a line."""
    for element in site.inside("jsx_element"):
        shown = [n for n in element.children if text(n).strip() and not _is_blank(n)]
        for left, right in pairwise(shown):
            start = left.start_byte + len(text(left).rstrip())
            end = right.end_byte - len(text(right).lstrip())
            gap = site.source[start:end]
            is_rendered = re.search(rb"""(["']) \1""", gap) or (gap.isspace() and b"\n" not in gap)
            if is_rendered and not {left.type, right.type} <= _JSX_TEXT:
                word = re.findall(rb"\w+", text(right))[:1]
                yield Modifier([b"{}", *word], (start, end))


_MODIFIERS = (
    _spaces_in_markup,
    telling("parenthesized_expression", ends_an_optional_chain),
    telling("array_type", lambda node: re.match(rb"\(\s*keyof\b", text(node))),
    conditions("if_statement"),
    headings("lexical_declaration", "const", "let"),
    place_in_count("enum_body"),
)
NORMAL_FORM = {
    "typescript": NormalForm(_RULES, SLASH_COMMENTS, has_hints=True, modifiers=_MODIFIERS),
    **dict.fromkeys(
        ("javascript", "vue", "svelte"),
        NormalForm(_RULES, SLASH_COMMENTS, has_hints=False, modifiers=_MODIFIERS),
    ),
}
