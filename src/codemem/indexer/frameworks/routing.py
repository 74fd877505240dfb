"""Routers, and how they are mounted in one another. Every web framework comes down to these.

A router is known by a path and a key. In the last round of learning, each file says which routers
it makes and mounts. A route then gets one node for each way that leads to its router.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from codemem.indexer.frameworks.framework import Addition, Entry
from codemem.indexer.frameworks.reading import uses
from codemem.indexer.frameworks.view import Codebase, Expression, File
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.values import Location, Value, Values
from codemem.schema.code import ROUTE, Node
from codemem.text.routes import route_key

Router = Location
EVERYWHERE: Router = ("", "")  # What it uses, every route uses.
_DEEPEST, _MOST_WAYS = 8, 8


class Way(NamedTuple):
    """What a route gets from the routers above it."""

    prefix: str = ""
    namespace: str = ""  # With its separator at the end.
    middleware: tuple[Location, ...] = ()


class Declared(NamedTuple):
    """A route as it is written."""

    method: str
    path: str
    line: int
    handlers: Iterable[Location] = ()
    name: str = ""
    last_line: int = 0  # Given where the handler is whatever these lines use.


def new_router(call: Expression) -> Values:
    return (Value(values.HANDLE, *call.place),)


def routers_in(given: Expression) -> list[Router]:
    return [value.place for value in given.held if value.kind == values.HANDLE]


def typed_router(given: Expression) -> Router | None:
    """Return the router that a parameter stands for, if it has one of `KnownFramework.types`."""
    marks = given.form.ignored if isinstance(given.form, ir.Either) else ()
    read = given.file.expression(marks[0]).form if len(marks) == 1 else None
    if isinstance(read, ir.ParameterRead):
        return passed_to((given.file.path, read.function), read.name)
    return None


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


def wrapped(router: Router, middleware: Iterable[Location]) -> Iterator[Entry]:
    return ((("middleware", *router), place) for place in middleware)


def _ways_to(codebase: Codebase, router: Router, depth: int = 0) -> list[Way]:
    middleware = codebase.learned("middleware", *router)
    if router == EVERYWHERE or depth > _DEEPEST:
        return [Way(middleware=middleware)]
    prefix, namespace, home = next(iter(codebase.learned("router", *router)), ("", "", EVERYWHERE))
    mounts = [row for row in codebase.learned("mounted", *router) if row[0] != router]
    # A test may mount a router in an application of its own.
    mounts = [row for row in mounts if not codebase.is_test(row[0][0])] or mounts
    ways = [
        Way(
            way.prefix + added + ("" if replaces else prefix),
            way.namespace + (given or namespace),
            way.middleware + middleware,
        )
        for parent, added, given, replaces in mounts[:_MOST_WAYS] or [(home, "", "", False)]
        for way in _ways_to(codebase, parent, depth + 1)
    ]
    return list(dict.fromkeys(ways))[:_MOST_WAYS]


def routes(file: File, routers: list[Router], route: Declared) -> Iterator[Addition]:
    """Yield a route's nodes and edges. With no router known, it is taken to be at the top."""
    ways = (way for router in routers or [EVERYWHERE] for way in _ways_to(file.codebase, router))
    for way in ways:
        key = route_key(route.method, way.prefix, route.path)
        names = (way.namespace + route.name,) if route.name else ()
        yield Node(
            ROUTE, key, route.line, route.last_line or route.line, names, route.last_line > 0
        )
        yield from uses(key, route.handlers, "handler", route.line)
        yield from uses(key, way.middleware, "middleware", route.line)
