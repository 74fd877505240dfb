"""Java and Kotlin without what a formatter may change."""

from codemem.indexer.normal_form import literals
from codemem.indexer.normal_form.rules import nothing, rules, statements
from codemem.indexer.normal_form.tokens import SLASH_COMMENTS, NormalForm

_KOTLIN = rules(
    (nothing, ";"),
    (statements, "block class_body"),
    (literals.unindented, "multiline_string_literal"),
)
NORMAL_FORM = {
    "java": NormalForm({}, SLASH_COMMENTS, has_hints=False),
    "kotlin": NormalForm(_KOTLIN, SLASH_COMMENTS, has_hints=False),
}
