"""The words in which a note and code can meet: "retried" meets `max_retries`, and "five" 5."""

import re
from collections.abc import Iterable
from functools import lru_cache

from codemem.text.stems import stem
from codemem.text.words import STOP_WORDS

_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+(?:\.\d+)*|[^\W\d_a-zA-Z]+")
_NUMBERS = "zero one two three four five six seven eight nine ten"
_DIGITS = {word: str(number) for number, word in enumerate(_NUMBERS.split()) if number != 1}
# These are all over code of any meaning.
_SYNTAX = "self this cls def func fn fun function var let val const else elif end new err"
_IGNORED = STOP_WORDS | frozenset(_SYNTAX.split())


@lru_cache(maxsize=20_000)
def terms_in(text: str) -> dict[str, str]:
    """Return each term of a text, with the first word that gave it."""
    found: dict[str, str] = {}
    for part in _PART.findall(text):
        word = _DIGITS.get(part.lower(), part.lower())
        if word[0].isdigit():
            found.setdefault(word, part)
        elif len(word) > 1 and word not in _IGNORED:
            found.setdefault(stem(word), part)
    return found


def terms_of(tokens: Iterable[str]) -> set[str]:
    return {term for token in tokens for term in terms_in(token)}
