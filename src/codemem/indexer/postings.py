"""Turns files' passages into lists of the passages that hold each term."""

from array import array
from collections import Counter, defaultdict
from functools import lru_cache

from codemem.indexer.facets.conventions import conventions_at
from codemem.indexer.passages import passages_of, split_off_details
from codemem.indexer.terms import spelling_of, terms_of, token_terms, tokens_of
from codemem.schema.code import FileFacts
from codemem.schema.postings import (
    HIGHEST_COUNT,
    IN_FILE_NAME,
    IN_FOLDER,
    IN_NAME,
    IN_OWNER,
    NUMBERS,
    SPELLED,
    WHOLE,
    Holders,
)
from codemem.text.words import name_words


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
                self._label_file(number, path)
        return lengths

    def holders(self) -> dict[str, Holders]:
        pairs = self._labels.copy()
        for word, held in self._words.items():
            for term in token_terms(word):
                pairs[term] += held
        return {term: _packed(held) for term, held in pairs.items()}

    def _label(self, number: int, name: str, owner: str) -> None:
        self._labels[SPELLED + spelling_of(name)] += number, 1
        self._add_label(number, IN_NAME, _terms_in(name))
        self._add_label(number, IN_OWNER, _terms_in(owner.partition(".")[0]))

    def _label_file(self, number: int, path: str) -> None:
        """A file that is its folder's module goes by that folder's name."""
        *_, outer, folder, file = ["", "", *path.split("/")]
        name = file.lstrip(".").partition(".")[0]
        self._label(number, name, folder)
        conventions = conventions_at(path)
        if conventions and file in conventions.module_files:
            folder, name = outer, folder
        words = _terms_in(" ".join(name_words(name)) or name)
        self._add_label(number, IN_FILE_NAME, words)
        self._add_label(number, IN_FOLDER, _terms_in(folder) - words)

    def _add_label(self, number: int, prefix: str, terms: set[str]) -> None:
        """Each term of a name is given the number of terms in that name."""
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
