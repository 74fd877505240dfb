"""A branch's review, in the words of `review`, as rows that each lead to their code."""

from collections.abc import Iterable
from typing import Any

from codemem.schema.answers import Code, Remnant
from codemem.schema.review import Review
from codemem.text.display import sentence
from codemem.views.memories_in_view import with_demands
from codemem.wording import review as words
from codemem.wording.code import STALE_DOCS
from codemem.wording.findings import by_memory, minor_changes
from codemem.wording.lines import CODE, Line

Row = dict[str, Any]
_REMOVED = "removed"


def branch_page(review: Review) -> dict[str, Any]:
    alarms = by_memory(review, show_all=False)
    verdict = words.verdict(review)
    return {
        "base": review.diff,
        "verdict": _as_message(verdict),
        "colour": verdict.spans[0].styles[0],
        "opening": _as_message(words.opening(review)),
        "alarms": [
            {
                "memory": with_demands(memory),
                "findings": findings,
                "breaches": [each for each in review.breaches if each.memory_id == memory.id],
                "possible_breaches": [
                    each for each in review.possible_breaches if each.memory_id == memory.id
                ],
            }
            for memory, findings in alarms
        ],
        "minor": minor_changes(review),
        "parts": [{"heading": name, "rows": rows} for name, rows in _parts(review).items() if rows],
        "notes": words.notes_to_read(review, show_all=False),
        "blind_spots": review.blind_spots,
        "tests": review.tests,
        "test_total": review.test_total,
        "changes": [_row(each, change=each.change) for each in review.changes],
    }


def _parts(review: Review) -> dict[str, list[Row]]:
    left = review.left_behind
    return {
        words.LEFT_BEHIND: _remnants(each for each in left if not each.is_unsure),
        words.PERHAPS_LEFT_BEHIND: _remnants(each for each in left if each.is_unsure),
        words.ROUTES: [
            _row(each, change=each.change, reason=each.reason and sentence(each.reason))
            for each in words.routes_to_tell(review.routes)
        ],
        STALE_DOCS: _remnants(review.docs),
        words.UNTESTED: [_row(each) for each in words.untested_to_tell(review)],
        words.USUALLY_CHANGES: [
            _row(each, reason=f"{_as_message(words.habit(each))}.")
            for each in review.usually_changed
        ],
    }


def _remnants(remnants: Iterable[Remnant]) -> list[Row]:
    return [_row(each, reason=f"`{each.name}` {each.reason}.") for each in remnants]


def _row(place: Code, **more: str) -> Row:
    return place.to_dict() | more | {"is_gone": more.get("change") == _REMOVED}


def _as_message(line: Line) -> str:
    return "".join(f"`{span.text}`" if CODE in span.styles else span.text for span in line.spans)
