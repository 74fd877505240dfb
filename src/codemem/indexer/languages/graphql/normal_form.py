"""The tokens of GraphQL. Anchors depend on them."""

from collections.abc import Iterator

from codemem.indexer.normal_form.lexed import LexedForm
from codemem.indexer.schemas.tokens import COMMENT, DOUBLE_QUOTED, STRING, Lexicon, Token

_LEXICON = Lexicon(
    comment="#.*",
    string=rf'"""(?s:\\"""|.)*?"""|{DOUBLE_QUOTED}',
    word=r"[$@]?\w+",
    spread=r"\.\.\.",
)


def tokens_of(source: bytes) -> Iterator[Token]:
    """Commas are spaces, and a string that is no value describes something, as a comment does."""
    last, lists = "", 0
    for token in _LEXICON.tokens(source, 0, len(source)):
        lists += (token.text == "[") - (token.text == "]")
        if token.kind == COMMENT or (token.kind == STRING and last not in (":", "=") and not lists):
            yield token._replace(kind=COMMENT)
        elif token.text != ",":
            last = token.text
            yield token


def _spell(token: Token) -> str:
    """A formatter may add either before the first of a list."""
    return "" if token.text in ("|", "&") else token.text


NORMAL_FORM = {"graphql": LexedForm(tokens_of, _spell)}
