"""The scorer. A score is relevance times freshness times standing, each from 0 to 1."""

from collections.abc import Mapping
from typing import NamedTuple

from codemem.memory.lifetimes import retention
from codemem.recall.gather import Tie
from codemem.recall.matching import Match
from codemem.schema.memory import CHANGED, DERIVED, EPISODIC, MISSING, Place, Use
from codemem.store.catalog_tables.candidate_rows import Traits
from codemem.text.times import DAY, seconds_of

_TEXT, _CODE = 0.45, 0.55  # The parts of relevance.
_MEANING = 0.7  # Its share of the text's part, with the `semantic` extra.
_LENGTH_PENALTY = 0.16  # BM25's k1 * b / (k1 + 1), for k1 = 1.2 and b = 0.3.
_USUAL_LENGTH = 30
_LEAST_WORDING = 0.25  # Of the best match, for a memory that has nothing else.
_LEAST_DERIVED_WORDING, _LEAST_DERIVED_SHARE = 0.72, 0.45
_LEAST_SHARE_OF_ONE_WORD = 0.85
# A long doc that merely mentions something in a file is not about that file.
_LEAST_DERIVED_TIE, _LONGEST_ON_MENTION = 0.8, 60
_UNSURE = 0.6  # What the best match is worth when even that is not a strong one.
_LEAST_DERIVED_CLOSENESS = 0.4
_OLD_COMMIT, _FORGOTTEN = 0.5, 0.85  # Freshness falls no lower.
_COMMIT_HALF_AGE = 180 * DAY
_STALE = {CHANGED: 0.9, MISSING: 0.75}
_MOST_WORDS_NAMED = 4


class Evidence(NamedTuple):
    """What was asked about, and what was found out, by memory."""

    places: list[Place]
    ties: Mapping[int, Tie]
    matches: Mapping[int, Match]
    closeness: Mapping[int, float] | None  # To the question's meaning, if that is known.
    uses: Mapping[str, Use]
    now: str
    has_question: bool


class Scorer:
    """Scores memories against each other."""

    def __init__(self, memories: list[Traits], evidence: Evidence) -> None:
        self.evidence = evidence
        self._now = seconds_of(evidence.now)
        dates = [memory.created_at for memory in memories if is_commit(memory)]
        self._newest_commit = seconds_of(max(dates)) if dates else 0
        self._wording = _wording(memories, evidence.matches)
        derived = (self._wording.get(m.number, 0) for m in memories if m.scope == DERIVED)
        self._best_derived = max([_LEAST_WORDING, *derived])
        is_sure = any(evidence.matches[number].is_strong for number in self._wording)
        self._confidence = 1 if is_sure else _UNSURE
        has_question = bool(evidence.matches or evidence.closeness)
        self._whole = (_TEXT if has_question else 0) + (_CODE if evidence.places else 0)

    def is_relevant(self, memory: Traits) -> bool:
        """There are many derived memories and nobody chose them, so they need more evidence."""
        number, is_derived = memory.number, memory.scope == DERIVED
        closeness = (self.evidence.closeness or {}).get(number, 0)
        tie, match = self.evidence.ties.get(number), self.evidence.matches.get(number)
        if closeness > _LEAST_DERIVED_CLOSENESS or (not is_derived and (tie or closeness)):
            return True
        if tie and is_commit(memory):  # One that changed code nearby must also match.
            return tie.is_inside or bool(match and match.is_strong)
        if tie and tie.is_inside and not self.evidence.has_question:
            return tie.strength >= _LEAST_DERIVED_TIE or memory.length <= _LONGEST_ON_MENTION
        if not match:
            return False
        if tie and tie.is_inside:
            return match.is_relevant
        if not is_derived:
            return match.is_relevant and self._wording[number] >= _LEAST_WORDING
        is_near_best = self._wording[number] >= _LEAST_DERIVED_WORDING * self._best_derived
        least_share = _LEAST_DERIVED_SHARE if len(match.words) > 1 else _LEAST_SHARE_OF_ONE_WORD
        return match.is_strong and is_near_best and match.share >= least_share

    def score(self, memory: Traits) -> float:
        relevance = _TEXT * self._text(memory.number) + _CODE * self._code(memory.number)
        return relevance / self._whole * self._freshness(memory) * self._standing(memory)

    def why(self, memory: Traits) -> str:
        evidence, reasons = self.evidence, []
        if tie := evidence.ties.get(memory.number):
            reasons.append(tie.why)
        if match := evidence.matches.get(memory.number):
            words = ", ".join(f'"{word}"' for word in match.words[:_MOST_WORDS_NAMED])
            reasons.append(f"matches {words}")
        if memory.number in (evidence.closeness or ()):
            reasons.append("close in meaning")
        if self._is_due(memory):
            reasons.append("due")
        return "; ".join(reasons)

    def _text(self, number: int) -> float:
        wording = self._wording.get(number, 0) * self._confidence
        closeness = self.evidence.closeness
        if closeness is None:
            return wording
        return (1 - _MEANING) * wording + _MEANING * closeness.get(number, 0)

    def _code(self, number: int) -> float:
        tie = self.evidence.ties.get(number)
        return tie.strength if tie else 0

    def _freshness(self, memory: Traits) -> float:
        """A commit ages as the history goes on. A written memory fades unless it is used."""
        if is_commit(memory):
            age = self._newest_commit - seconds_of(memory.created_at)
            return _OLD_COMMIT + (1 - _OLD_COMMIT) * _COMMIT_HALF_AGE / (_COMMIT_HALF_AGE + age)
        if memory.scope == DERIVED or self._is_due(memory):
            return 1
        use = self.evidence.uses.get(memory.id)
        # Rounded, so that asking twice gives the same scores.
        kept = round(retention(memory.importance, memory.touched_at, use, self._now), 2)
        return _FORGOTTEN + (1 - _FORGOTTEN) * kept

    def _standing(self, memory: Traits) -> float:
        """What is derived has an importance of 0.5 at most, so what is written outranks it."""
        if memory.scope == DERIVED:
            return memory.importance
        importance = 1 if self._is_due(memory) else memory.importance
        return (0.7 + 0.3 * importance) * _STALE.get(memory.doubt, 1)

    def _is_due(self, memory: Traits) -> bool:
        return memory.due_at is not None and memory.due_at <= self.evidence.now


def is_commit(memory: Traits) -> bool:
    return memory.scope == DERIVED and memory.type == EPISODIC


def _wording(memories: list[Traits], matches: Mapping[int, Match]) -> dict[int, float]:
    """Return BM25 scores, as shares of the best. A word counts once, however often it occurs."""
    scores = {
        memory.number: match.weight / (1 + _LENGTH_PENALTY * (memory.length / _USUAL_LENGTH - 1))
        for memory in memories
        if (match := matches.get(memory.number))
    }
    best = max(scores.values(), default=1)
    return {number: score / best for number, score in scores.items()}
