"""Go without what gofmt may change."""

from tree_sitter import Node

from codemem.indexer.normal_form.literals import Part
from codemem.indexer.normal_form.rules import items_of, rules, semicolon, statements, without
from codemem.indexer.normal_form.tokens import SLASH_COMMENTS, NormalForm


def _parameters(node: Node) -> list[Part]:
    """A single unnamed result needs no parentheses."""
    items = items_of(node)
    is_result = node.parent and node.parent.child_by_field_name("result") == node
    is_bare = (
        is_result and len(items) <= 1 and not any(i.child_by_field_name("name") for i in items)
    )
    return [*(items if is_bare else node.children)]


_RULES = rules(
    (semicolon, ";"),
    (lambda node: statements(node)[1:-1], "statement_list"),
    (statements, "field_declaration_list"),
    (_parameters, "parameter_list"),
    (without("()"), "parenthesized_type"),
)
NORMAL_FORM = {"go": NormalForm(_RULES, SLASH_COMMENTS, has_hints=False)}
