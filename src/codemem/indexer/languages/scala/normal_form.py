"""Scala without what a formatter may change."""

import re

from tree_sitter import Node

from codemem.indexer.normal_form import literals
from codemem.indexer.normal_form.literals import Part
from codemem.indexer.normal_form.modifiers import headings
from codemem.indexer.normal_form.rules import (
    as_written,
    items_of,
    nothing,
    operation,
    rules,
    statements,
)
from codemem.indexer.normal_form.tokens import SLASH_COMMENTS, NormalForm


def _string(node: Node) -> list[Part]:
    """Formatters align the margins that `stripMargin` removes."""
    return [literals.QUOTE + re.sub(rb"\n[ \t]*\|", b"\n|", literals.text(node))]


def _indented(node: Node) -> list[Part]:
    """One expression may stand on the line of its `=`, or on the next."""
    items = items_of(node)
    return [*items] if len(items) == 1 else statements(node)


_RULES = rules(
    (_indented, "indented_block"),
    (nothing, ";"),
    (statements, "block template_body case_block indented_cases enumerators"),
    (operation, "case_clause if_expression match_expression try_expression"),
    (as_written, "parenthesized_expression"),
    (_string, "string interpolated_string_expression"),
    (literals.number, "floating_point_literal"),
)
_MODIFIERS = [headings("extension_definition", "type_parameters", "parameters")]
NORMAL_FORM = {"scala": NormalForm(_RULES, SLASH_COMMENTS, has_hints=False, modifiers=_MODIFIERS)}
