from codemem.indexer.normal_form import literals
from codemem.indexer.normal_form.rules import rules, statements
from codemem.indexer.normal_form.tokens import HASH_COMMENTS, NormalForm

_RULES = rules((statements, "block"), (literals.escaped_string, "string"))
NORMAL_FORM = {"starlark": NormalForm(_RULES, HASH_COMMENTS, has_hints=False)}
