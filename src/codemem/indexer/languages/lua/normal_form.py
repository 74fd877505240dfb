"""Lua without what a formatter may change."""

import re

from tree_sitter import Node

from codemem.indexer.normal_form import literals
from codemem.indexer.normal_form.literals import Part
from codemem.indexer.normal_form.modifiers import conditions
from codemem.indexer.normal_form.rules import as_written, bare_list, items_of, nothing, rules
from codemem.indexer.normal_form.tokens import NormalForm

_COMMENTS = re.compile(
    rb"--\[=*\[.*?(?:\]=*\]|\Z)|--[^\n]*|" rb"""("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')""", re.S
)


def _string(node: Node) -> list[Part]:
    """Both quotes mean the same. Escapes are left as they are, since digits in one are decimal."""
    written = literals.text(node)
    if written.startswith(b"["):
        return literals.verbatim(node)
    inside = re.sub(rb"""\\(?:(['"])|.)""", lambda found: found[1] or found[0], written[1:-1])
    return [literals.QUOTE * 2 + inside]


def _parenthesised(node: Node) -> list[Part]:
    """Around a call or `...`, they keep only the first value."""
    inner = items_of(node)
    keeps_first = any(each.type in ("function_call", "vararg_expression") for each in inner)
    return as_written(node) if keeps_first else [*inner]


_RULES = rules(
    (nothing, "empty_statement"),
    (bare_list, "arguments"),
    (_string, "string"),
    (_parenthesised, "parenthesized_expression"),
)
_MODIFIERS = [conditions("if_statement", "elseif_statement")]
NORMAL_FORM = {"lua": NormalForm(_RULES, _COMMENTS, has_hints=False, modifiers=_MODIFIERS)}
