"""Scores passages, names and files by the terms that they share with a question."""

import math
from collections import defaultdict
from collections.abc import Mapping
from typing import TypeVar

from codemem.schema.postings import IN_FILE_NAME, IN_FOLDER, IN_NAME, IN_OWNER, WHOLE, Holders
from codemem.search.corpus import Index
from codemem.search.question import Question

Key = TypeVar("Key")

_SATURATION, _LENGTH_PENALTY = 1.2, 0.75  # BM25's k1 and b.
# What a term of the first line weighs more than another.
_TITLE_IN_TEXT, _TITLE_IN_FILE, _TITLE_IN_NAME = 1, 2, 3
# In a report, a term that so many passages have costs much and says little.
_COMMON_SHARE, _FEWEST_FOR_COMMON = 0.25, 1000
SHORTEST_START = 3  # Of a word that may stand for a longer one.


class Wording:
    """Each score is from 0 to 1."""

    def __init__(self, question: Question, index: Index) -> None:
        self._question, self._index = question, index
        own = [file for file in index.files if not file.role and any(file.lengths)] or index.files
        self._file_lengths = {file.path: sum(file.lengths) for file in index.files}
        words = sum(self._file_lengths[file.path] for file in own) or 1
        self._usual_file = words / (len(own) or 1)
        self._usual = words / (sum(len(file.lengths) for file in own) or 1)
        self._total = sum(len(file.lengths) for file in index.files)
        held = self._read_terms()
        # A term that no passage has is not so rare that it outweighs the rest.
        self.rarity = {
            term: _rarity(len(counts) or self._total**0.5, self._total)
            for term, counts in held.items()
        }
        # By term, the rarest first, how often each passage has it.
        self.held = {term: held[term] for term in sorted(held, key=lambda t: -self.rarity[t])}

    def share_of(self, terms: list[str]) -> float:
        """Return how much of the question some of its terms are, by how rare each is."""
        return sum(map(self.rarity.__getitem__, terms)) / (sum(self.rarity.values()) or 1)

    def terms_in(self, number: int) -> list[str]:
        """The rarest come first."""
        return [term for term, holders in self.held.items() if number in holders]

    def holders_of_all(self) -> set[int]:
        rarest = next(iter(self.held.values()), ())
        return {n for n in rarest if all(n in holders for holders in self.held.values())}

    def of_texts(self) -> dict[int, float]:
        scores: defaultdict[int, float] = defaultdict(float)
        lengths, usual = self._index.lengths, self._usual
        for term, counts in self.held.items():
            weight = self.rarity[term] * self._weight(term, _TITLE_IN_TEXT)
            for number, count in counts.items():
                scores[number] += weight * _saturated(count, lengths[number] / usual)
        return _shares_of_best(scores)

    def of_files(self) -> dict[str, float]:
        """Only prose counts: any long file has the words of a sample of code."""
        scores: defaultdict[str, float] = defaultdict(float)
        paths = self._index.paths
        for term in filter(self._question.prose_terms.__contains__, self.held):
            counts: defaultdict[str, int] = defaultdict(int)
            for number, count in self.held[term].items():
                counts[paths[number]] += count
            rarity = _rarity(len(counts), len(self._file_lengths))
            weight = rarity * self._weight(term, _TITLE_IN_FILE)
            for path, count in counts.items():
                length = self._file_lengths[path] / self._usual_file
                scores[path] += weight * _saturated(count, length)
        return _shares_of_best(scores)

    def of_names(self) -> dict[int, float]:
        return self._of_labels(IN_NAME)

    def of_owners(self) -> dict[int, float]:
        return self._of_labels(IN_OWNER)

    def of_file_names(self) -> dict[str, float]:
        """Return the share of each file's name that the first line says.

        Files have short names, so `auth` stands for "authentication", and "log" for `logger`.
        """
        index = self._index
        labels: dict[str, Holders] = {}
        for term in self._question.title_terms & self.held.keys():
            starts = [term[:end] for end in range(SHORTEST_START, len(term))]
            labels |= index.terms.holders(IN_FILE_NAME + start for start in (term, *starts))
            if len(term) >= SHORTEST_START:
                labels |= index.terms.holders_by_prefix(IN_FILE_NAME + term)
        scores: defaultdict[str, float] = defaultdict(float)
        for label in sorted(labels):
            for number, size in index.counts(labels[label]).items():
                scores[index.paths[number]] += 1 / size
        return dict(scores)

    def of_folders(self) -> dict[str, float]:
        scores: defaultdict[str, float] = defaultdict(float)
        terms = self._question.title_terms & self.held.keys()
        for label, sizes in self._index.holding(IN_FOLDER + term for term in terms).items():
            for number in sizes:
                scores[self._index.paths[number]] += self.rarity[label.removeprefix(IN_FOLDER)]
        return _shares_of_best(scores)

    def _of_labels(self, prefix: str) -> dict[int, float]:
        scores: defaultdict[int, float] = defaultdict(float)
        for label, sizes in self._index.holding(prefix + term for term in self.held).items():
            term = label.removeprefix(prefix)
            # A class with many methods is no commoner a name for that.
            rarity = self.rarity[term] if prefix == IN_OWNER else _rarity(len(sizes), self._total)
            weight = rarity * self._weight(term, _TITLE_IN_NAME)
            for number, size in sizes.items():
                scores[number] += weight / size**0.5
        return _shares_of_best(scores)

    def _read_terms(self) -> dict[str, dict[int, int]]:
        question, index = self._question, self._index
        found = index.terms.holders(question.weights)
        too_many = max(_COMMON_SHARE * self._total, _FEWEST_FOR_COMMON)
        held = {}
        for term in question.weights:
            counts = index.counts(found[term]) if term in found else {}
            if not (question.is_report and len(counts) > too_many):
                held[term] = counts or self._unfinished(term)
        return held

    def _unfinished(self, term: str) -> dict[int, int]:
        """The last word of a name may be half typed."""
        is_last = not self._question.is_report and term == self._question.terms[-1]
        return completions(term, self._index) if is_last else {}

    def _weight(self, term: str, in_title: int) -> float:
        extra = in_title if term in self._question.title_terms else 0
        return self._question.weights[term] + extra


def completions(start: str, index: Index) -> dict[int, int]:
    """Return the counts of the terms that begin so."""
    if len(start) < SHORTEST_START:
        return {}
    found = index.terms.holders_by_prefix(start)
    return index.counts(*(holders for term, holders in found.items() if ":" not in term))


def _shares_of_best(scores: Mapping[Key, float]) -> dict[Key, float]:
    best = max(scores.values(), default=0) or 1
    return {key: score / best for key, score in scores.items()}


def _rarity(count: float, total: int) -> float:
    return math.log(1 + (max(total - count, 0) + 0.5) / (count + 0.5))


def _saturated(count: int, length: float) -> float:
    """`length` is a multiple of the usual one."""
    return count / (count + WHOLE * _SATURATION * (1 - _LENGTH_PENALTY + _LENGTH_PENALTY * length))
