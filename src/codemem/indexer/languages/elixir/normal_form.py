"""Elixir without its documentation, and without what `mix format` may change."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from codemem.indexer.normal_form import literals
from codemem.indexer.normal_form.literals import Part
from codemem.indexer.normal_form.modifiers import Modifier, Site, before
from codemem.indexer.normal_form.rules import bare_list, operation, rules, statements
from codemem.indexer.normal_form.tokens import NormalForm
from codemem.schema.code import FUNCTION

_COMMENTS = re.compile(rb'#(?!\{)[^\n]*|(""".*?"""|"(?:\\.|[^"\\\n])*")', re.DOTALL)
_FOR_THE_NEXT = re.compile(rb"(?:@decorate|@deprecated|@tag|attr|slot)\b")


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


def _attributes(site: Site) -> Iterator[Modifier]:
    """Other attributes are constants or documentation, wherever they stand."""
    if site.definition.kind != FUNCTION or not site.nodes:
        return
    is_adjacent = True
    for node in before(site.nodes[0]):
        written = literals.text(node)
        is_adjacent &= bool(written.startswith(b"@") or _FOR_THE_NEXT.match(written))
        if (is_adjacent and _FOR_THE_NEXT.match(written)) or written.startswith(b"@decorate_all"):
            yield site.spelled(node)


def _conditions(site: Site) -> Iterator[Modifier]:
    for node in site.around("call", "else_block"):
        if node.type == "else_block":
            yield site.spelled(node.children[0])
        elif literals.text(node.children[0]) in (b"if", b"unless", b"for"):
            yield site.spelled(node.children[0], *node.children[:2])


NORMAL_FORM = {
    "elixir": NormalForm(
        _RULES,
        _COMMENTS,
        has_hints=False,
        bodies=("do_block", "keywords"),
        modifiers=(_attributes, _conditions),
    )
}
