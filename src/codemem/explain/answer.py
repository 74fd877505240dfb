"""Shares a budget out: the best source first, then what surrounds it, and then more source."""

from collections.abc import Hashable

from codemem.explain.knowledge import commits_on, notes_on
from codemem.explain.links import Links
from codemem.explain.room import Room
from codemem.explain.source import Source
from codemem.explain.subjects import (
    Request,
    Subject,
    by_worth,
    found_subjects,
    named_subject,
    places_meant,
    used_subjects,
)
from codemem.explain.surroundings import Surroundings
from codemem.graph.reader import GraphReader
from codemem.graph.unseen.doubts import doubts_about
from codemem.graph.unseen.telling import tell
from codemem.schema.answers import NO_EDGE_LEADS, Found
from codemem.schema.code import FUNCTION
from codemem.schema.explanations import Explanation
from codemem.schema.memory import Place
from codemem.text.display import shortened

_FOUND_LEADERS, _MOST_LEADERS = 3, 8  # The subjects whose callers, ways and tests are given.
_MOST_NAMED, _MOST_EXAMINED, _MOST_UNRESOLVED = 30, 30, 50
_LONGEST_WORD = 100
_NOT_FOLLOWED = "Farther callers, routes and tests: `codemem impact` has them."

# Shares of the budget.
_KEPT_FOR_SURROUNDINGS = 0.2
_LEADER, _OTHER, _SMALL = 0.45, 0.2, 0.05  # The most for one piece, at first.
_AROUND_NAMED, _AROUND_FOUND = 0.35, 0.1  # What was only found may not be what was meant.


def explanation(
    reader: GraphReader, request: Request, results: list[Found], budget: int, told: set[Hashable]
) -> Explanation:
    """`told` is what the reader has already. What the answer holds is added to it."""
    room, view = Room(budget), reader.view
    source = Source(reader, room, told)
    meant = list(dict.fromkeys(p for each in request.targets for p in places_meant(reader, each)))
    named = [named_subject(reader, place) for place in meant[:_MOST_NAMED]]
    found = list(found_subjects(reader, results))
    found[_FOUND_LEADERS:] = by_worth(found[_FOUND_LEADERS:])
    leaders = [each.place for each in named or found[:_FOUND_LEADERS]][:_MOST_LEADERS]
    groups = [reader.within(place) or [Place(place.path)] for place in leaders]
    inside = [place for group in groups for place in group]
    links = Links(reader, groups)
    unseen = tell(reader, doubts_about(reader, inside, _MOST_EXAMINED), _MOST_UNRESOLVED)
    around = Surroundings(reader, room, source, told, _AROUND_NAMED if named else _AROUND_FOUND)

    unknown = [f"Nothing is called {shortened(word, _LONGEST_WORD)!r}." for word in request.unknown]
    doubts = [each for each in unseen.blind_spots if not each.startswith(NO_EDGE_LEADS)]
    is_whole = links.are_whole and len(named) <= _MOST_LEADERS
    blind_spots = around.blind_spots([*unknown, *doubts, *([] if is_whole else [_NOT_FOLLOWED])])
    _show_best(source, room, named, found)
    notes = around.notes(notes_on(view, [*request.targets, *source.met], request.question))
    callers, unresolved = around.lines(links.uses(), unseen)
    ways = around.ways(links.ways(source.met))
    tests = around.tests(links.tests())
    commits = around.commits(commits_on(view, leaders))
    used = list(used_subjects(reader, leaders))
    _show_more(source, room, named, found, used)
    notes += around.notes(notes_on(view, source.met, ""))

    more = [*source.not_shown([*named, *(found or used)]), *meant[_MOST_NAMED:]]
    room.left_out.update({"lines": source.lines_cut(), "places": len(more)})
    around.told_before["places"] = len(source.told_before)
    answer = Explanation(
        code=source.pieces(),
        # By now the source may hold a line that was chosen for itself.
        callers=[each for each in callers if not source.has(each.path, each.line or 0)],
        unresolved=[each for each in unresolved if not source.has(each.path, each.line or 0)],
        ways=ways,
        tests=tests,
        memories=[*notes, *commits],
        blind_spots=blind_spots,
        told_before=dict(+around.told_before),
        told_code=room.names(place.target for place in source.told_before),
        left_out=dict(+room.left_out),
        more_code=room.names(place.target for place in more),
    )
    told.update(source.keys(), around.keys)
    return answer


def _show_best(source: Source, room: Room, named: list[Subject], found: list[Subject]) -> None:
    leaders = named[:_MOST_LEADERS]
    for subject in leaders:
        most = room.share(_LEADER / (len(leaders) + bool(found)))
        source.show(subject, most, most)
    for position, subject in enumerate(found):
        spare = room.left - room.share(_KEPT_FOR_SURROUNDINGS)
        _show_found(source, room, subject, position, spare)


def _show_more(
    source: Source, room: Room, named: list[Subject], found: list[Subject], used: list[Subject]
) -> None:
    for subject in named:
        source.show(subject, room.left, room.left / len(named))
    for position, subject in enumerate(found):
        _show_found(source, room, subject, position, room.left)
    for subject in (each for each in found if each.place.kind == FUNCTION):
        source.show(subject, room.left, room.share(_SMALL))
    for subject in used:
        source.show(subject, room.share(_SMALL), room.share(_SMALL))


def _show_found(source: Source, room: Room, subject: Subject, position: int, spare: int) -> None:
    """A class or a file is found by a few lines of its own, and not by its methods."""
    if subject.place.kind != FUNCTION:
        if_whole, for_part = _SMALL, _SMALL
    elif position < _FOUND_LEADERS:
        if_whole, for_part = _LEADER, _OTHER
    else:
        if_whole, for_part = _OTHER, 0
    source.show(subject, min(room.share(if_whole), spare), min(room.share(for_part), spare))
