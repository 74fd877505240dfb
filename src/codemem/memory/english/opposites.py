"""Tells when two texts say opposite things about the same subject.

It knows three ways: one denies what the other says, they give other figures, or they make another
choice. It prefers to miss a contradiction, since most notes on one subject simply add up.
"""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from codemem.memory.english import words as english
from codemem.memory.english.words import listed, words_of
from codemem.text.stems import stem

_READ, _MOST_CLAIMS = 2_000, 12
_MOST_EXTRA_WORDS = 2
_BREAK = re.compile(r"[.!?;:](?:\s|$)|\n {0,8}[-*\n]|\s(?:because|since|but|so that)\s|, so\s")
_INSTEAD = re.compile(r"\b(?:instead of|rather than)\b|, (?:and )?(?:not|never)\b")
_DENIALS = english.NEGATIONS | listed("avoid stop stopped without forbidden banned disallowed")
_DENYING_VERBS = {"disable": "enable", "disabled": "enabled", "optional": "required"}
_FILLERS = (
    english.AUXILIARIES
    | english.DETERMINERS
    | english.PERSONS
    | english.ALWAYS
    | (english.PREPOSITIONS | english.SUBORDINATORS) - listed("before after up once")
    | listed("and or it they please now here longer anymore only just also still , allowed need")
    | listed("second seconds minute minutes hour hours day days week weeks ms kb mb gb time times")
)
_CHOOSING = listed("use uses used using prefer prefers switch switched")
_NUMBERS = "zero one two three four five six seven eight nine ten"
_FIGURES = {word: str(number) for number, word in enumerate(_NUMBERS.split())}
_FIGURES |= {"once": "1", "twice": "2"}
_FIGURE = re.compile(r"v?([0-9][0-9.]*+)[a-z]{0,2}")
# A project picks one of each, so these contradict each other with no purpose named.
_RIVALS = [
    listed(group)
    for group in (
        *("npm yarn pnpm bun", "pip poetry uv pipenv pdm", "maven gradle", "pytest unittest"),
        *("jest vitest mocha", "tabs spaces", "camelcase snake_case", "single double"),
        *("before after", "sync async", "synchronously asynchronously", "utc local", "true false"),
        *("up down", "automatically manually", "public private", "rebase merge", "main master"),
    )
]


class _Claim(NamedTuple):
    words: frozenset[str]
    figures: frozenset[str]
    is_denied: bool
    chosen: frozenset[str]  # What follows "use" or the like.


def contradicts(one: str, other: str, *, same_subject: bool = False) -> bool:
    """`same_subject` says that both are known to be about the same code."""
    ones, others = list(_claims(one)), list(_claims(other))
    # A text that says both, as one with a rule and its exception does, opposes neither.
    pairs = product(set(ones) - set(others), set(others) - set(ones))
    return any(_opposes(*pair, least=1 if same_subject else 2) for pair in pairs)


def rivals_in(text: str) -> list[str]:
    words = {word.strip("`") for word in words_of(text[:_READ])}
    return sorted(rival for group in _RIVALS if group & words for rival in group)


def _opposes(one: _Claim, other: _Claim, least: int) -> bool:
    shared, mine, theirs = one.words & other.words, one.words - other.words, other.words - one.words
    most_extra = min(_MOST_EXTRA_WORDS, (len(shared) + 2 - least) // 2)
    is_the_same = not (mine and theirs) and len(mine | theirs) <= most_extra
    figures_differ = bool(one.figures - other.figures and other.figures - one.figures)
    if one.is_denied != other.is_denied:
        is_one_choice = bool(one.chosen) and one.chosen == other.chosen
        return is_the_same and not figures_differ and (len(shared) >= least or is_one_choice)
    if figures_differ:
        return is_the_same and bool(shared) and (least == 1 or len(mine | theirs) < 2)
    if one.is_denied or not (mine and theirs):
        return False
    if any(mine & group and theirs & group for group in _STEMMED_RIVALS):
        return len(mine) + len(theirs) <= 2 + min(len(shared), _MOST_EXTRA_WORDS)
    has_purpose = least == 1 or bool(shared - one.chosen - other.chosen)
    return has_purpose and mine <= one.chosen and theirs <= other.chosen


def _claims(text: str) -> Iterator[_Claim]:
    for clause in _BREAK.split(text[:_READ].lower())[:_MOST_CLAIMS]:
        said, *rejected = (words_of(part.replace("`", "")) for part in _INSTEAD.split(clause))
        yield (claim := _claim(said))
        # "Totals are cents, never floats" also denies that totals are floats.
        subject = next((said[:at] for at, word in enumerate(said) if _ends_subject(word)), [])
        for words in rejected if not claim.is_denied else ():
            yield _claim([*subject, "not", *(["use"] if claim.chosen else []), *words])


def _ends_subject(word: str) -> bool:
    return word in english.BE or word in _CHOOSING


def _claim(words: list[str]) -> _Claim:
    words = words[2:] if words[:2] == ["no", ","] else words
    denials = sum(word in _DENIALS or word in _DENYING_VERBS for word in words)
    figures = {word: found[1] for word in words if (found := _FIGURE.fullmatch(word))}
    figures |= {word: _FIGURES[word] for word in words if word in _FIGURES}
    stems: set[str] = set()
    chosen: set[str] = set()
    is_choosing = False
    for word in words:
        if word in _CHOOSING:
            is_choosing = True
        elif word in _FILLERS or word in _DENIALS:
            is_choosing &= not chosen
        elif word not in figures:
            stems.add(own := stem(_DENYING_VERBS.get(word, word)))
            chosen |= {own} if is_choosing else set()
    return _Claim(
        frozenset(stems), frozenset(figures.values()), denials % 2 == 1, frozenset(chosen)
    )


_STEMMED_RIVALS = [frozenset(map(stem, group)) for group in _RIVALS]
