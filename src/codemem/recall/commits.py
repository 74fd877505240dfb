"""Scores the commits on some code against each other."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from codemem.indexer.terms import terms_of
from codemem.recall.gather import Tie
from codemem.recall.matching import LONGEST_ABBREVIATED
from codemem.schema.memory import CHORE_IMPORTANCE, Record
from codemem.text.times import DAY, seconds_of
from codemem.text.words import spelled_out

if TYPE_CHECKING:
    from codemem.history.makers import Maker

# Points, like the logarithm of the odds. They were fitted on fixes that cite a commit, and rounded.
_ON_DEFINITION, _REMAINS, _LINES, _MESSAGE, _CHORE = 2.6, 1.5, 2.4, 2.4, -0.8
_ELSEWHERE = -1.5  # For a commit that changed none of the files.
_YOUNGEST = 7  # Days. Age costs its logarithm.
_LONGEST_MESSAGE, _USUAL_LENGTH = 2000, 15
_POINTS_PER_HALVING = 4
_MOST_LINKS = 25  # Without a question, a commit that changed more is about none of it.


def score_commits(
    commits: Sequence[Record], ties: Mapping[str, Tie], makers: "Mapping[str, Maker]", question: str
) -> dict[str, float]:
    """Return each commit's score as a share of the best, by id. A chore must match the question."""
    abbreviations = spelled_out(question) if len(question) <= LONGEST_ABBREVIATED else ()
    asked = set(terms_of(" ".join([question, *abbreviations]).encode()))
    messages = _message_scores(commits, asked)
    lines = _line_scores(makers, asked)
    newest = max((seconds_of(commit.created_at) for commit in commits), default=0)
    points = {}
    for commit in commits:
        tie, maker = ties.get(commit.id), makers.get(commit.id)
        is_chore = commit.importance <= CHORE_IMPORTANCE
        is_sweeping = not (asked or maker) and len(commit.links) > _MOST_LINKS
        if is_sweeping or (is_chore and not messages[commit.id]):
            continue
        points[commit.id] = (
            _ON_DEFINITION * bool(maker or (tie and tie.is_on_definition))
            + _REMAINS * (maker.remains if maker else 0)
            + _LINES * lines.get(commit.id, 0)
            + _MESSAGE * messages[commit.id]
            + _CHORE * is_chore
            + _ELSEWHERE * (not maker and not tie)
            - math.log(_YOUNGEST + (newest - seconds_of(commit.created_at)) / DAY)
        )
    best = max(points.values(), default=0)
    return {name: 2 ** ((own - best) / _POINTS_PER_HALVING) for name, own in points.items()}


def _message_scores(commits: Sequence[Record], asked: set[str]) -> dict[str, float]:
    said = {
        c.id: set(terms_of(c.content[:_LONGEST_MESSAGE].encode()) if asked else ()) for c in commits
    }
    counts = Counter(term for terms in said.values() for term in terms & asked)
    return _of_best(
        {
            name: sum(
                math.log(1 + (len(said) + 20) / counts[term]) for term in sorted(terms & asked)
            )
            / (0.8 + 0.2 * len(terms) / _USUAL_LENGTH)
            for name, terms in said.items()
        }
    )


def _line_scores(makers: "Mapping[str, Maker]", asked: set[str]) -> dict[str, float]:
    """A word of the question counts most for the one commit that wrote it into the code."""
    written = {name: sorted(asked.intersection(terms_of(m.written))) for name, m in makers.items()}
    counts = Counter(term for terms in written.values() for term in terms)
    return _of_best({name: sum(1 / counts[t] for t in terms) for name, terms in written.items()})


def _of_best(scores: dict[str, float]) -> dict[str, float]:
    best = max(scores.values(), default=0) or 1
    return {name: score / best for name, score in scores.items()}
