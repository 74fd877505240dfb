"""Finds a sentence's main clause: its mood, its subject, and the tense of its verb.

"When it is late, the worker doesn't retry jobs" has the opening "when it is late", the subject
"the worker", the helpers "does not", the verb "retry" and the rest "jobs".
"""

from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from codemem.memory.english.words import (
    AUXILIARIES,
    BE,
    DETERMINERS,
    HAVE,
    MODALS,
    PERSONS,
    POINTERS,
    PREPOSITIONS,
    QUANTIFIERS,
    QUESTION_WORDS,
    SUBORDINATORS,
    VERBS,
    base_form,
    ends_in_s,
    is_adverb,
    is_participle,
    is_past,
    listed,
)

_OPENERS = SUBORDINATORS | PREPOSITIONS | listed("every next going instead based")
_PAUSES = listed(", : ;")
_NEEDS_NOUN = DETERMINERS | PREPOSITIONS | listed("and or no")
_ENDS_SUBJECT = _PAUSES | QUESTION_WORDS | (SUBORDINATORS - PREPOSITIONS)
_LONGEST_SUBJECT = 8


class Form(Enum):
    QUESTION = auto()
    ORDER = auto()
    FRAGMENT = auto()  # No verb was found.
    PRESENT = auto()
    ONGOING = auto()
    PAST = auto()
    MODAL = auto()


class Clause(NamedTuple):
    form: Form
    opening: list[str]
    subject: list[str]
    helpers: list[str]  # The auxiliaries and adverbs before the verb.
    verb: str  # After "is" or "are" it may be an adjective or a noun.
    rest: list[str]

    @property
    def is_passive(self) -> bool:
        return not BE.isdisjoint(self.helpers) and is_participle(self.verb)

    @property
    def is_description(self) -> bool:
        """As in "the font is small", which does not say what or where a thing is."""
        is_adjective = self.verb.isalpha() and self.verb not in DETERMINERS | PREPOSITIONS
        is_numbered = any(word[0].isdigit() for word in self.rest[:1])
        is_linked = not BE.isdisjoint(self.helpers) and not self.is_passive
        return is_linked and is_adjective and not is_numbered


def main_clause(words: list[str]) -> Clause:
    opening = _opening(words)
    words = [*words[len(opening) :]]
    while words[:1] in (["please"], ["then"], [","]):
        del words[0]
    if not words or _is_question(words):
        return Clause(Form.QUESTION, opening, [], [], "", words)
    start = 0 if _is_order(words) else _verb_position(words)
    if start is None:
        return Clause(Form.FRAGMENT, opening, words, [], "", [])
    helpers = _helpers(words[start:])
    verb, *rest = words[start + len(helpers) :] or [""]
    form = _tense(helpers, verb) if start else Form.ORDER
    return Clause(form, opening, words[:start], helpers, verb, rest)


def _opening(words: list[str]) -> list[str]:
    """Return the "before you push," or "in this project," that comes before the main clause."""
    if words[:3] == ["from", "now", "on"]:
        return words[:3]
    if not words or words[0] not in _OPENERS or (words[0] == "every" and words[1:2] != ["time"]):
        return []
    ends = [place + 1 for place, word in enumerate(words) if word in _PAUSES]
    ends += [place for place, word in enumerate(words) if place > 1 and word in ("i", "we")]
    ends += [place for place, word in enumerate(words) if word in ("always", "never", "please")]
    return words[: ends[0]] if ends else []


def _is_question(words: list[str]) -> bool:
    first, second = [*words, ""][:2]
    return first in QUESTION_WORDS or (first in AUXILIARIES and second != "not")


def _is_order(words: list[str]) -> bool:
    verb, *rest = words[len(_helpers(words)) :] or [""]
    if words[0] in ("do", "always", "never"):
        return verb in VERBS or (verb.isalpha() and not is_past(verb) and not ends_in_s(verb))
    if verb in PERSONS | POINTERS | DETERMINERS | QUANTIFIERS or not rest:
        return False
    if rest[0] in DETERMINERS | {"me", "us", "it", "them"}:
        return verb in VERBS or not (ends_in_s(verb) or is_past(verb) or verb in PREPOSITIONS)
    # In "Log lines are JSON" and "Test files live here" the first word is a noun.
    nouns = list(takewhile(lambda word: word not in _NEEDS_NOUN | _ENDS_SUBJECT | PERSONS, rest))
    has_own_verb = not AUXILIARIES.isdisjoint(nouns[:3]) or (
        len(nouns) > 1 and ends_in_s(nouns[0]) and nouns[1] in VERBS
    )
    return verb in VERBS and (verb == "make" or not has_own_verb)


def _verb_position(words: list[str]) -> int | None:
    """Return where the subject ends."""
    if words[0] in ("i", "we", "you", "it", "they", "he", "she", "there"):
        return 1
    if words[0] in PREPOSITIONS | SUBORDINATORS or not words[0].strip("0123456789"):
        return None
    head = list(takewhile(lambda word: word not in _ENDS_SUBJECT, words[: _LONGEST_SUBJECT + 1]))
    places = [place for place in range(1, len(head)) if head[place - 1] not in _NEEDS_NOUN]
    if head[:1] in (["this"], ["that"]):
        places.insert(0, 1)
    for is_verb in (_is_surely_verb, _is_likely_verb):
        for place in places:
            if place < len(head) and is_verb(head[place - 1], head[place], words[place + 1 :]):
                while place > 1 and is_adverb(head[place - 1]):
                    place -= 1
                return place
    return None


def _is_surely_verb(before: str, word: str, after: list[str]) -> bool:
    if word in AUXILIARIES:
        return True
    following = after[0] if after else ""
    if following in AUXILIARIES or (ends_in_s(word) and following in VERBS):
        return False  # It is the last noun of the subject.
    if is_past(word):
        return following in DETERMINERS | PREPOSITIONS or not following
    agrees = ends_in_s(word) or (word in VERBS and (ends_in_s(before) or is_adverb(before)))
    is_known = base_form(word) in VERBS or following in DETERMINERS
    return agrees and is_known and bool(after) and word not in _NEEDS_NOUN


def _is_likely_verb(before: str, word: str, after: list[str]) -> bool:
    is_function_word = word in _NEEDS_NOUN or is_adverb(word)
    agrees = ends_in_s(word) != ends_in_s(before) and not word.endswith("ing")
    return word.isalpha() and agrees and bool(after) and not is_function_word


def _helpers(words: list[str]) -> list[str]:
    count = 0
    for word, following in zip(words, [*words[1:], ""], strict=False):
        is_duty = word in HAVE | {"need", "needs"} and following == "to"
        is_possession = word in HAVE and not (is_participle(following) or following in BE)
        is_helper = word in AUXILIARIES and not (is_possession or following in DETERMINERS)
        if not (is_duty or is_helper or word in BE or is_adverb(word) or (count and word == "to")):
            break
        count += 1
    return words[:count]


def _tense(helpers: list[str], verb: str) -> Form:
    if not MODALS.isdisjoint(helpers) or "to" in helpers:
        return Form.MODAL
    if not BE.isdisjoint(helpers) and verb.endswith("ing"):
        return Form.ONGOING
    if not (HAVE | {"was", "were", "did"}).isdisjoint(helpers) or verb == "had":
        return Form.PAST
    is_passive = not (BE | {"do", "does"}).isdisjoint(helpers)
    return Form.PAST if is_past(verb) and not is_passive else Form.PRESENT
