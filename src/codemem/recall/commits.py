"""Scores the commits on some code against each other."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from codemem.indexer.registry import dialect_of
from codemem.indexer.terms import terms_of
from codemem.recall.gather import Tie
from codemem.recall.matching import LONGEST_ABBREVIATED
from codemem.recall.upkeep import FEWEST_WORDS_OF_REASON
from codemem.schema.memory import Place, Record
from codemem.schema.targets import Target
from codemem.text.times import DAY, seconds_of
from codemem.text.words import name_words, spelled_out

if TYPE_CHECKING:
    from codemem.history.makers import Maker

# Points, like the logarithm of the odds. They were fitted on fixes that cite a commit, and rounded.
_ON_DEFINITION, _REMAINS, _LINES, _MESSAGE = 2.6, 1.5, 2.4, 2.4
_SUBJECT = 1.0  # For a message that matches the first line of the question.
_ELSEWHERE = -1.5  # For a commit that changed none of the files.
_YOUNGEST = 7  # Days.
_LONGEST_MESSAGE, _USUAL_LENGTH = 2000, 15
_POINTS_PER_HALVING = 4

# With no question, what counts is how well a commit explains the code. These were set by hand.
_NAMES_IT, _GIVES_REASON, _MADE_IT, _AGE = 2.0, 1.0, 3.0, 0.3
_FEW_FILES, _MOST_FILES, _MOST_LINKS = 2, 6, 25
_SOME_REMAINS, _MUCH_REMAINS = 0.15, 0.6


def score_commits(
    commits: Sequence[Record], ties: Mapping[str, Tie], makers: "Mapping[str, Maker]", question: str
) -> dict[str, float]:
    """Return each commit's score as a share of the best, by id."""
    abbreviations = spelled_out(question) if len(question) <= LONGEST_ABBREVIATED else ()
    asked = set(terms_of(" ".join([question, *abbreviations]).encode()))
    messages = _message_scores(commits, asked)
    by_subject = _message_scores(commits, set(terms_of(question.partition("\n")[0].encode())))
    lines = _line_scores(makers, asked)
    points = {
        name: _points_for_place(ties.get(name), makers.get(name))
        + _LINES * lines.get(name, 0)
        + _MESSAGE * messages[name]
        + _SUBJECT * by_subject[name]
        - age
        for name, age in _ages(commits).items()
    }
    return _shares(points)


def _points_for_place(tie: Tie | None, maker: "Maker | None") -> float:
    if maker:
        return _ON_DEFINITION + _REMAINS * maker.remains
    if not tie:
        return _ELSEWHERE
    return _ON_DEFINITION if tie.is_on_definition else 0


def _ages(commits: Sequence[Record]) -> dict[str, float]:
    """Return the logarithm of how many days each is older than the newest."""
    times = {commit.id: seconds_of(commit.created_at) for commit in commits}
    newest = max(times.values(), default=0)
    return {name: math.log(_YOUNGEST + (newest - time) / DAY) for name, time in times.items()}


def score_explanations(
    commits: Sequence[Record], makers: "Mapping[str, Maker]", places: Sequence[Place]
) -> dict[str, float]:
    """Do the same with no question. A commit that is about much else is left out."""
    names = [own for place in places if (own := _terms_of_name(place))]
    ages, points = _ages(commits), {}
    for commit in commits:
        maker = makers.get(commit.id)
        paths = maker.paths if maker else {Target.parse(link.at).path for link in commit.links}
        files, remains = len(set(filter(dialect_of, paths))), maker.remains if maker else 0
        subject = set(terms_of(commit.content.partition("\n")[0].encode()))
        names_it = any(name <= subject for name in names)
        if not (names_it or _is_focused(commit, files, maker)):
            continue
        points[commit.id] = _MADE_IT * remains - math.log1p(files) - _AGE * ages[commit.id]
        if names_it:
            points[commit.id] += _NAMES_IT
        if len(commit.content.split()) >= FEWEST_WORDS_OF_REASON:
            points[commit.id] += _GIVES_REASON
    return _shares(points)


def _is_focused(commit: Record, files: int, maker: "Maker | None") -> bool:
    """The more that a commit changed, the more of the code must still be as it wrote it."""
    if files > _MOST_FILES or len(commit.links) > _MOST_LINKS:
        return bool(maker and maker.remains >= _MUCH_REMAINS)
    return files <= _FEW_FILES or not maker or maker.remains >= _SOME_REMAINS


def _terms_of_name(place: Place) -> set[str]:
    name = place.name.rpartition(".")[2] if place.key else PurePosixPath(place.path).stem
    return set(terms_of(" ".join(name_words(name)).encode()))


def _shares(points: dict[str, float]) -> dict[str, float]:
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
