"""Finds where each statement starts and ends, and what it creates or changes."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codemem.indexer.languages.sql.lexicon import BODY
from codemem.indexer.schemas.tokens import MARK, WORD, Token, text_at

ROUTINES = ("function", "procedure", "proc", "trigger")

_THINGS = "|".join(("table", "view", "type", "domain", "sequence", "index", "policy", *ROUTINES))
_HEAD = re.compile(
    r"(?:(create) (?:(?!as |for |on |create |[(;] )\S+ ){0,12}?"
    r"|(alter|drop|rename) (?:materialized |foreign )?)"
    rf"({_THINGS}) (?:concurrently )?(?:if (?:not )?exists )?(?:only )?(?=[\w?])(?!on )"
)
_VERBS = ("create", "alter", "drop", "rename")
_BEFORE_A_MERE_WORD = ("grant", "revoke", "show", "or", ",")
_LONGEST_HEAD = 24


class Statement(NamedTuple):
    tokens: Sequence[Token]
    verb: str = ""
    thing: str = ""
    name_at: int = 0


def shape_of(tokens: Sequence[Token]) -> str:
    """Spell tokens for a pattern to match, each followed by one space. `?` is what is quoted."""
    return "".join(f"{t.text.lower()} " if t.kind in (WORD, MARK) else "? " for t in tokens)


def statements(tokens: Sequence[Token], source: bytes) -> Iterator[Statement]:
    at = 0
    while at < len(tokens):
        if head := _head(tokens, at):
            verb, thing = head[1] or head[2], head[3]
            has_body = thing in ROUTINES and verb in ("create", "alter")
            end = (_end_of_routine if has_body else _end_of_plain)(tokens, at, source)
            yield Statement(tokens[at:end], verb, thing, head[0].count(" "))
        else:
            end = at + 1
            while end < len(tokens) and tokens[end - 1].text != ";" and not _head(tokens, end):
                end += 1
            yield Statement(tokens[at:end])
        at = end


def _head(tokens: Sequence[Token], at: int) -> re.Match[str] | None:
    if tokens[at].text.lower() not in _VERBS:
        return None
    if text_at(tokens, at - 1).lower() in _BEFORE_A_MERE_WORD:
        return None
    return _HEAD.match(shape_of(tokens[at : at + _LONGEST_HEAD]))


def _end_of_plain(tokens: Sequence[Token], start: int, source: bytes) -> int:
    """SQL Server needs no semicolon. A `DROP INDEX` may be a clause of MySQL's `ALTER TABLE`."""
    for at in range(start + 1, len(tokens)):
        head = _head(tokens, at)
        is_next = head and (head[1] or head[3] == "table")
        if is_next or tokens[at].text in (";", BODY) or _ends_batch(tokens[at], source):
            return at
    return len(tokens)


def _end_of_routine(tokens: Sequence[Token], start: int, source: bytes) -> int:
    depth, is_quoted = 0, False
    for at in range(start + 1, len(tokens)):
        word, following = tokens[at].text.lower(), text_at(tokens, at + 1).lower()
        is_quoted ^= word == BODY
        if is_quoted:
            continue
        if _ends_batch(tokens[at], source) or (depth <= 0 and (word == ";" or _head(tokens, at))):
            return at
        if word == "end" and following not in ("if", "loop", "while", "repeat"):
            depth -= 1
            if depth == 0 and following in ("$", "/", "|"):  # MySQL's usual delimiters.
                return at + 1
        elif word in ("begin", "case") and tokens[at - 1].text.lower() != "end":
            depth += following not in ("tran", "transaction")
    return len(tokens)


def _ends_batch(token: Token, source: bytes) -> bool:
    is_alone = source[token.start - 1 : token.start] == b"\n"
    return is_alone and token.text.lower() in ("go", "delimiter")
