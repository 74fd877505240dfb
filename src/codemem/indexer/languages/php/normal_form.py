"""PHP without what a formatter may change."""

from codemem.indexer.normal_form import literals
from codemem.indexer.normal_form.rules import rules
from codemem.indexer.normal_form.tokens import SLASH_COMMENTS, NormalForm

_RULES = rules(
    (literals.plain_or_interpolating_string, "string encapsed_string"),
    (literals.unindented, "heredoc nowdoc"),
)
NORMAL_FORM = {"php": NormalForm(_RULES, SLASH_COMMENTS, has_hints=False)}
