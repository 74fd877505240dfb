"""Says why a definition may be run with no spelling of its name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from codemem.graph.reader import GraphReader
from codemem.graph.unseen.computed import computed_lookups
from codemem.graph.unseen.sought import Sought
from codemem.schema import code
from codemem.schema.memory import FILE, Place

# Each cause starts a sentence, which lists what it applies to.
COMPUTED = "May be reached by a name that is computed"
DECORATED = "May be called by what decorates it"
INHERITED = "May be called by a base from outside the project"
HANDED_OVER = "Handed to code that may call it"
BY_LANGUAGE = "Called by the language itself"
ON_LOADING = "Run by whatever loads its package"
SETTING = "A setting that no code here reads, and a library may"
UNMATCHED = "No request was matched to the route, and some were matched to no route"
PARTLY_READ = "In a file that was only partly read"

# A use of one of these kinds says which framework runs the code, and when.
_EXPLAINING = ("handler", "middleware", "template", "dependency", "signal", "task", code.HOOK)
_HANDING = ("passed", "registered", "stored")


class Reason(NamedTuple):
    origin: Place
    cause: str
    detail: str = ""
    through: Place | None = None  # What runs it, or is used wherever it may be run.


def reasons_for(reader: GraphReader, sought: Sought) -> Iterator[Reason]:
    place = sought.place
    if sought.file.problem:
        yield Reason(Place(place.path), PARTLY_READ, sought.file.problem)
    for file, line in computed_lookups(reader, sought):
        yield Reason(place, COMPUTED, f"{file.path}:{line}", file.holder(line))
    if any(step.relation in _EXPLAINING for step in sought.uses):
        return
    yield from _by_language(sought)
    yield from _by_decorators(reader, sought)
    yield from _handed_over(sought)
    if sought.owner and not sought.function_around:
        yield from _as_member(reader, sought, sought.owner)
    if place.kind == code.CONSTANT and not sought.uses and is_setting(place.path):
        yield Reason(place, SETTING)


def reasons_for_route(reader: GraphReader, route: Place) -> Iterator[Reason]:
    """One line can declare a route under many prefixes, and a request to any shows the way in."""
    routes = reader.catalog.routes
    twins = [other for other in routes.places(route.path) if other.line == route.line]
    same = [other for other in twins if other.key.split()[0] == route.key.split()[0]]
    if not reader.steps(same, [code.USES], backward=True) and routes.unjoined():
        yield Reason(route, UNMATCHED)


def is_setting(path: str) -> bool:
    return bool(re.search(r"(?:^|[/_.])(?:settings|conf|config)(?:[/_.])", path))


def _by_language(sought: Sought) -> Iterator[Reason]:
    name, naming = sought.definition.name, sought.naming
    if not sought.is_member and re.fullmatch(naming.run_on_loading, name):
        yield Reason(sought.place, ON_LOADING, sought.place.path, Place(sought.place.path))
    elif re.fullmatch(naming.run_by_language, name) and (sought.is_member or not name.isalpha()):
        yield Reason(sought.place, BY_LANGUAGE, through=sought.owner)


def _by_decorators(reader: GraphReader, sought: Sought) -> Iterator[Reason]:
    """One of the project's own is taken to be a mere wrapper, if the code has other callers."""
    is_in_doubt = sought.is_idle or sought.place.kind == code.FUNCTION
    for name in reader.decorators(sought.place, own=sought.is_idle)[:1] if is_in_doubt else ():
        yield Reason(sought.place, DECORATED, name, sought.owner if sought.is_member else None)


def _handed_over(sought: Sought) -> Iterator[Reason]:
    """In a definition, the walk goes on to whatever uses that. A file's top level has no users."""
    for step in sought.uses if sought.place.kind == code.FUNCTION else ():
        if step.place.kind == FILE and step.relation in _HANDING and not step.in_tests:
            yield Reason(sought.place, HANDED_OVER, f"{step.place.path}:{step.lines[0]}")


def _as_member(reader: GraphReader, sought: Sought, owner: Place) -> Iterator[Reason]:
    heading = sought.heading
    if re.search(r"\bprivate\b", heading) or sought.definition.name.startswith("#"):
        return
    may_override = (
        sought.place.kind == code.FUNCTION
        and not sought.is_constructor
        and re.search(sought.naming.may_override, heading)
    )
    if sought.is_idle or may_override:
        classes = sought.relatives if sought.is_idle else sought.ancestors
        for base in [name for each in classes for name in reader.outside_bases(each)][:1]:
            is_hook = sought.is_idle or _says_it_overrides(sought)
            yield Reason(sought.place, INHERITED, base, owner if is_hook else None)
            return
    if sought.is_idle and (decorators := reader.decorators(owner, own=False)):
        yield Reason(sought.place, DECORATED, f"{decorators[0]} on {owner.name}", owner)
    elif sought.is_idle or sought.is_constructor:
        handing = _HANDING if owner.kind == code.CLASS else (*_HANDING, "read")
        for step in reader.steps([owner], [code.USES], backward=True):
            if step.relation in handing and not step.in_tests:
                where = f"with {owner.name}, at {step.place.path}:{step.lines[0]}"
                yield Reason(sought.place, HANDED_OVER, where, owner)
                return


def _says_it_overrides(sought: Sought) -> bool:
    text = sought.file.text(sought.definition.start_byte, sought.definition.end_byte)
    return bool(re.search(r"(?i)\b(?:override|super)\b|\bparent::", text))
