"""Ruby without what RuboCop may change."""

from tree_sitter import Node

from codemem.indexer.languages.ruby import TEMPLATES
from codemem.indexer.languages.ruby.modifiers import MODIFIERS
from codemem.indexer.normal_form import literals
from codemem.indexer.normal_form.literals import Part
from codemem.indexer.normal_form.rules import (
    bare_list,
    items_of,
    nothing,
    operation,
    rules,
    statements,
    without,
)
from codemem.indexer.normal_form.tokens import HASH_COMMENTS, NormalForm


def _call(node: Node) -> list[Part]:
    return bare_list(node) if items_of(node) else []


def _block(node: Node) -> list[Part]:
    inside = [child for child in items_of(node) if child.type not in ("do", "end")]
    return [b"{", *inside, b"}"]


_RULES = rules(
    (nothing, "; empty_statement"),
    (statements, "body_statement block_body"),
    (without("()"), "parenthesized_statements"),
    (_call, "argument_list method_parameters"),
    (_block, "block do_block"),
    (lambda node: [*node.named_children], "then"),
    (operation, "binary unary conditional assignment operator_assignment range"),
    (literals.plain_or_interpolating_string, "string"),
    (literals.unindented, "heredoc_body"),
)


NORMAL_FORM = dict.fromkeys(
    ("ruby", *TEMPLATES),
    NormalForm(_RULES, HASH_COMMENTS, has_hints=False, modifiers=MODIFIERS),
)
