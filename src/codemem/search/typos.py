"""Puts right a word that the project lacks, and that is one slip away from a name in it."""

import re
from collections.abc import Callable
from string import ascii_lowercase

from codemem.indexer.terms import spelling_of, terms_of
from codemem.schema.postings import IN_NAME, SPELLED
from codemem.search.corpus import Corpus, Index
from codemem.search.question import Question
from codemem.search.wording import completions
from codemem.text.stems import stem
from codemem.text.words import name_words

_WORD = r"(?<!\w)[A-Za-z_][A-Za-z0-9_]{4,59}(?!\w)"  # A shorter one is a slip from too many others.
_SHORTEST_WITH_WRONG_START = 8
_MOST_NAMES_READ = 10


def corrections(question: Question, corpus: Corpus, texts: Callable[[], Index]) -> dict[str, str]:
    """Return what was meant, by the word that was typed. A report has words enough without."""
    found = {}
    for word in () if question.is_report else re.findall(_WORD, question.text):
        whole = terms_of(word.encode())[:1]
        if not whole or corpus.holding(whole) or texts().holding(whole):
            continue
        is_half_typed = question.text.endswith(word) and completions(whole[0], corpus)
        if not is_half_typed and (meant := _nearest_name(spelling_of(word), corpus)):
            found[word] = meant
    return found


def corrected(text: str, meant: dict[str, str]) -> str:
    return re.sub(_WORD, lambda word: meant.get(word[0], word[0]), text)


def _nearest_name(typed: str, corpus: Corpus) -> str | None:
    """Return a name, or a word of one. Of several, it is the commonest."""
    near = _one_slip_from(typed)
    labels = {label for word in near for label in (SPELLED + word, IN_NAME + stem(word))}
    for numbers in sorted(corpus.holding(labels).values(), key=len, reverse=True):
        in_order = sorted(numbers, key=lambda number: (corpus.paths[number], number))
        for place in map(corpus.place, in_order[:_MOST_NAMES_READ]):
            name = place.name.rpartition(".")[2] if place.key else place.path
            for spelling in (name, *name_words(name)):
                if spelling_of(spelling) in near:
                    return spelling
    return None


def _one_slip_from(word: str) -> set[str]:
    """A letter is too many, missing, wrong, or swapped with the next."""
    near = set()
    first = 0 if len(word) >= _SHORTEST_WITH_WRONG_START else 1
    for position in range(first, len(word) + 1):
        before, letter, after = word[:position], word[position : position + 1], word[position + 1 :]
        near.add(before + after)
        near.add(before + after[:1] + letter + after[1:])
        for other in ascii_lowercase:
            near.update((before + other + letter + after, before + other + after))
    return near - {word}
