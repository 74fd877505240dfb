"""The page that `review` gives, less what `check` words: one opening, the parts, and the tests."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from codemem.schema.answers import Code, Remnant
from codemem.schema.findings import NOTE
from codemem.schema.memory import CHANGED
from codemem.schema.results import Memory
from codemem.schema.review import Changed, ChangedRoute, Forgotten, Review
from codemem.text.display import first_few, plural, shortened
from codemem.text.routes import UNKNOWN
from codemem.wording.code import STALE_DOCS
from codemem.wording.findings import by_memory, summary
from codemem.wording.lines import BLANK, CODE, Line, and_more, line, section, styled
from codemem.wording.rules import breach_counts

LEFT_BEHIND, PERHAPS_LEFT_BEHIND, ROUTES = "Left behind", "Perhaps left behind", "Routes"
UNTESTED, USUALLY_CHANGES = "No test is seen to reach", "Usually changes too"
_MOST_ITEMS, _MOST_PLACES, _MOST_CHANGES, _MOST_TESTS = 8, 4, 2, 5
_LONGEST_NOTE = 300
_CHANGES = {
    "removed": "removes",
    "signature": "changes the signature of",
    "added": "adds",
    "body": "edits",
    "moved": "moves",
}


class Part(NamedTuple):
    heading: str
    items: list[Line]
    omitted: int


def opening(review: Review) -> Line:
    against = _code(_short(review.diff))
    if not review.changes:
        return line("Nothing has changed since ", against, ".")
    files = plural(len({each.path for each in review.changes}), "file")
    done = [
        line(f"{verb} ", _some(names, _MOST_CHANGES))
        for change, verb in _CHANGES.items()
        if (names := _outermost([each for each in review.changes if each.change == change]))
    ]
    told = line(". The diff ", line(*done, separator="; ")) if done else ""
    return line(f"{files} changed since ", against, told, ".")


def _outermost(changes: list[Changed]) -> list[str]:
    """Name the definitions outside the tests. A class stands for its members."""
    own = dict.fromkeys((each.path, each.symbol) for each in changes if not each.is_test)
    names = (name for path, name in own if name and (path, name.rpartition(".")[0]) not in own)
    return list(dict.fromkeys(names))


def _short(revision: str) -> str:
    return revision[:12] if re.fullmatch("[0-9a-f]{40,}", revision) else revision


def verdict(review: Review) -> Line:
    """Count what needs someone to act."""
    is_doubted = any(finding.level != NOTE for finding in review.findings)
    has_alarms = is_doubted or breach_counts(review) or review.unreadable
    sure = sum(not each.is_unsure for each in review.left_behind)
    gone = {each.symbol for each in review.routes if each.change == "removed"}
    counts = (
        (sure, "use left behind", "uses left behind"),
        (len(review.left_behind) - sure, "use to check", "uses to check"),
        (len(gone), "route gone", "routes gone"),
        (sum(bool(each.reason) for each in review.routes), "route rewired", "routes rewired"),
        (len(review.docs), "outdated line in the docs", "outdated lines in the docs"),
    )
    told = ", ".join(plural(count, one, many) for count, one, many in counts if count)
    sentences = [
        summary(review) if has_alarms or review.not_checked_out else "",
        told and f"{told}.",
    ]
    colour = "red" if review.failed else "yellow" if has_alarms or told else "green"
    return styled(" ".join(filter(None, sentences)) or "Nothing is seen to be broken.", colour)


def parts(review: Review, *, show_all: bool) -> Iterator[Part]:
    """Yield those that are not empty, the worst first."""
    most = None if show_all else _MOST_PLACES
    sure = [each for each in review.left_behind if not each.is_unsure]
    unsure = [each for each in review.left_behind if each.is_unsure]
    every = {
        LEFT_BEHIND: _remnants(sure, most),
        PERHAPS_LEFT_BEHIND: _remnants(unsure, most),
        ROUTES: _routes(review.routes, most),
        STALE_DOCS: _remnants(review.docs, most),
        "Notes on this code": map(_note, notes_to_read(review, show_all=show_all)),
        UNTESTED: _by_file(untested_to_tell(review), most),
        USUALLY_CHANGES: map(habit, review.usually_changed),
        "Not seen": map(line, review.blind_spots),
    }
    for heading, items in every.items():
        if listed := list(items):
            first = listed if show_all else listed[:_MOST_ITEMS]
            yield Part(heading, first, len(listed) - len(first))


def notes_to_read(review: Review, *, show_all: bool) -> list[Memory]:
    """Leave out those that stand among the findings."""
    shown = {memory.id for memory, _ in by_memory(review, show_all=show_all)}
    by_id = {memory.id: memory for memory in review.memories if memory.id not in shown}
    return [by_id[id] for id in review.notes if id in by_id]


def untested_to_tell(review: Review) -> list[Code]:
    return review.untested if review.test_total else []


def routes_to_tell(routes: Sequence[ChangedRoute]) -> list[ChangedRoute]:
    """Return the gravest first, without those that repeat another under an unknown prefix."""
    keys = {(each.change, each.reason, each.symbol) for each in routes}

    def is_repeated(route: ChangedRoute) -> bool:
        key = route.symbol or ""
        bare = key.replace(f"/{UNKNOWN}", "", 1)
        return f" /{UNKNOWN}/" in key and (route.change, route.reason, bare) in keys

    return sorted((each for each in routes if not is_repeated(each)), key=_gravity)


def tests_line(review: Review, *, show_all: bool) -> Line:
    tests = review.tests
    if not tests:
        return line("Tests to run: none.")
    if show_all or len(tests) <= _MOST_TESTS:
        return line("Tests to run: ", _code(" ".join(tests)))
    if len(tests) >= review.test_total:
        return line("Tests to run: all.")
    command = _code(f"codemem impact --tests --diff {_short(review.diff)}")
    return line(f"Tests to run: {len(tests):,} of {review.test_total:,}. To list them: ", command)


def closing_lines(review: Review, *, show_all: bool, is_short: bool) -> Iterator[Line]:
    """Yield all that follows the findings. `is_short` says that there were none."""
    listed = list(parts(review, show_all=show_all))
    for part in listed:
        yield from section(part.heading, part.items)
        yield from and_more(part.omitted)
    if listed or not is_short:
        yield BLANK
    if review.changes:
        yield tests_line(review, show_all=show_all)


def _remnants(remnants: Sequence[Remnant], most: int | None) -> Iterator[Line]:
    places: dict[tuple[str, str], list[str]] = {}
    for each in remnants:
        places.setdefault((each.name, each.reason), []).append(f"{each.path}:{each.line}")
    for (name, reason), where in places.items():
        yield line(styled(name, CODE, "bold"), f" {reason}: ", _some(where, most))


def _routes(routes: Sequence[ChangedRoute], most: int | None) -> Iterator[Line]:
    """Those to which the same was done share a line."""
    alike: dict[tuple[str, str], dict[str, None]] = {}
    for each in routes_to_tell(routes):
        alike.setdefault((each.change, each.reason), {})[each.symbol or ""] = None
    for (change, reason), keys in alike.items():
        yield line(f"{change} ", _some(list(keys), most), f": {reason}" if reason else "")


def _gravity(route: ChangedRoute) -> tuple[bool, ...]:
    return route.change != "removed", not route.reason, route.change == CHANGED


def _note(memory: Memory) -> Line:
    text = " ".join(": ".join(filter(None, (memory.title, memory.content))).split())
    where = first_few([link.symbol or link.path for link in memory.links], 1)
    return line(
        shortened(text, _LONGEST_NOTE), " (", styled(memory.id, "cyan"), " at ", _code(where), ")"
    )


def habit(each: Forgotten) -> Line:
    how_often = f", in {each.share:.0%} of the recent commits to "
    return line(_code(each.path), how_often, _code(each.changes_with))


def _by_file(places: Sequence[Code], most: int | None) -> Iterator[Line]:
    for path, own in groupby(places, key=lambda each: each.path):
        yield line(_code(path), ": ", _some([each.symbol or "" for each in own], most))


def _some(names: Sequence[str], most: int | None) -> Line:
    shown = names[:most]
    rest = len(names) - len(shown)
    return line(line(*map(_code, shown), separator=", "), f" and {rest:,} more" if rest else "")


def _code(text: str) -> Line:
    return styled(text, CODE)
