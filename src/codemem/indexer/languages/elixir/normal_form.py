"""Elixir without its documentation, and without what `mix format` may change."""

import re

from tree_sitter import Node

from codemem.indexer.normal_form import literals
from codemem.indexer.normal_form.literals import Part
from codemem.indexer.normal_form.rules import bare_list, operation, rules, statements
from codemem.indexer.normal_form.tokens import NormalForm

_COMMENTS = re.compile(rb'#(?!\{)[^\n]*|(""".*?"""|"(?:\\.|[^"\\\n])*")', re.DOTALL)


def _string(node: Node) -> list[Part]:
    is_heredoc = re.match(rb"(?:~\w+)?(?:\"{3}|'{3})", literals.text(node))
    return literals.dedented(node) if is_heredoc else literals.verbatim(node)


def _unary(node: Node) -> list[Part]:
    return [] if re.match(rb"@(?:module|type)?doc\b", literals.text(node)) else operation(node)


_RULES = rules(
    (statements, "do_block else_block rescue_block catch_block after_block body block"),
    (bare_list, "arguments"),
    (operation, "binary_operator stab_clause"),
    (_unary, "unary_operator"),
    (_string, "string charlist sigil quoted_atom quoted_keyword char"),
)
NORMAL_FORM = {
    "elixir": NormalForm(_RULES, _COMMENTS, has_hints=False, bodies=("do_block", "keywords"))
}
