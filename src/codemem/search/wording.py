"""Scores passages, names and files by the terms that they share with a question."""

import math
from collections import defaultdict
from collections.abc import Mapping
from typing import TypeVar

from codemem.schema.postings import IN_NAME, IN_OWNER, WHOLE, Holders
from codemem.search.corpus import Corpus
from codemem.search.question import Question

Key = TypeVar("Key")

_SATURATION, _FILE_SATURATION, _LENGTH_PENALTY = 1.2, 3.0, 0.75  # BM25's k1, twice, and b.
_TITLE_BOOST = 3
_COMMONEST = (
    0.25  # As a share of the passages. In a report, such a term costs much and says little.
)
_SHORTEST_START = 3


class Wording:
    """Each score is a share of the best."""

    def __init__(self, question: Question, corpus: Corpus) -> None:
        self._question, self._corpus = question, corpus
        own = [file for file in corpus.files if not file.role] or corpus.files
        self._file_lengths = {file.path: sum(file.lengths) for file in corpus.files}
        self._usual_file = sum(self._file_lengths[file.path] for file in own) / len(own) or 1
        self._usual = self._usual_file * len(own) / sum(len(file.lengths) for file in own)
        self._total = sum(len(file.lengths) for file in corpus.files)
        self.rarity: dict[str, float] = {}
        self.held: dict[str, dict[int, float]] = {}  # By term, how often each passage has it.
        self._read_terms()
        self.text = shares_of_best(self._text_scores())
        self.file = shares_of_best(self._file_scores())
        self.name = shares_of_best(self._label_scores(IN_NAME))
        self.owner = shares_of_best(self._label_scores(IN_OWNER))

    def coverage(self, number: int) -> float:
        """Return the share of the question that a passage holds, by how rare each term is."""
        held = sum(self.rarity[term] for term in self.terms_in(number))
        return held / (sum(self.rarity.values()) or 1)

    def terms_in(self, number: int) -> list[str]:
        """The rarest come first."""
        return [term for term, holders in self.held.items() if number in holders]

    def _read_terms(self) -> None:
        question, rows = self._question, self._corpus.terms
        found = rows.holders(question.weights)
        for term in question.weights:
            holders = [found[term]] if term in found else self._unfinished(term)
            if question.is_report and sum(len(h.counts) for h in holders) > max(
                _COMMONEST * self._total, 1000
            ):
                continue
            self.held[term] = counts = self._counts(holders)
            # A term that no passage has is not so rare that it outweighs the rest.
            self.rarity[term] = _rarity(len(counts) or self._total**0.5, self._total)
        self.held = dict(sorted(self.held.items(), key=lambda item: -self.rarity[item[0]]))

    def _unfinished(self, term: str) -> list[Holders]:
        """The last word of a name may be half typed."""
        is_last = not self._question.is_report and term == self._question.terms[-1]
        if not is_last or len(term) < _SHORTEST_START:
            return []
        return list(self._corpus.terms.holders_by_prefix(term).values())

    def _counts(self, found: list[Holders]) -> dict[int, float]:
        counts: dict[int, float] = {}
        for holders in found:
            for number, count in zip(*holders, strict=True):
                counts[number] = counts.get(number, 0) + count / WHOLE
        return {number: count for number, count in counts.items() if self._corpus.holds(number)}

    def _weight(self, term: str) -> float:
        return self._question.weights[term] + _TITLE_BOOST * (term in self._question.title_terms)

    def _text_scores(self) -> dict[int, float]:
        scores: defaultdict[int, float] = defaultdict(float)
        lengths, usual = self._corpus.lengths, self._usual
        for term, counts in self.held.items():
            is_titled = term in self._question.title_terms
            weight = self.rarity[term] * (self._question.weights[term] + is_titled)
            for number, count in counts.items():
                scores[number] += weight * _saturated(count, lengths[number] / usual, _SATURATION)
        return scores

    def _file_scores(self) -> dict[str, float]:
        """A file is matched against the title alone: in a whole report, any long file does well."""
        scores: defaultdict[str, float] = defaultdict(float)
        for term in self._question.title_terms & self.held.keys():
            counts: defaultdict[str, float] = defaultdict(float)
            for number, count in self.held[term].items():
                counts[self._corpus.file_of(number).path] += count
            rarity = _rarity(len(counts), len(self._file_lengths))
            for path, count in counts.items():
                length = self._file_lengths[path] / self._usual_file
                scores[path] += rarity * _saturated(count, length, _FILE_SATURATION)
        return scores

    def _label_scores(self, prefix: str) -> dict[int, float]:
        scores: defaultdict[int, float] = defaultdict(float)
        found = self._corpus.terms.holders(prefix + term for term in self._question.weights)
        for label, holders in found.items():
            pairs = [pair for pair in zip(*holders, strict=True) if self._corpus.holds(pair[0])]
            term = label.removeprefix(prefix)
            # A class with many methods is no commoner a name for that.
            rarity = (
                self.rarity.get(term, 0) if prefix == IN_OWNER else _rarity(len(pairs), self._total)
            )
            for number, size in pairs:
                scores[number] += rarity * self._weight(term) / size**0.5
        return scores


def shares_of_best(scores: Mapping[Key, float]) -> dict[Key, float]:
    best = max(scores.values(), default=0) or 1
    return {key: score / best for key, score in scores.items()}


def _rarity(count: float, total: int) -> float:
    return math.log(1 + (max(total - count, 0) + 0.5) / (count + 0.5))


def _saturated(count: float, length: float, saturation: float) -> float:
    return count / (count + saturation * (1 - _LENGTH_PENALTY + _LENGTH_PENALTY * length))
