"""The tokens of Protocol Buffers. Anchors depend on them."""

from collections.abc import Iterator

from codemem.indexer.normal_form.lexed import LexedForm
from codemem.indexer.schemas.tokens import BLOCK_COMMENT, DOUBLE_QUOTED, STRING, Lexicon, Token

_LEXICON = Lexicon(
    comment=rf"//.*|{BLOCK_COMMENT}",
    string=rf"{DOUBLE_QUOTED}|'(?:[^'\\\n]++|\\.)*+'",
    word=r"\.?\w++(?:\.\w++)*+",
)


def tokens_of(source: bytes) -> Iterator[Token]:
    return _LEXICON.tokens(source, 0, len(source))


def _spell(token: Token) -> str:
    if token.kind == STRING:
        return f'"{token.text[1:-1]}"'
    return "" if token.text in (",", ";") else token.text


NORMAL_FORM = {"protobuf": LexedForm(tokens_of, _spell)}
