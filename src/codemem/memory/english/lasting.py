"""Weighs whether a sentence will still hold next week, or only serves the task in hand.

What lasts is general: it is in the simple present or states a duty, and it speaks of a whole class
of things or of how the team works. What passes is particular: one thing, now, often going wrong.
"""

from codemem.memory.english.clauses import Clause, Form, main_clause
from codemem.memory.english.orders import order_points
from codemem.memory.english.statements import TEAM, is_about_us, statement_points
from codemem.memory.english.words import has_phrase, listed

ENOUGH = 2  # The points that a sentence needs.

_STANDING = """from now on, going forward, in future, in the future, next time,
as a rule, in general, convention, policy is, a rule, everywhere, anywhere,
throughout, this project, this repo, this repository, this codebase, source of truth"""
_RECURRING = "whenever, every time, each time"
_MOMENT = """now, today, tonight, yet, still, again, anymore, already, currently, this time,
the moment, a minute, so far, almost, as before, earlier, this pr, this branch, my branch"""
_MAKING = listed("add create make write implement build")
_ELSEWHERE = "the former, the latter, the following, the other, the old, the new"


def points(words: list[str], *, is_stressed: bool = False, is_beside_request: bool = False) -> int:
    """Stress is a "no," or a "keep in mind" that came before these words."""
    clause = main_clause(words)
    if words[:2] == ["this", "is"] and words[2:3] in (["a"], ["an"]) and words[-1] in TEAM:
        return ENOUGH
    if clause.form is Form.QUESTION or _leans_on_context(clause):
        return 0
    total = _by_form(clause) + is_stressed
    if has_phrase(words, _STANDING) or has_phrase(clause.opening, _RECURRING):
        total += 2
    elif has_phrase(words, _MOMENT):
        total -= 3
    if _goes_on_to_task(clause):
        total -= 2
    if is_beside_request and not is_about_us(clause):
        total -= 1  # It is likely to describe the task, or to limit it.
    return total


def is_request(words: list[str]) -> bool:
    clause = main_clause(words)
    asks = clause.form in (Form.ORDER, Form.QUESTION) or clause.verb in ("want", "need")
    return asks and points(words) < ENOUGH


def _goes_on_to_task(clause: Clause) -> bool:
    """As in "..., so add a test": an order for one new thing."""
    said = [",", clause.verb, *clause.rest] if clause.form is Form.ORDER else clause.rest
    is_plain = not (clause.opening or clause.helpers) or clause.form is not Form.ORDER
    return is_plain and any(
        before in (",", "then", "so") and verb in _MAKING and after in ("a", "an", "code")
        for before, verb, after in zip(said, said[1:], said[2:], strict=False)
    )


def _by_form(clause: Clause) -> int:
    if clause.form is Form.FRAGMENT:
        is_ban = clause.subject[0] == "no" and len(clause.subject) > 2
        return 2 if is_ban else -1
    if clause.form is Form.ORDER:
        return order_points(clause)
    if clause.subject == ["you"]:
        is_duty = clause.form is Form.MODAL and "will" not in clause.helpers
        is_limit = has_phrase(clause.helpers, "can not, must")
        return order_points(clause) + is_limit if is_duty else -1
    return statement_points(clause)


def _leans_on_context(clause: Clause) -> bool:
    """Such a sentence means nothing away from the one before it."""
    said = [*clause.subject, *clause.helpers, clause.verb, *clause.rest]
    main = said[: said.index(",")] if "," in said else said
    for word, following in zip(main, [*main[1:], ""], strict=True):
        if word in ("this", "these", "those") and following not in TEAM:
            return True
    subject, after_verb = " ".join(clause.subject[:1]), " ".join(clause.rest[:1])
    is_impersonal = subject == "it" and "is" in clause.helpers and after_verb in ("to", "that")
    return (
        (subject in ("it", "that", "they", "he", "she") and not is_impersonal)
        or after_verb in ("it", "them")
        or (after_verb == "that" and clause.form is Form.ORDER)
        or has_phrase(main[-1:], "that, instead, above, below")
        or ("here" in main and not is_about_us(clause))
        or has_phrase(main, _ELSEWHERE)
        or has_phrase(clause.subject[1:], "in that, above, below")
    )
