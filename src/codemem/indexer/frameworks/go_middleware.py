"""Which routes a `Use` is for, where that is not just those of the router that it names."""

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.reading import definitions_in, places
from codemem.indexer.frameworks.routing import Router
from codemem.indexer.frameworks.view import Expression, File, about_file
from codemem.indexer.inference.values import Location
from codemem.text.routes import METHODS

GIN = "github.com/gin-gonic/gin"
_ROUTING = ("Any", "Handle", "HandleFunc", "Match", "Group", "Route", "Mount", "Static")


def is_late(use: Expression) -> bool:
    _, key = use.place
    return any(key == late for _, _, late in _late(use.file))


def after_uses(call: Expression, router: Expression) -> list[Router]:
    """Gin's middleware is only for what follows it, so a late `Use` counts as a new group."""
    earlier = [
        (call.file.path, use)
        for number, line, use in _late(call.file)
        if number == router.number and line < _line_of(call)
    ]
    return earlier[-1:]


def _line_of(call: Expression) -> int:
    return call.extent[0][0] if call.extent else min((line for _, line in call.sites), default=0)


def _late(file: File) -> tuple[tuple[int, int, str], ...]:
    return _late_uses(file.codebase, file.path) if file.calls("Use") else ()


@about_file
def _late_uses(file: File) -> tuple[tuple[int, int, str], ...]:
    """Return the receiver, line and key of each `Use` on a router that was already given routes."""
    return tuple(
        (use.receiver.number, use.line, use.place[1])
        for use in (file.calls("Use") if file.imports(GIN) else ())
        if any(
            call.line < use.line and _gives_routes(call, use.receiver)
            for call in file.calls_within(use.sites[0][0])
        )
    )


@about_file
def set_up_by(file: File, parameter: str) -> tuple[Location, ...]:
    """Return the middleware that a function puts on a router to which it gives no routes."""
    function, _, _ = parameter.rpartition(" ")
    calls = file.calls_within(function)
    uses = [
        call
        for call in calls
        if call.name == "Use" and routing.typed_router(call.receiver) == (file.path, parameter)
    ]
    if not uses or any(_gives_routes(call, uses[0].receiver) for call in calls):
        return ()
    return tuple(
        [place for use in uses for one in use.given for place in places(definitions_in(one))]
    )


def _gives_routes(call: Expression, router: Expression) -> bool:
    if call.receiver.is_same(router):
        return call.name.upper() in METHODS or call.name in _ROUTING
    return any(map(router.is_same, call.arguments))
