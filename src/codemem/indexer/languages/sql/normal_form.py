from codemem.indexer.languages.sql.lexicon import name_of, tokens_of
from codemem.indexer.normal_form.lexed import LexedForm
from codemem.indexer.schemas.tokens import WORD, Token


def _spell(token: Token) -> str:
    """Formatters change the case of words, and quote names."""
    return token.text.lower() if token.kind == WORD else name_of(token) or token.text


NORMAL_FORM = {"sql": LexedForm(tokens_of, _spell)}
