"""An order is for now, unless it forbids or prescribes something for a whole class of cases."""

from itertools import pairwise, takewhile

from codemem.memory.english.clauses import Clause
from codemem.memory.english.words import (
    ALWAYS,
    DETERMINERS,
    ON_SCREEN,
    PREPOSITIONS,
    SUBORDINATORS,
    WANTS,
    ends_in_s,
    has_phrase,
    listed,
)

_POLICY_VERBS = listed("use prefer favor favour avoid keep treat stick follow")
_MANNER_VERBS = listed("write put name store place format wrap log indent prefix quote pin run")
_OCCASIONS = "every commit, every change, every pr, every push, every release, every deploy"


def order_points(clause: Clause) -> int:
    verb, rest = clause.verb, clause.rest
    if verb in ("mind", "worry", "forget", "bother", "let"):
        return -1
    if verb == "make" and rest[:1] == ["sure"]:
        return 2 * (not ALWAYS.isdisjoint(rest[:4]) or is_routine(clause))
    is_stop = verb == "stop" and any(word.endswith("ing") for word in rest[:1])
    is_ban = is_stop or verb == "avoid" or "not" in clause.helpers
    is_policy = is_ban or verb in _POLICY_VERBS
    first = next(iter(rest[is_stop:]), "the")
    is_general = first not in DETERMINERS | {"going"} or (is_ban and ends_with_class(rest))
    return (
        3 * (not ALWAYS.isdisjoint(clause.helpers))
        + is_policy * (1 + is_general)
        + (is_ban and has_phrase(rest, "by hand, manually, directly, yourself"))
        + 2 * (verb in _MANNER_VERBS and _is_manner(rest))
        + 2 * is_routine(clause)
        - 2 * (not ON_SCREEN.isdisjoint(rest))
    )


def is_routine(clause: Clause) -> bool:
    """As in "before pushing, ...", "when you add a route, ..." and "to release, run ..."."""
    first, second, third, *_ = [*clause.opening, "", "", ""]
    if first == "to":
        return second not in ("reproduce", "fix", "clarify", "be", "start", "do")
    if first in SUBORDINATORS and second == "you":
        return len(clause.opening) > 4 and third not in WANTS | {"are", "have"}
    if first in ("before", "after", "when"):
        return second.endswith("ing")
    return has_phrase(clause.rest, _OCCASIONS) or any(
        word in ("before", "after") and (following.endswith("ing") or following == "each")
        for word, following in pairwise(clause.rest)
    )


def _is_manner(words: list[str]) -> bool:
    """As in "write messages in English", and not "write tests for the parser"."""
    things = list(takewhile(lambda word: word not in PREPOSITIONS, words))
    how = words[len(things) :]
    is_class = any(map(ends_in_s, things)) and DETERMINERS.isdisjoint(words)
    return is_class and bool(how) and how[0] not in ("for", "to")


def ends_with_class(words: list[str]) -> bool:
    """As in "... in integration tests", and not "... in the tests"."""
    phrase = list(takewhile(lambda word: word not in PREPOSITIONS, reversed(words)))
    return any(map(ends_in_s, phrase[:1])) and DETERMINERS.isdisjoint(phrase)
