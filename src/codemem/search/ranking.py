"""Adds up the signals of each passage: first those of the index, then those read from the best."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from codemem.indexer.terms import terms_of
from codemem.schema.code import FUNCTION, TEST
from codemem.schema.memory import Place
from codemem.search import pointers
from codemem.search.corpus import Corpus
from codemem.search.question import Question
from codemem.search.topic import Match, is_on_topic
from codemem.search.weights import FOR_QUESTIONS, FOR_REPORTS
from codemem.search.wording import Key, Wording

_EXACT_NAME = 20.0  # For each step of fit. It is more than the other signals differ by.
_MOST_READ_FOR_REPORT = 150
_MOST_READ_FOR_QUESTION, _MOST_READ_OF_FILE = 60, 6
_LEADERS = 10  # Whose callees gain, and who say whether the question is on the project.
_LONGEST_SUMMARY = 200
_LONGEST_COMMON_NAME = 6  # A call of `get` or `update` is too likely another's to be a reason.


class Hint(NamedTuple):
    """What a memory that matches the question says of some code."""

    strength: float
    why: str
    is_written: bool


class Hit(NamedTuple):
    number: int
    score: float
    why: str
    terms: list[str]  # Those of the question that it holds, the rarest first.


class Ranking:
    def __init__(
        self,
        question: Question,
        corpus: Corpus,
        hints: Mapping[Place, Hint],
        closeness: Mapping[int, float],
        is_wanted: Callable[[str], bool],
    ) -> None:
        """`closeness` is to the question's meaning, and `is_wanted` is given a path."""
        self._question, self._corpus, self._closeness = question, corpus, closeness
        self._weights = FOR_REPORTS if question.is_report else FOR_QUESTIONS
        self.wording = Wording(question, corpus)
        self._in_name, self._in_owner = self.wording.of_names(), self.wording.of_owners()
        self._exact = pointers.called_so(question, corpus)
        self._hints = corpus.numbered(hints)
        self._named = corpus.numbered(pointers.named(question, corpus))
        self._frames = corpus.numbered(pointers.in_traceback(question, corpus))
        self._files_named = pointers.files_named(question, corpus)
        self._pairs = set(pairwise(() if self._exact else question.terms))
        self._shared_pairs = cache(self._count_shared_pairs)
        self._callers: dict[int, str] = {}
        self._scores = self._first_scores(is_wanted)
        self._ranked = self._rank(self._scores)

    @property
    def is_exact(self) -> bool:
        """Whether the whole text is the name of some code."""
        return bool(self._exact)

    def hits(self) -> Iterator[Hit]:
        """Yield every passage that fits, the best first."""
        for number, earlier in self._with_earlier_of_file(self._ranked):
            terms = self.wording.terms_in(number)
            # A file that fits by its name alone is not worth showing after something in it.
            if terms or not earlier or self._corpus.definition(number):
                yield Hit(number, self._scores[number], "; ".join(self._reasons(number)), terms)

    def _rank(self, scores: dict[int, float]) -> list[int]:
        """Complete the scores, and return the passages in their order."""
        read = self._worth_reading(self._in_order(scores))
        for number in read:
            scores[number] += self._score_in_source(number)
        read = self._in_order({number: scores[number] for number in read})
        for number, lift in self._callee_lifts(read).items():
            scores[number] += self._weights.callee * lift
        ranked = self._in_order(scores)
        if not self._is_answered(ranked[:_LEADERS]):
            return []
        if self._weights.repeat:
            self._spread_over_files(ranked, scores)
            ranked = self._in_order(scores)
        return ranked

    def _in_order(self, scores: Mapping[int, float]) -> list[int]:
        """Numbers depend on the order of edits, so they settle ties only within a file."""
        by_place = sorted(sorted(scores), key=self._corpus.paths.__getitem__)
        return sorted(by_place, key=scores.__getitem__, reverse=True)

    def _first_scores(self, is_wanted: Callable[[str], bool]) -> dict[int, float]:
        """Score every passage by what the index alone can tell."""
        weights, wording, paths = self._weights, self.wording, self._corpus.paths
        scores = _weighed_sums(
            (_EXACT_NAME, self._exact),
            (weights.text, wording.of_texts()),
            (weights.name, self._in_name),
            (weights.owner, self._in_owner),
            (weights.named, self._named),
            (weights.frame, self._frames),
            (weights.memory, {number: hint.strength for number, hint in self._hints.items()}),
            (weights.meaning, self._closeness),
        )
        least_sure_first = sorted(self._named, key=self._named.__getitem__)
        of_files = _weighed_sums(
            (weights.file, wording.of_files()),
            (weights.file_name, wording.of_file_names()),
            (weights.folder, wording.of_folders()),
            (weights.file_named, self._files_named),
            (weights.file_of_named, {paths[n]: self._named[n] for n in least_sure_first}),
        )
        wanted = {
            path: of_files[path] + self._score_of_role(self._corpus.by_path[path].role)
            for path in {paths[number] for number in scores}
            if is_wanted(path)
        }
        return {n: score + wanted[paths[n]] for n, score in scores.items() if paths[n] in wanted}

    def _score_of_role(self, role: str) -> float:
        if role in self._question.roles:
            return self._weights.asked_aside
        return self._weights.aside if role else 0

    def _worth_reading(self, ranked: list[int]) -> list[int]:
        if self._question.is_report:
            return ranked[:_MOST_READ_FOR_REPORT]
        chosen: list[int] = []
        for number, earlier in self._with_earlier_of_file(ranked):
            if earlier < _MOST_READ_OF_FILE:
                chosen.append(number)
            if len(chosen) == _MOST_READ_FOR_QUESTION:
                break
        return chosen

    def _spread_over_files(self, ranked: list[int], scores: dict[int, float]) -> None:
        for number, earlier in self._with_earlier_of_file(ranked):
            scores[number] += self._weights.repeat * earlier

    def _with_earlier_of_file(self, ranked: list[int]) -> Iterator[tuple[int, int]]:
        """Yield each passage, and how many of its file came before it."""
        seen: Counter[str] = Counter()
        for number in ranked:
            path = self._corpus.paths[number]
            yield number, seen[path]
            seen[path] += 1

    def _score_in_source(self, number: int) -> float:
        weights, corpus = self._weights, self._corpus
        score = weights.length * math.log1p(corpus.lengths[number])
        score += weights.pairs * math.log1p(self._shared_pairs(number))
        if not (definition := corpus.definition(number)):
            return score
        if definition.kind == FUNCTION:
            score += weights.function + weights.complexity * math.log1p(definition.complexity)
        if weights.summary:
            summary = terms_of(definition.docstring[:_LONGEST_SUMMARY].encode())
            shared = [term for term in self.wording.held if term in summary]
            score += weights.summary * self.wording.share_of(shared)
        # Some languages keep tests in the file that they test.
        if definition.flags & TEST and not corpus.file_of(number).role:
            score += self._score_of_role("test")
        return score

    def _count_shared_pairs(self, number: int) -> int:
        own = terms_of(self._corpus.text(number)) if self._pairs else []
        return len(self._pairs.intersection(pairwise(own)))

    def _callee_lifts(self, ranked: list[int]) -> dict[int, float]:
        """A text names where something shows, which is often a call away from where it is done.

        Calls are matched by name, so that a search never waits for them to be resolved.
        """
        corpus = self._corpus
        by_name: dict[bytes, list[int]] = {}
        for number in ranked:
            if definition := corpus.definition(number):
                by_name.setdefault(definition.name.encode(), []).append(number)
        lifts: dict[int, float] = {}
        for rank, caller in enumerate(ranked[:_LEADERS], 1):
            for name in by_name.keys() & re.findall(rb"\b(\w++)\(", corpus.text(caller)):
                # Its own name stands where it is declared, which is no call of a namesake.
                callees = [] if caller in by_name[name] else by_name[name]
                near = [n for n in callees if corpus.paths[n] == corpus.paths[caller]]
                for callee in near or callees:
                    lift = 1 / len(near or callees) / rank**0.5
                    lifts[callee] = min(lifts.get(callee, 0) + lift, 1)
                    if len(name) > _LONGEST_COMMON_NAME:
                        self._callers.setdefault(callee, corpus.place(caller).name)
        return lifts

    def _is_answered(self, leaders: list[int]) -> bool:
        has_note = any(hint.is_written for hint in self._hints.values())
        has_name = max(self._named.values(), default=0) > pointers.AS_PLAIN_WORD
        is_pointed_to = self._exact or self._frames or self._files_named or has_name or has_note
        if is_pointed_to or self._closeness:
            return True
        matches = (
            Match(self.wording.terms_in(n), self._corpus.place(n), self._shared_pairs(n))
            for n in leaders
        )
        return is_on_topic(self._question, self.wording, matches)

    def _reasons(self, number: int) -> Iterator[str]:
        file = self._corpus.file_of(number)
        if number in self._exact:
            yield "has this name"
        elif self._named.get(number, 0) > pointers.AS_PLAIN_WORD:
            yield "is named"
        if number in self._frames:
            yield "is in the traceback"
        elif file.path in self._files_named:
            yield "its file is named"
        if number not in self._exact and (terms := self.wording.terms_in(number)):
            yield self._question.saying_matched(terms)
        elif number not in self._exact and (number in self._in_name or number in self._in_owner):
            yield "its place matches"
        if number in self._hints:
            yield self._hints[number].why
        if number in self._callers and self._question.is_report:
            yield f"may be called by {self._callers[number]}"
        if number in self._closeness:
            yield "close in meaning"
        if file.role:
            yield f"{file.role} code"


def _weighed_sums(*signals: tuple[float, Mapping[Key, float]]) -> defaultdict[Key, float]:
    sums: defaultdict[Key, float] = defaultdict(float)
    for weight, values in signals:
        for key, value in values.items():
            sums[key] += weight * value
    return sums
