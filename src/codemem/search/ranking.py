"""Adds up the signals of each passage. The sum is like the logarithm of its odds."""

import heapq
import math
import re
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from codemem.indexer.terms import terms_of
from codemem.schema.code import FUNCTION, TEST
from codemem.schema.memory import Place
from codemem.search import pointers
from codemem.search.corpus import Corpus
from codemem.search.question import Question
from codemem.search.wording import Wording

# These were fitted on bug reports, and rounded. See docs/measurements/finding.md.
_FOR_REPORTS = {
    "text": 4.4,
    "name": 1.3,
    "owner": 2.1,
    "file": 2.1,
    "file named": 1.7,
    "file of a name": 1.5,
    "frame": 2.6,
    "phrase": 0.5,
    "callee": 0.7,
    "function": 2.1,
    "complexity": 0.9,
    # These were set by hand.
    "named": 0.0,
    "memory": 1.5,
    "meaning": 2.5,
    "aside": -6.0,
    "coverage": 0.0,
}
# Bugs gather in intricate functions. The answers to questions do not.
_FOR_QUESTIONS = _FOR_REPORTS | {
    "text": 4.0,
    "name": 1.9,
    "owner": 0.8,
    "file": 1.5,
    "phrase": 1.0,
    "callee": 0.0,
    "function": 0.5,
    "complexity": 0.3,
    "named": 2.0,
    "meaning": 7.0,
    "aside": -4.5,
    "coverage": 3.0,
}
_EXACT_NAME = 50.0
_MOST_READ, _MOST_READ_FOR_QUESTION = 300, 40
_LEADERS = 10  # Whose callees gain.
_LONGEST_COMMON_NAME = 6  # A call of `get` or `update` is too likely another's to be a reason.
_LEAST_COVERAGE, _WIDEST_GAP = 0.4, 4.0


class Hint(NamedTuple):
    """What a memory that matches the question says of some code."""

    strength: float
    why: str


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
    ) -> None:
        self._question, self._corpus = question, corpus
        self._weights = _FOR_REPORTS if question.is_report else _FOR_QUESTIONS
        self._wording = wording = Wording(question, corpus)
        self._exact = pointers.called_so(question, corpus)
        self._hints = {
            n: hint for p, hint in hints.items() if (n := corpus.number_of(p)) is not None
        }
        named = pointers.named_in_title(question, corpus)
        self._by_passage: dict[str, Mapping[int, float]] = {
            "text": wording.text,
            "name": wording.name,
            "owner": wording.owner,
            "named": self._numbered(named),
            "frame": self._numbered(pointers.in_traceback(question, corpus)),
            "memory": {number: hint.strength for number, hint in self._hints.items()},
            "meaning": closeness,
        }
        self._by_file: dict[str, Mapping[str, float]] = {
            "file": wording.file,
            "file named": pointers.files_named(question, corpus),
            "file of a name": {
                place.path: named[place] for place in sorted(named, key=named.__getitem__)
            },
        }
        self._callers: dict[int, str] = {}

    def best(self, limit: int, is_wanted: Callable[[str], bool]) -> list[Hit]:
        """`is_wanted` is given a path."""
        scores = self._first_scores(is_wanted)
        most = _MOST_READ if self._question.is_report else _MOST_READ_FOR_QUESTION
        likeliest = heapq.nlargest(max(most, 2 * limit), scores, key=self._order(scores))
        scores = {n: scores[n] + self._weighed(self._signals_in_source(n)) for n in likeliest}
        self._lift_callees(scores)
        ranked = sorted(filter(self._is_relevant, scores), key=self._order(scores), reverse=True)
        if inexact := [scores[number] for number in ranked if number not in self._exact]:
            least = -math.inf if self._question.is_report else inexact[0] - _WIDEST_GAP
            ranked = [number for number in ranked if scores[number] >= least]
        return [
            Hit(
                number,
                scores[number],
                "; ".join(self._reasons(number)),
                self._wording.terms_in(number),
            )
            for number in ranked[:limit]
        ]

    def _order(self, scores: Mapping[int, float]) -> Callable[[int], tuple[float, str, int]]:
        """Numbers depend on the order of edits, so they settle ties only within a file."""
        return lambda number: (round(scores[number], 6), self._corpus.file_of(number).path, -number)

    def _numbered(self, by_place: Mapping[Place, float]) -> dict[int, float]:
        numbers = map(self._corpus.number_of, by_place)
        return {
            n: value for n, value in zip(numbers, by_place.values(), strict=True) if n is not None
        }

    def _weighed(self, signals: Mapping[str, float]) -> float:
        return sum(self._weights[name] * value for name, value in signals.items())

    def _first_scores(self, is_wanted: Callable[[str], bool]) -> dict[int, float]:
        """Score every passage by what the index alone can tell."""
        scores = {number: _EXACT_NAME * tier for number, tier in self._exact.items()}
        for name, values in self._by_passage.items():
            weight = self._weights[name]
            for number, value in values.items():
                scores[number] = scores.get(number, 0) + weight * value
        wanted: dict[int, float] = {}
        for file, numbers in groupby(sorted(scores), self._corpus.file_of):
            if is_wanted(file.path):
                signals = {name: values.get(file.path, 0) for name, values in self._by_file.items()}
                of_file = self._weighed(signals | {"aside": self._aside(file.role)})
                wanted |= {number: scores[number] + of_file for number in numbers}
        return wanted

    def _aside(self, role: str) -> float:
        """What is asked about gains a little."""
        return -0.25 if role in self._question.roles else float(bool(role))

    def _signals_in_source(self, number: int) -> dict[str, float]:
        corpus, terms = self._corpus, self._question.terms
        definition = corpus.definition(number)
        # Some languages keep tests in the file that they test.
        is_inline_test = definition and definition.flags & TEST and not corpus.file_of(number).role
        own = terms_of(corpus.text(number)) if len(terms) > 2 else []
        return {
            "phrase": math.log(1 + len(self._phrases & _phrases(own))),
            "function": bool(definition and definition.kind == FUNCTION),
            "complexity": math.log(1 + (definition.complexity if definition else 0)),
            "coverage": self._wording.coverage(number) if self._weights["coverage"] else 0,
            "aside": self._aside("test") if is_inline_test else 0,
        }

    @cached_property
    def _phrases(self) -> set[tuple[str, ...]]:
        return _phrases(self._question.terms)

    def _lift_callees(self, scores: dict[int, float]) -> None:
        """A report names where a fault shows, which is often a call away from where it is.

        Calls are matched by name, so that a search never waits for them to be resolved.
        """
        corpus = self._corpus
        by_name: dict[bytes, list[int]] = {}
        for number in scores if self._weights["callee"] else ():
            if definition := corpus.definition(number):
                by_name.setdefault(definition.name.encode(), []).append(number)
        lifts: dict[int, float] = {}
        for caller in heapq.nlargest(_LEADERS, scores, key=self._order(scores)) if by_name else ():
            for name in by_name.keys() & re.findall(rb"\b(\w++)\(", corpus.text(caller)):
                callees = [number for number in by_name[name] if number != caller]
                near = [n for n in callees if corpus.file_of(n) is corpus.file_of(caller)]
                for callee in near or callees:
                    lifts[callee] = max(lifts.get(callee, 0), 1 / len(near or callees))
                    if len(name) > _LONGEST_COMMON_NAME:
                        self._callers.setdefault(callee, corpus.place(caller).name)
        for number, lift in lifts.items():
            scores[number] += self._weights["callee"] * lift

    def _is_relevant(self, number: int) -> bool:
        if number in self._exact or self._question.is_report:
            return True
        if any(number in self._by_passage[name] for name in ("frame", "memory", "meaning")):
            return True
        return self._wording.coverage(number) >= _LEAST_COVERAGE

    def _reasons(self, number: int) -> Iterator[str]:
        file, found = self._corpus.file_of(number), self._by_passage
        if number in self._exact:
            yield "has this name"
        elif found["named"].get(number, 0) > 0.5:
            yield "is named"
        if number in found["frame"]:
            yield "is in the traceback"
        elif file.path in self._by_file["file named"]:
            yield "its file is named"
        if number not in self._exact and (terms := self._wording.terms_in(number)):
            yield "matches " + ", ".join(f'"{word}"' for word in self._question.words_for(terms))
        if number in self._hints:
            yield self._hints[number].why
        if number in self._callers:
            yield f"may be called by {self._callers[number]}"
        if number in found["meaning"]:
            yield "close in meaning"
        if file.role:
            yield f"{file.role} code"


def _phrases(terms: list[str]) -> set[tuple[str, ...]]:
    return set(zip(terms, terms[1:], terms[2:], strict=False))
