"""C# without what a formatter may change."""

from tree_sitter import Node

from codemem.indexer.normal_form import literals
from codemem.indexer.normal_form.literals import Part
from codemem.indexer.normal_form.modifiers import (
    compiled_if,
    ends_an_optional_chain,
    place_in_count,
    telling,
)
from codemem.indexer.normal_form.rules import rules, words
from codemem.indexer.normal_form.tokens import SLASH_COMMENTS, NormalForm


def _string(node: Node) -> list[Part]:
    """A raw string loses as much indentation as its closing quotes have."""
    is_raw = literals.text(node).lstrip(b"$").startswith(b'"""')
    return literals.dedented(node) if is_raw else literals.verbatim(node)


_FIRST_RULES = rules((words, "preproc_else preproc_elif preproc_arg"))
_FIRST = NormalForm(_FIRST_RULES, SLASH_COMMENTS, has_hints=False)
_RULES = _FIRST_RULES | rules((_string, "raw_string_literal interpolated_string_expression"))
_MODIFIERS = (
    compiled_if,
    telling("parenthesized_expression", ends_an_optional_chain),
    place_in_count("enum_member_declaration_list"),
)
NORMAL_FORM = {
    "csharp": NormalForm(
        _RULES, SLASH_COMMENTS, has_hints=False, modifiers=_MODIFIERS, first=_FIRST
    )
}
