"""Tells a Go handler from the functions that wrap it, as in `auth(limit(show))`."""

from collections.abc import Callable

from codemem.indexer.frameworks.reading import named_definitions, places
from codemem.indexer.frameworks.view import Expression
from codemem.indexer.inference.values import Location

_MOST_NESTED = 24


def nested_in(call: Expression, is_entered: Callable[[Expression], bool]) -> list[Expression]:
    """Return a call's arguments, and those of the calls among them, outermost first."""
    found = call.arguments
    for given in found:
        if given.is_call and len(found) < _MOST_NESTED and is_entered(given):
            found += given.arguments
    return found


def unwrapped(handler: Expression) -> tuple[list[Location], list[Location]]:
    """Return a handler, and the functions that wrap it. One that wraps nothing makes it."""
    wrappers: list[Location] = []
    while inner := next(filter(_is_handler, handler.arguments), None):
        wrappers += called(handler)
        handler = inner
    return _serving(handler) or called(handler), wrappers


def _is_handler(given: Expression) -> bool:
    """Say whether an argument is a handler, or a call that wraps one."""
    return any(
        is_wrapper(each) if each.is_call else any(value.is_function for value in each.values)
        for each in (given, *nested_in(given, bool))
    ) or bool(_serving(given))


def _serving(handler: Expression) -> list[Location]:
    objects = tuple([value for value in handler.values if value.is_object])
    return places(named_definitions(handler.file.codebase.member(objects, "ServeHTTP")))


def called(call: Expression) -> list[Location]:
    """Return the function that an expression names or calls, as in `Limit(3)(next)` too."""
    while call.is_call:
        call = call.callee
    return places(value for value in named_definitions(call.values) if value.is_function)


def is_wrapper(call: Expression) -> bool:
    """Say whether it is a call of the project's that returns a handler."""
    functions = places(value for value in call.callee.values if value.is_function)
    returned = (value for each in functions for value in call.file.codebase.returns(each))
    return any(value.key in ("Handler", "HandlerFunc") for value in returned)
