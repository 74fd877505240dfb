"""Weighs a statement by its subject and its tense. Two points make it one that lasts."""

from codemem.memory.english.clauses import Clause, Form
from codemem.memory.english.orders import ends_with_class, is_routine
from codemem.memory.english.words import (
    ALWAYS,
    DETERMINERS,
    ON_SCREEN,
    POINTERS,
    QUANTIFIERS,
    WANTS,
    ends_in_s,
    has_phrase,
    listed,
)

TEAM = listed("team project repo repository codebase company org")
_DECIDING = listed(
    "decided agreed chose chosen settled opted picked adopted switched standardised standardized "
    "dropped banned learned learnt"
)
_TASTES = listed("prefer like love hate dislike rather")
_LIMITS = "only, always, never, every, instead of, rather than, because, since, otherwise, so"
_UNITS = listed(
    "ms second minute hour day week month year night daily nightly weekly monthly kb mb gb percent "
    "twice per utc"
)
_TROUBLE = listed(
    "error bug issue problem wrong broken missing blank empty fail fails crash crashes complains "
    "happen happens hangs weird typo exception throws stuck off fine good great better pass green "
    "looks seems sounds goal"
)


def statement_points(clause: Clause) -> int:
    if clause.subject == ["i"]:
        return 2 * _is_my_way(clause)
    return 2 * _is_our_way(clause) if is_about_us(clause) else _about_things(clause)


def is_about_us(clause: Clause) -> bool:
    return clause.subject == ["we"] or not TEAM.isdisjoint(clause.subject[-1:])


def _is_my_way(clause: Clause) -> bool:
    if clause.form is Form.PAST:
        return clause.verb in ("decided", "learned", "learnt")
    if not ALWAYS.isdisjoint(clause.helpers):
        return clause.verb not in WANTS | {"forget"}
    is_general = bool(clause.rest) and clause.rest[0] not in DETERMINERS | {"to", "you", "how"}
    is_wish = "would" in clause.helpers and clause.verb in ("like", "love")
    is_refusal = clause.verb == "want" and "not" in clause.helpers
    is_taste = (clause.verb in _TASTES and not is_wish) or is_refusal
    is_habit = clause.verb in ("use", "using", "work", "on") and clause.form is not Form.MODAL
    return clause.verb == "prefer" or (is_general and (is_taste or is_habit))


def _is_our_way(clause: Clause) -> bool:
    is_denied = "not" in clause.helpers
    if clause.form is Form.PAST:
        said = [clause.verb, *clause.rest[:1]]
        return clause.verb in _DECIDING or has_phrase(said, "went with, moved to, moved from")
    if clause.form is Form.ONGOING:
        return clause.verb == "using"
    if clause.form is Form.MODAL:  # "We should" and "we need to" propose a task.
        return is_denied or has_phrase(clause.helpers, "must, has to, always, never, only")
    is_need = clause.verb in WANTS | {"have"} and not (
        is_denied and clause.verb in ("have", "want")
    )
    return not is_need or is_routine(clause)


def _about_things(clause: Clause) -> int:
    if clause.form in (Form.PAST, Form.ONGOING):
        return 0
    said = [*clause.opening, *clause.subject, *clause.helpers, clause.verb, *clause.rest]
    determiner = clause.subject[0]
    is_bare = determiner not in DETERMINERS | POINTERS
    is_class = determiner in QUANTIFIERS or (is_bare and any(map(ends_in_s, clause.subject)))
    is_class |= ends_with_class(clause.subject) and determiner == "the"
    is_class |= determiner == "there" and clause.verb == "no"
    is_exact = (
        has_phrase(said, _LIMITS)
        or "not" in clause.rest
        or any(word in _UNITS or word.removesuffix("s") in _UNITS for word in said)
    )
    is_seen = not ON_SCREEN.isdisjoint(said) or has_phrase(said, "i, me, my, on line, too")
    return (
        _firmness(clause, is_class)
        + (is_class or is_bare or determiner == "our")
        + is_exact
        - 2 * _is_report(clause)
        - 2 * is_seen
        - has_phrase(clause.subject[:2], "a, an")
    )


def _firmness(clause: Clause, is_class: bool) -> int:
    if clause.form is Form.PRESENT:
        return 1 if clause.is_description else 2
    if "must" in clause.helpers:
        return 2
    # "Buttons should be blue" is a rule, and "the button should be blue" a request.
    is_firm = has_phrase(clause.helpers, "has to, have to, not, always, never")
    return is_firm + is_class - has_phrase(clause.helpers, "will, would, could, might")


def _is_report(clause: Clause) -> bool:
    """Say whether it tells how things are going, and not on what condition they go so."""
    if has_phrase(clause.rest, "if, unless, without"):
        return False
    if clause.verb in ("work", "works"):
        return len(clause.rest) < 2 or "not" in clause.helpers
    return not _TROUBLE.isdisjoint([*clause.subject[-1:], clause.verb, *clause.rest[:3]])
