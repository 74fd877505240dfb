"""Tells which language a text is in, and gives that language's stop words and stems.

English is "". Stop lists are loaded only for another language.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from codemem.text.stems import stem

# Frequent words that English prose and code hardly have. They say when a closer look is due.
_SIGNS = {
    "danish": "og ikke jeg det hvad hvordan hvorfor skal bliver til efter nogle meget",
    "dutch": "het een niet voor zijn wordt worden hoe waarom wat ook naar moet deze bij",
    "finnish": "ja ei että kun miten miksi mikä ovat tai jos mutta kanssa täytyy ennen aina",
    "french": "le les une est sont pas dans pour avec qui que pourquoi nous sur au aux il",
    "german": "der das und ist nicht werden wird ein eine einer mit für auf wie wann warum ich "
    "dem zu von sind muss nach bei wir über immer nie beim vor",
    "hungarian": "és hogy nem egy kell miért hogyan mikor vagy után előtt mindig",
    "indonesian": "yang untuk dengan tidak dari itu bagaimana mengapa harus adalah",
    "italian": "il che sono della delle degli gli perché una nel nella è viene vengono",
    "norwegian": "og ikke jeg det hva hvordan hvorfor skal blir til etter noen mye",
    "polish": "nie się jest że jak dlaczego są oraz przez dla przed zawsze czy jako",
    "portuguese": "não são uma dos das que para por como ao é foi quando",
    "romanian": "și este sunt pentru cu în că trebuie",
    "spanish": "el los las una que por para con se es cómo qué cuándo está en debe",
    "swedish": "och att inte är för på som hur varför ska måste när till ett",
    "turkish": "bir bu için ile değil nasıl neden olarak önce sonra gerekir",
}
# A script that few languages use is enough.
_SCRIPTS = {
    "russian": "[\u0400-\u04ff]",
    "greek": "[\u0370-\u03ff]",
    "arabic": "[\u0600-\u06ff]",
    "hindi": "[\u0900-\u097f]",
}
_LANGUAGES_OF: dict[str, list[str]] = {}
for _language, _words in _SIGNS.items():
    for _word in _words.split():
        _LANGUAGES_OF.setdefault(_word, []).append(_language)
_ENGLISH = frozenset(
    {"the", "and", "of", "is", "are", "this", "that", "with", "when", "how", "not"}
)
_LONGEST_SAMPLE = 2000


def language_of(text: str) -> str:
    sample = text[:_LONGEST_SAMPLE].lower()
    words = sample.split()
    for language, letter in () if sample.isascii() else _SCRIPTS.items():
        if len(re.findall(letter, sample)) > len(words):
            return language
    if _LANGUAGES_OF.keys().isdisjoint(words):
        return ""
    signs = Counter(language for word in words for language in _LANGUAGES_OF.get(word, ()))
    if max(signs.values()) <= sum(word in _ENGLISH for word in words):
        return ""
    return max(signs, key=lambda one: signs[one] + sum(w in stop_words(one) for w in words))


@cache
def stop_words(language: str) -> frozenset[str]:
    from stop_words import get_stop_words

    return frozenset(get_stop_words(language))


def indexed_forms(words: Sequence[str], languages: Iterable[str]) -> list[str]:
    """Return the words' English stems, and their stems in each other language, marked as such."""
    others = (f"{stem(word, each)}0{each[:3]}" for each in languages if each for word in words)
    return [*map(stem, words), *others]
