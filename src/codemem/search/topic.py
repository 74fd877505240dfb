"""Tells a question about the project from one that only shares a word or two with it."""

from collections.abc import Iterable
from posixpath import splitext
from typing import NamedTuple

from codemem.indexer.terms import terms_of
from codemem.schema.memory import Place
from codemem.search.question import Question
from codemem.search.wording import Wording
from codemem.text.stems import stem
from codemem.text.words import VAGUE_WORDS

_SAID_OF_ANY_CODE = """
broken bug code crash fail fix handling implementation incorrect internals lifecycle logic
management mechanism support wrong
"""
_FEW_UNKNOWN = 0.25
_FAIR_SHARE = 0.35


class Match(NamedTuple):
    """One of the best passages."""

    terms: list[str]  # Those of the question that it holds.
    place: Place
    pairs: int  # How often two of them follow each other, as in the question.


def is_on_topic(question: Question, wording: Wording, best: Iterable[Match]) -> bool:
    """The fewer of a question's words the project knows, the better they must be matched."""
    telling = telling_terms(wording)
    in_title = telling & question.title_terms or telling
    unknown = [term for term in in_title if not wording.held[term]]
    if len(unknown) <= _FEW_UNKNOWN * len(in_title):
        return True
    # A script without spaces is cut into overlapping pieces, most of which are no words.
    is_half_known = 2 * sum(map(str.isascii, unknown)) <= len(in_title)
    for match in best:
        terms = telling.intersection(match.terms)
        parts = [*splitext(match.place.path)[0].split("/"), *match.place.key.split(".")]
        names = [set(terms_of(part.encode())) for part in parts]
        in_names = terms.intersection(set().union(*names))
        if len(in_names) + match.pairs >= 2:
            return True
        is_named = any(name and name <= terms for name in names)
        is_fair = len(terms) >= 2 and in_names and wording.share_of(match.terms) >= _FAIR_SHARE
        if is_half_known and (is_named or is_fair):
            return True
    return False


def telling_terms(wording: Wording) -> set[str]:
    """Leave out such words as "best" and "works", unless there are no others."""
    vague = map(stem, (*VAGUE_WORDS, *_SAID_OF_ANY_CODE.split()))
    return wording.held.keys() - vague or set(wording.held)
