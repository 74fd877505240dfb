"""C# without what a formatter may change."""

from codemem.indexer.normal_form.modifiers import (
    compiled_if,
    ends_an_optional_chain,
    place_in_count,
    telling,
)
from codemem.indexer.normal_form.rules import rules, words
from codemem.indexer.normal_form.tokens import SLASH_COMMENTS, NormalForm

_RULES = rules((words, "preproc_else preproc_elif preproc_arg"))
_MODIFIERS = (
    compiled_if,
    telling("parenthesized_expression", ends_an_optional_chain),
    place_in_count("enum_member_declaration_list"),
)
NORMAL_FORM = {"csharp": NormalForm(_RULES, SLASH_COMMENTS, has_hints=False, modifiers=_MODIFIERS)}
