"""Turns code and questions into the same terms: the stems of words and of the parts of names."""

import re
from functools import lru_cache
from itertools import chain

from codemem.text.stems import stem
from codemem.text.words import search_words

_SEPARATORS = bytes(byte for byte in range(128) if not re.match(rb"\w", bytes([byte])))
_TO_SPACES = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS))
_LONGEST_TOKEN = 80


def terms_of(text: bytes) -> list[str]:
    """Return a text's terms, in order. `getUsers` gives `getuser`, `get` and `user`."""
    return list(chain.from_iterable(map(token_terms, tokens_of(text))))


def tokens_of(text: bytes) -> list[bytes]:
    """Split at punctuation and spaces, several times as fast as a regular expression does."""
    return text.translate(_TO_SPACES).split()


def spelling_of(name: str) -> str:
    """Return what `get_user`, `getUser`, `GET-USER` and "get user" have in common."""
    return "".join(filter(str.isalnum, name)).casefold()


@lru_cache(maxsize=2**17)
def token_terms(token: bytes) -> tuple[str, ...]:
    if token.isascii() and len(token) > _LONGEST_TOKEN:
        return ()
    words = search_words(token.decode(errors="replace"))
    return tuple(stem(word) for word in words if len(word) > 1 or not word.isascii())
