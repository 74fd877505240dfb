"""Routers, and how they are mounted in one another. Every web framework comes down to these.

A router is known by a path and a key. In the last round of learning, each file says which routers
it makes and mounts. A route then gets one node for each way that leads to its router.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from codemem.indexer.frameworks.framework import ROUTER_CLASS, Addition, Entry
from codemem.indexer.frameworks.reading import uses
from codemem.indexer.frameworks.view import Codebase, Expression, File
from codemem.indexer.generic.paths import nearest
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.values import Location, Value, Values
from codemem.schema.code import ROUTE, Node
from codemem.text.routes import HOLE, is_under, route_key

Router = Location
EVERYWHERE: Router = ("", "")  # What it uses, every route uses.
UNSEEN: Router = ("", "unseen")  # It is mounted where no reading of the code leads.
NAMED_BY_MOUNTS = " "  # As a route's name: its namespace is all of it.
_DEEPEST, _MOST_WAYS = 16, 8


class Way(NamedTuple):
    """What a route gets from the routers above it."""

    prefix: str = ""
    namespace: str = ""  # With its separator at the end.
    middleware: tuple[tuple[Location, str], ...] = ()  # Each with the path that it is for.


class Declared(NamedTuple):
    """A route as it is written."""

    method: str
    path: str
    line: int
    handlers: Iterable[Location] = ()
    name: str = ""
    last_line: int = 0  # Given where the handler is whatever these lines use.
    middleware: tuple[Location, ...] = ()


def new_router(call: Expression) -> Values:
    return (Value(values.HANDLE, *call.place),)


def makers_in(file: File, *classes: str) -> Iterator[Expression]:
    """Yield the calls that make an object of one of these classes, or of a project's subclass."""
    for call in file.calls_like("|".join((*classes, ROUTER_CLASS))):
        ours = [value.place for value in call.callee.values if value.is_class]
        bases = [base for place in ours for base in file.codebase.outside_bases(place)]
        if any(name.rpartition(".")[2] in classes for name in (bases if ours else [call.name])):
            yield call


def routers_in(given: Expression) -> list[Router]:
    return [value.place for value in given.held if value.kind == values.HANDLE]


def typed_router(given: Expression) -> Router | None:
    """Return the router that a parameter stands for, if it has one of `KnownFramework.types`."""
    marks = given.form.ignored if isinstance(given.form, ir.Either) else ()
    read = given.file.expression(marks[0]).form if len(marks) == 1 else None
    if isinstance(read, ir.ParameterRead):
        return passed_to((given.file.path, read.function), read.name)
    return None


def possible_routers(given: Expression) -> list[Router]:
    """Return what any other parameter stands for, should a router be passed to it."""
    read = given.parameter
    return [passed_to((given.file.path, read.function), read.name)] if read else []


def passed_to(function: Location, parameter: str) -> Router:
    path, key = function
    return path, f"{key} {parameter}"


def made(router: Router, prefix: str = "", namespace: str = "", home: Router = EVERYWHERE) -> Entry:
    """`home` is where it counts as mounted, if it is mounted nowhere."""
    return ("router", *router), (prefix, namespace, home)


def mounted(
    router: Router, parent: Router, prefix: str, namespace: str = "", *, replaces: bool = False
) -> Entry:
    """With `replaces`, this prefix is used instead of the router's own."""
    return ("mounted", *router), (parent, prefix, namespace, replaces)


def wrapped(router: Router, middleware: Iterable[Location], under: str = "") -> Iterator[Entry]:
    """With `under`, it is only for the paths that start so."""
    return ((("middleware", *router), (place, under)) for place in middleware)


def application(file: File) -> Entry:
    """Say that an application starts in this file."""
    return ("starts",), file.path


def for_application(file: File, topic: str, row: Any) -> Entry:
    """Say something of every route of the application that this file belongs to."""
    return (topic,), (file.path, row)


def of_application(file: File, topic: str) -> list[Any]:
    """Return what was said for a file's routes. It belongs to the nearest application."""
    starts = file.codebase.learned("starts")
    own = set(nearest(starts, file.path))
    said = file.codebase.learned(topic)
    return [row for path, row in said if not own or own.intersection(nearest(starts, path))]


def middleware_of(codebase: Codebase, router: Router) -> tuple[Location, ...]:
    return tuple([place for place, _ in codebase.learned("middleware", *router)])


def ways_to(codebase: Codebase, router: Router, below: tuple[Router, ...] = ()) -> list[Way]:
    middleware = codebase.learned("middleware", *router)
    if router == UNSEEN:
        return [Way(prefix=HOLE)]
    if router == EVERYWHERE or len(below) > _DEEPEST:
        return [Way(middleware=middleware)]
    prefix, namespace, home = max(codebase.learned("router", *router), default=("", "", EVERYWHERE))
    below += (router,)
    mounts = [row for row in codebase.learned("mounted", *router) if row[0] not in below]
    # A test may mount a router in an application of its own.
    mounts = [row for row in mounts if not codebase.is_test(row[0][0])] or mounts
    ways = []
    for parent, added, given, replaces in mounts[:_MOST_WAYS] or [(home, "", "", False)]:
        for way in ways_to(codebase, parent, below):
            whole = way.prefix + added + ("" if replaces else prefix)
            own = tuple([(place, under and whole + under) for place, under in middleware])
            ways.append(Way(whole, way.namespace + (given or namespace), way.middleware + own))
    return [way for way in dict.fromkeys(ways) if not _is_optional(way, ways)][:_MOST_WAYS]


def _is_optional(way: Way, ways: list[Way]) -> bool:
    """A base path that is a setting counts as its default, if the router is also mounted so."""
    plain = way.prefix.replace(HOLE, "")
    return plain != way.prefix and any(
        (other.prefix, other.namespace) == (plain, way.namespace)
        and dict(other.middleware).keys() == dict(way.middleware).keys()
        for other in ways
    )


def routes(file: File, routers: list[Router], route: Declared) -> Iterator[Addition]:
    """Yield a route's nodes and edges. With no router known, it is taken to be at the top."""
    ways = (way for router in routers or [EVERYWHERE] for way in ways_to(file.codebase, router))
    for way in ways:
        key = route_key(route.method, way.prefix, route.path)
        names = (way.namespace + route.name.strip(),) if route.name else ()
        yield Node(
            ROUTE, key, route.line, route.last_line or route.line, names, route.last_line > 0
        )
        yield from uses(key, route.handlers, "handler", route.line)
        above = [place for place, under in way.middleware if not under or is_under(key, under)]
        yield from uses(key, [*above, *route.middleware], "middleware", route.line)
