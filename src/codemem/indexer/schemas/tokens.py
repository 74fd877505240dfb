"""Cuts source into tokens, for languages whose declarations can be told by words and brackets."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

COMMENT, STRING, WORD, QUOTED_NAME, MARK = "comment", "string", "word", "quoted_name", "mark"
DOUBLE_QUOTED = r'"(?:[^"\\\n]++|\\.)*+"'
BLOCK_COMMENT = r"/\*(?s:.*?)(?:\*/|\Z)"
DEPTH = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}


class Token(NamedTuple):
    kind: str
    text: str
    start: int  # In bytes.
    end: int


class Lexicon:
    def __init__(self, **patterns: str) -> None:
        """Take a pattern for each kind of token. The first that fits wins; the rest are marks."""
        groups = (f"(?P<{kind}>{pattern})" for kind, pattern in {**patterns, MARK: r"\S"}.items())
        self._pattern = re.compile("|".join(groups).encode(), re.MULTILINE)

    def tokens(self, source: bytes, start: int, end: int) -> Iterator[Token]:
        for found in self._pattern.finditer(source, start, end):
            yield Token(found.lastgroup or MARK, found[0].decode(errors="replace"), *found.span())


def closing(tokens: Sequence[Token], at: int) -> int:
    """Return where the bracket that opens at an index is closed, or else the last index."""
    depth = 0
    for index in range(at, len(tokens)):
        depth += DEPTH.get(tokens[index].text, 0)
        if depth <= 0:
            return index
    return len(tokens) - 1


def split(tokens: Sequence[Token], separator: str) -> Iterator[Sequence[Token]]:
    """Yield what stands between the separators that are outside all brackets."""
    start = at = 0
    while at <= len(tokens):
        if at == len(tokens) or tokens[at].text == separator:
            if start < at:
                yield tokens[start:at]
            start = at + 1
        elif DEPTH.get(tokens[at].text, 0) > 0:
            at = closing(tokens, at)
        at += 1


def text_at(tokens: Sequence[Token], at: int) -> str:
    return tokens[at].text if 0 <= at < len(tokens) else ""


def unbalanced(tokens: Sequence[Token]) -> Token | None:
    """Return a bracket without its partner, or the quote of a string that does not end."""
    opened: list[Token] = []
    for token in (each for each in tokens if each.kind == MARK):
        depth = DEPTH.get(token.text, 0)
        if token.text in "'\"" or (depth < 0 and not opened):
            return token
        if depth > 0:
            opened.append(token)
        elif depth < 0:
            opened.pop()
    return opened[0] if opened else None
