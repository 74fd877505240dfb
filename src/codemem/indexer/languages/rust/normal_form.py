"""Rust without what rustfmt may change."""

from tree_sitter import Node

from codemem.indexer.normal_form.literals import Part
from codemem.indexer.normal_form.rules import children_of, items_of, rules, union, without
from codemem.indexer.normal_form.tokens import SLASH_COMMENTS, NormalForm

_JUMPS = ("return_expression", "break_expression", "continue_expression")


def _block(node: Node) -> list[Part]:
    """rustfmt adds and removes the braces around the one expression of an arm or a closure."""
    items = items_of(node)
    if len(items) == 1 and node.parent and node.parent.type in ("match_arm", "closure_expression"):
        return [*items]
    return [*node.children]


def _statement(node: Node) -> list[Part]:
    return [*children_of(node, ";" if node.children[0].type in _JUMPS else "")]


_RULES = rules(
    (_block, "block"),
    (_statement, "expression_statement"),
    (without(","), "match_arm"),
    (union, "or_pattern"),
)
NORMAL_FORM = {"rust": NormalForm(_RULES, SLASH_COMMENTS, has_hints=False)}
