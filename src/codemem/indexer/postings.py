"""Turns files' passages into lists of the passages that hold each term."""

from array import array
from collections import Counter, defaultdict
from functools import lru_cache

from codemem.indexer.passages import passages_of, split_off_details
from codemem.indexer.terms import spelling_of, terms_of, token_terms, tokens_of
from codemem.schema.code import FileFacts
from codemem.schema.postings import (
    HIGHEST_COUNT,
    IN_NAME,
    IN_OWNER,
    NUMBERS,
    SPELLED,
    WHOLE,
    Holders,
)


class Postings:
    """Words are gathered as they are spelled, so that each is split and stemmed only once."""

    def __init__(self) -> None:
        # For each word: a passage's number, its count, the next passage's number, and so on.
        self._words: defaultdict[bytes, list[int]] = defaultdict(list)
        self._labels: defaultdict[str, list[int]] = defaultdict(list)

    def add(self, first: int, path: str, facts: FileFacts, source: bytes) -> "array[int]":
        """Number a file's passages from `first`, and return their lengths."""
        lengths, words = array(NUMBERS), self._words
        for number, passage in enumerate(passages_of(facts, source), first):
            main, details = map(tokens_of, split_off_details(passage.text(source)))
            lengths.append(len(main) + len(details) // WHOLE)
            for word, count in Counter(main).items():
                words[word] += number, count * WHOLE
            for word, count in Counter(details).items() if details else ():
                words[word] += number, count
            if definition := passage.definition:
                self._label(number, definition.name, definition.symbol.rpartition(".")[0])
            else:
                folder, _, name = path.rpartition("/")
                self._label(number, name.partition(".")[0], folder.rpartition("/")[2])
        return lengths

    def holders(self) -> dict[str, Holders]:
        pairs = self._labels.copy()
        for word, held in self._words.items():
            for term in token_terms(word):
                pairs[term] += held
        return {term: _packed(held) for term, held in pairs.items()}

    def _label(self, number: int, name: str, owner: str) -> None:
        """Each term of a name is given the number of terms in that name."""
        self._labels[SPELLED + spelling_of(name)] += number, 1
        for prefix, text in ((IN_NAME, name), (IN_OWNER, owner.partition(".")[0])):
            terms = _terms_in(text)
            for term in terms:
                self._labels[prefix + term] += number, len(terms)


@lru_cache(maxsize=4096)
def _terms_in(name: str) -> set[str]:
    return set(terms_of(name.encode()))


def _packed(pairs: list[int]) -> Holders:
    numbers, counts = pairs[::2], pairs[1::2]
    if max(counts) > HIGHEST_COUNT:
        counts = [count if count < HIGHEST_COUNT else HIGHEST_COUNT for count in counts]
    return Holders(array(NUMBERS, numbers), bytes(counts))
