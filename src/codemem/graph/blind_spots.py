"""Says how some code may be run in ways that the graph does not show."""

import re
from collections.abc import Iterator, Sequence

from codemem.graph.reader import GraphReader
from codemem.graph.unread import unread_paths
from codemem.schema import code
from codemem.schema.memory import FILE, Place
from codemem.text.display import first_few, plural

_MOST_SENTENCES, _MOST_NAMED, _MOST_EXAMINED = 8, 3, 200
_MOST_UNREAD, _LARGEST_UNREAD, _SHORTEST_NAME = 2000, 200_000, 4
# A use of one of these kinds says which framework runs the code, and when.
_EXPLAINING = ("handler", "middleware", "template", "dependency", "signal", "task", code.HOOK)
_HANDING = ("passed", "registered", "stored")


def blind_spots(
    reader: GraphReader, targets: Sequence[Place], unused: Sequence[Place] = ()
) -> list[str]:
    """`unused` is what a walk from the targets ended at."""
    places = [place for place in dict.fromkeys((*targets, *unused)) if place.kind != FILE]
    are_tests = reader.catalog.files.are_tests({place.path for place in places})
    examined = [place for place in places if not are_tests.get(place.path)][:_MOST_EXAMINED]
    found = [sentence for place in examined for sentence in _of_place(reader, place)]
    found += _in_unread_files(reader, [place for place in examined if place in targets])
    if len(found) > _MOST_SENTENCES:
        return [
            *found[: _MOST_SENTENCES - 1],
            f"There are {len(found) - _MOST_SENTENCES + 1:,} more.",
        ]
    return found


def _of_place(reader: GraphReader, place: Place) -> Iterator[str]:
    uses = reader.steps([place], (code.USES, code.CALLS), backward=True)
    if place.kind == code.FUNCTION and not any(step.relation in _EXPLAINING for step in uses):
        yield from _handed_over(reader, place, is_used=bool(uses))
        for step in uses:
            if step.place.kind == FILE and step.relation in _HANDING and not step.in_tests:
                where = f"{step.place.path}:{step.lines[0]}"
                yield f"{place.name} is {step.relation} at {where}, to be called by what is unseen."
    if place.kind == code.FUNCTION and "." in place.name:
        yield from _unresolved(reader, place)
    if place.name == "init" and place.path.endswith(".go"):
        yield f"init in {place.path} is run by whatever loads its package."
    if place.kind == code.CONSTANT and not uses and is_setting(place.path):
        yield f"{place.name} is a setting that no code here reads. A framework or library may."
    if place.kind == code.ROUTE and _may_be_requested_unseen(reader, place):
        yield f"No request was matched to {place.name}, and some requests were matched to no route."


def _may_be_requested_unseen(reader: GraphReader, route: Place) -> bool:
    """One line can declare a route under many prefixes, and a request to any shows the way in."""
    routes = reader.catalog.routes
    twins = [other for other in routes.places(route.path) if other.line == route.line]
    same = [other for other in twins if other.key.split()[0] == route.key.split()[0]]
    return not reader.steps(same, [code.USES], backward=True) and bool(routes.unjoined())


def _in_unread_files(reader: GraphReader, targets: list[Place]) -> Iterator[str]:
    names = {
        place.name.rpartition(".")[2].encode() for place in targets if place.kind != code.ROUTE
    }
    mentioning: dict[bytes, list[str]] = {}
    for path in unread_paths(reader.catalog)[:_MOST_UNREAD] if names else ():
        content = reader.view.code.content(path, _LARGEST_UNREAD) or b""
        held = [name for name in sorted(names) if len(name) >= _SHORTEST_NAME and name in content]
        for name in (name for name in held if re.search(rb"\b%s\b" % re.escape(name), content)):
            mentioning.setdefault(name, []).append(path)
    for name, paths in mentioning.items():
        yield f"`{name.decode()}` is in files that are not read: {first_few(paths, _MOST_NAMED)}."


def is_setting(path: str) -> bool:
    return bool(re.search(r"(?:^|[/_.])(?:settings|conf|config)(?:[/_.])", path))


def _handed_over(reader: GraphReader, function: Place, *, is_used: bool) -> Iterator[str]:
    if decorators := reader.handed(function):
        yield f"{function.name} is decorated by {decorators[0]}, which may have it called unseen."
    owner, _, name = function.name.rpartition(".")
    bases = reader.handed(Place(function.path, owner)) if owner else []
    if not is_used and re.fullmatch(r"__(?!init|new|call)\w+__", name):
        yield f"{function.name} is called by the language itself, and most such calls have no edge."
    if bases and not is_used and not name.startswith("_"):
        verb = "is decorated by" if bases[0].startswith("@") else "extends"
        yield f"{owner} {verb} {bases[0]}, from outside the project, which may call {name}."


def _unresolved(reader: GraphReader, method: Place) -> Iterator[str]:
    name = method.name.rpartition(".")[2]
    if places := [f"{path}:{line}" for path, line in reader.unresolved_calls(method)]:
        count = plural(len(places), "call")
        yield f"{count} of `{name}` on an object of unknown type: {first_few(places, _MOST_NAMED)}."
