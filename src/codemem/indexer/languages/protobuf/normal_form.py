"""The tokens of Protocol Buffers. Anchors depend on them."""

import re
from collections.abc import Iterator

from codemem.indexer.normal_form.lexed import LexedForm
from codemem.indexer.normal_form.modifiers import Modifier, Site
from codemem.indexer.schemas.tokens import BLOCK_COMMENT, DOUBLE_QUOTED, STRING, Lexicon, Token

_LEXICON = Lexicon(
    comment=rf"//.*|{BLOCK_COMMENT}",
    string=rf"{DOUBLE_QUOTED}|'(?:[^'\\\n]++|\\.)*+'",
    word=r"\.?\w++(?:\.\w++)*+",
)
_OPEN_ONEOF = re.compile(rb"\b(oneof)\s+\w+\s*\{(?:[^{}]++|\{[^{}]*+\})*+\Z")


def tokens_of(source: bytes) -> Iterator[Token]:
    return _LEXICON.tokens(source, 0, len(source))


def _spell(token: Token) -> str:
    if token.kind == STRING:
        return f'"{token.text[1:-1]}"'
    return "" if token.text in (",", ";") else token.text


def _oneof(site: Site) -> Iterator[Modifier]:
    start = site.owner.start_byte if site.owner else site.span[0]
    if found := _OPEN_ONEOF.search(site.source, start, site.span[0]):
        yield Modifier([b"oneof"], found.span(1))


NORMAL_FORM = {"protobuf": LexedForm(tokens_of, _spell, [_oneof])}
