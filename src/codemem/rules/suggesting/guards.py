"""Guards that nearly all siblings share: the routes of a folder, or its functions of one name."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Set
from typing import NamedTuple

from codemem.graph.reader import GraphReader
from codemem.rules.names import Names
from codemem.rules.reaching import Reach
from codemem.rules.routes import handlers_of, routes_in
from codemem.rules.suggesting.survey import (
    Idea,
    Survey,
    common_folder,
    folders_of,
    listed,
    rule_idea,
    saturating,
)
from codemem.rules.uses import USING
from codemem.schema import code
from codemem.schema.memory import FOLDER, FRESH, Place, ResolvedLink, StoredLink
from codemem.schema.rules import EACH, MUST_USE, OUTSIDE
from codemem.text.words import name_words

_FEWEST_SIBLINGS, _LEAST_SHARE = 5, 0.85
_LEAST_CLOSE = 0.6
_CLOSE_TO_FUNCTION, _CLOSE_TO_ROUTE = 1, 3  # In steps.
_MOST_GUARDS = 60
# These are sought in the words of a name. A guard says who may, or sees to something else.
_ON_ACCESS = (
    r"\b(?:auth|authn|authz|authenticat\w+|authori[sz]\w+|permissions?|permit\w*|access|roles?"
    r"|owner|admin|staff|login|logged in|signed in|user|member|guard|protect\w*|secured?|policy"
    r"|csrf|tenant|signature|sudo|token|session)\b"
)
_CHECKING = (
    r"^(?:check|verify|assert|ensure|requires?|restrict|deny|forbid|validate|must|only)\b"
    r"|\b(?:required|only|check|guard)$"
)
_PERMITTING = (
    r"^(?:(?:can|may) (?!be\b)|auth$|authori[sz]e|authenticate)|\bfor user$|^(?:use|with) auth"
)
_CAREFUL = r"^(?:sanitize|escape)\b|\b(?:throttle|rate limit\w*|atomic|transaction\w*|audit)\b"
_NO_GUARD = (
    r"^check$|exempt|anonymous|^(?:skip|no|without|disable|bypass|ignore)\b"
    r"|^(?:permit all|allow any|require (?:post|get|safe|http))"
)
_WRAPPING = ("decorator", "middleware", "dependency")


class _Guard(NamedTuple):
    names: tuple[str, ...]  # Any one of these will do.
    label: str
    weight: float
    reach: Reach
    places: frozenset[Place]


class _Group(NamedTuple):
    at: tuple[str, ...]
    each: str  # "" for routes.
    members: frozenset[Place]


class _Habit(NamedTuple):
    group: _Group
    guard: _Guard
    keeping: frozenset[Place]


def guard_ideas(survey: Survey) -> Iterator[Idea]:
    groups = [*_route_groups(survey), *_function_groups(survey)]
    members = {member for group in groups for member in group.members}
    guards = [guard for guard in _guards(survey, members) if _is_near_any(guard, groups)]
    for guard in guards:
        guard.reach.walk_on()
    habits = [
        _Habit(group, guard, keeping)
        for guard in guards
        for group in groups
        if len(keeping := frozenset(guard.reach.sure.keys() & group.members)) >= _FEWEST_SIBLINGS
        and len(keeping) >= _LEAST_SHARE * len(group.members)
        and guard.places.isdisjoint(group.members)
    ]
    habits = [each for each in habits if _is_close(each) and not _is_given(survey, each)]
    habits = [each for each in habits if not _is_circular(survey, each)]
    habits.sort(key=lambda habit: (-_worth(habit), -len(habit.group.at[0]), habit.guard.names))
    chosen: list[_Habit] = []
    for habit in habits:
        is_a_detail = any(_is_detail_of(habit, other) for other in habits)
        if not is_a_detail and not any(_repeats(survey, habit, other) for other in chosen):
            chosen.append(habit)
    return map(_idea, _merged(chosen))


def _merged(habits: list[_Habit]) -> Iterator[_Habit]:
    """One guard makes one rule of the routes of several folders, or a folder's several names."""
    alike: dict[object, list[_Habit]] = defaultdict(list)
    for habit in habits:
        alike[habit.guard.names, habit.group.at if habit.group.each else ()].append(habit)
    for first, *others in alike.values():
        groups = [habit.group for habit in (first, *others)]
        at = tuple(sorted({group.at[0] for group in groups}))
        each = ",".join(sorted({group.each for group in groups}))
        members = frozenset(member for group in groups for member in group.members)
        keeping = first.keeping.union(*(habit.keeping for habit in others))
        yield _Habit(_Group(at, each, members), first.guard, keeping)


def _is_given(survey: Survey, habit: _Habit) -> bool:
    """Say whether it merely comes with the classes of middleware that the routes pass through."""
    steps = survey.reader.steps(habit.keeping, [code.USES], backward=False)
    # A plain function is put before the routes by a line that can be moved or lost.
    given = {
        step.origin
        for step in steps
        if step.relation == "middleware"
        and step.place in habit.guard.reach.sure
        and step.place not in habit.guard.places
        and (step.place.kind == code.CLASS or "." in step.place.name)
    }
    return given == habit.keeping or _is_on_every_route(survey, habit)


def _is_circular(survey: Survey, habit: _Habit) -> bool:
    """A guard on a route's line counts as its handler, and so puts the route in the guard's file.

    A rule about that file could never fail, since a route that loses the guard leaves it.
    """
    (at,) = habit.group.at

    def is_there_anyway(route: Place) -> bool:
        others = set(handlers_of(survey.reader, route)) - habit.guard.places
        return any(place.path.startswith(at) for place in (route, *others))

    return not habit.group.each and 2 * sum(map(is_there_anyway, habit.keeping)) < len(
        habit.keeping
    )


def _is_on_every_route(survey: Survey, habit: _Habit) -> bool:
    """Say whether the guard is a method that a setting puts before the whole application."""
    methods = [place for place in habit.guard.places if "." in place.name]
    steps = survey.reader.steps(methods, [code.USES], backward=True)
    routes = {step.place for step in steps if step.relation == "middleware"}
    every = (one for one in survey.view.catalog.routes.places() if one.path in survey.paths)
    return bool(routes) and routes.issuperset(every)


def _route_groups(survey: Survey) -> Iterator[_Group]:
    reader = survey.reader
    routes = {route for route in reader.catalog.routes.places() if route.path in survey.paths}
    paths = {handler.path for route in routes for handler in handlers_of(reader, route)}
    paths = (paths | {route.path for route in routes}) & survey.paths
    for at in sorted({*paths, *(folder for path in paths for folder in folders_of(path))}):
        place = Place(at, kind=FOLDER) if at.endswith("/") else Place(at)
        scope = Names(reader, links=[ResolvedLink(StoredLink(at), place, FRESH)])
        if len(members := [r for r in routes_in(reader, scope) if r in routes]) >= _FEWEST_SIBLINGS:
            yield _Group((at,), "", frozenset(members))


def _function_groups(survey: Survey) -> Iterator[_Group]:
    by_name: dict[str, list[Place]] = defaultdict(list)
    for path in sorted(survey.paths):
        for each in survey.view.code.outline(path):
            if each.kind == code.FUNCTION and not each.flags & (code.ABSTRACT | code.CONSTRUCTOR):
                by_name[each.name].append(Place(path, each.key, each.kind, each.line))
    for name, places in by_name.items():
        if len(places) >= _FEWEST_SIBLINGS and name.isidentifier():
            for at in sorted({folder for place in places for folder in folders_of(place.path)}):
                members = frozenset(place for place in places if place.path.startswith(at))
                if len(members) >= _FEWEST_SIBLINGS and at == common_folder(
                    m.path for m in members
                ):
                    yield _Group((at,), name, members)


def _weight(name: str, *, is_wrapping: bool) -> float:
    """What wraps a handler needs no verb to be a guard, as `admin` or `csrf_protect`."""
    words = " ".join(name_words(name.rpartition(".")[2]))
    is_checking = bool(re.search(_CHECKING, words))
    if re.search(_NO_GUARD, words):
        return 0
    if re.search(_PERMITTING, words) or (
        (is_checking or is_wrapping) and re.search(_ON_ACCESS, words)
    ):
        return 1
    return 0.7 if is_checking or re.search(_CAREFUL, words) else 0


def _guards(survey: Survey, members: set[Place]) -> Iterator[_Guard]:
    """Take what the siblings use at once or in one more step, and has the name of a guard."""
    reader = survey.reader
    near = members | _code_of(survey, members)
    steps = reader.steps(near, USING, backward=False)
    steps += reader.steps({step.place for step in steps} - near, USING, backward=False)
    steps = [s for s in steps if s.place.kind == code.FUNCTION and s.place.path in survey.paths]
    wrapping = {step.place for step in steps if step.relation in _WRAPPING}
    counts = Counter(step.place for step in steps if step.relation not in code.UNSURE_CALLS)
    weights = {p: _weight(p.name, is_wrapping=p in wrapping) for p in sorted(counts)}
    used = sorted(filter(weights.get, weights), key=lambda place: -counts[place])
    families: dict[tuple[str, str], list[Place]] = defaultdict(list)
    for place in (place for place in used if weights[place] == 1):
        verb = name_words(place.name.rpartition(".")[2])[0]
        families[place.path.rpartition("/")[0], verb].append(place)
    choices = [[place] for place in used[:_MOST_GUARDS]]
    choices += (family for family in families.values() if len(family) > 1)
    for places in choices:
        names, label = _named(places)
        demanded = Names(reader, [{"at": name} for name in names])
        reach = Reach(reader, demanded)
        yield _Guard(names, label, weights[places[0]], reach, frozenset(demanded.places))
    yield from _outside_guards(reader, near)


def _outside_guards(reader: GraphReader, places: set[Place]) -> Iterator[_Guard]:
    marks = {name[1:] for place in places for name in reader.decorators(place, own=False)}
    for name in sorted(marks):
        if weight := _weight(name, is_wrapping=True):
            reach = Reach(reader, Names(reader, [{OUTSIDE: name}]))
            yield _Guard((name,), f"`{name}`", weight, reach, frozenset())


def _is_close(habit: _Habit) -> bool:
    """Far enough down, all code reaches the same things."""
    return _count_close(habit.guard, habit.group) >= _LEAST_CLOSE * len(habit.keeping)


def _is_near_any(guard: _Guard, groups: list[_Group]) -> bool:
    """Only such a guard can be close, so it alone is worth a walk through all that reaches it."""
    guard.reach.walk_on(_CLOSE_TO_ROUTE)
    least = _LEAST_CLOSE * _LEAST_SHARE
    return any(_count_close(guard, each) >= int(least * len(each.members)) for each in groups)


def _count_close(guard: _Guard, group: _Group) -> int:
    sure, most = guard.reach.sure, _CLOSE_TO_FUNCTION if group.each else _CLOSE_TO_ROUTE
    return sum(sure[member] <= most for member in sure.keys() & group.members)


def _named(places: list[Place]) -> tuple[tuple[str, ...], str]:
    """A large family is named by a pattern, so that its next member counts too."""
    last_names = sorted({place.name.rpartition(".")[2] for place in places})
    if len(last_names) <= 3:
        targets = {f"{place.path}::{place.name}" for place in places}
        return tuple(sorted(targets)), listed(last_names, "or")
    verb = re.split(r"(?<=.)[A-Z_]", last_names[0])[0]
    paths = {place.path for place in places}
    home = min(paths) if len(paths) == 1 else common_folder(paths) + "*"
    return (f"{home}::{verb}*",), f"one of the `{verb}*` checks of `{home.rstrip('*')}`"


def _worth(habit: _Habit) -> float:
    kept, every = len(habit.keeping), len(habit.group.members)
    plainness = 0.97 if len(habit.guard.places) > 1 else 1
    kind = 0.9 if habit.group.each else 1
    size = 0.55 + 0.45 * saturating(kept, 10)
    return habit.guard.weight * size * math.sqrt(kept / every) * plainness * kind


def _is_detail_of(habit: _Habit, other: _Habit) -> bool:
    """Say whether its guard is only how the other's guard does its work."""
    inner, outer = habit.guard, other.guard
    if habit.group != other.group or not outer.places or outer.places & inner.places:
        return False
    is_inside = any(place in inner.reach.sure for place in outer.places)
    is_mutual = any(place in outer.reach.sure for place in inner.places)
    covers = len(other.keeping) >= 0.9 * len(habit.keeping)
    return is_inside and not is_mutual and covers and outer.weight >= inner.weight


def _repeats(survey: Survey, habit: _Habit, chosen: _Habit) -> bool:
    """Say whether a rule that was chosen says much the same of much the same code."""
    one, other = habit.guard, chosen.guard
    is_related = one.names == other.names or any(
        place in reach.sure
        for places, reach in ((one.places, other.reach), (other.places, one.reach))
        for place in places
    )
    own, others = (_code_of(survey, each.keeping) for each in (habit, chosen))
    return is_related and len(own & others) > len(own) / 2


def _code_of(survey: Survey, members: Set[Place]) -> set[Place]:
    routes = [member for member in members if member.kind == code.ROUTE]
    steps = survey.reader.steps(routes, [code.USES], backward=False)
    handlers = {step.place for step in steps if step.relation == "handler"}
    return handlers | {member for member in members if member.kind != code.ROUTE} or set(routes)


def _idea(habit: _Habit) -> Idea:
    group, guard, keeping = habit
    what = listed(group.each.split(",")) if group.each else "route"
    deviating = sorted(group.members - keeping)
    return rule_idea(
        _worth(habit),
        f"Every {what} in {listed(group.at)} goes through {guard.label}.",
        list(group.at),
        {MUST_USE: list(guard.names)} | ({EACH: group.each} if group.each else {}),
        f"{len(keeping)} of {len(group.members)} do, such as `{min(keeping).target}`.",
        [place.target for place in deviating],
    )
