"""Dart without what a formatter may change."""

import re

from tree_sitter import Node

from codemem.indexer.normal_form import literals
from codemem.indexer.normal_form.literals import Part
from codemem.indexer.normal_form.rules import as_written, rules
from codemem.indexer.normal_form.tokens import SLASH_COMMENTS, NormalForm

_ONE_PLAIN_STRING = re.compile(rb"""(['"])([^'"\\]*)\1""")


def _string(node: Node) -> list[Part]:
    """Both quotes mean the same. Strings may stand side by side, on lines of any indentation."""
    if plain := _ONE_PLAIN_STRING.fullmatch(literals.text(node)):
        return [literals.QUOTE + plain[2]]
    is_block = re.search(rb"'{3}|\"{3}", literals.text(node))
    if is_block:
        return literals.verbatim(node)
    return [literals.QUOTE + re.sub(rb"\s*\n\s*", b" ", literals.text(node))]


_RULES = rules((_string, "string_literal"), (as_written, "parenthesized_expression"))
NORMAL_FORM = {"dart": NormalForm(_RULES, SLASH_COMMENTS, has_hints=False)}
