"""C# without what a formatter may change."""

from codemem.indexer.normal_form.rules import rules, words
from codemem.indexer.normal_form.tokens import SLASH_COMMENTS, NormalForm

_RULES = rules((words, "preproc_else preproc_elif preproc_arg"))
NORMAL_FORM = {"csharp": NormalForm(_RULES, SLASH_COMMENTS, has_hints=False)}
