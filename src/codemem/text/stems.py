"""Makes the forms of a word meet: `retry`, `retries` and `retried`. A stem need not be a word."""

from functools import lru_cache

from Stemmer import Stemmer


@lru_cache(maxsize=2**16)
def stem(word: str, language: str = "english") -> str:
    """Take a word in lower case. A stemmer is cheap to make, and threads may not share one."""
    return str(Stemmer(language, 0).stemWord(word))
