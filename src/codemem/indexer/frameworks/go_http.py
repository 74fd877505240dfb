"""Go's `net/http`, chi and Gin: routers, groups, the functions that fill them, and requests."""

from collections.abc import Iterator
from itertools import product

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.framework import Addition, Entry, Framework
from codemem.indexer.frameworks.reading import definitions_in, places
from codemem.indexer.frameworks.routing import (
    EVERYWHERE,
    Declared,
    Router,
    routers_in,
    typed_router,
)
from codemem.indexer.frameworks.view import Expression, File
from codemem.indexer.inference import ir
from codemem.indexer.inference.values import Value, Values
from codemem.schema.code import REQUEST, Request
from codemem.text.routes import ANY_METHOD, METHODS, request_key

_VERBS = (*METHODS, *map(str.title, METHODS), "Any", "Handle", "HandleFunc")
_GROUPS = ("Group", "Route", "With", "Use")
_GIN_MAKERS = ("Default", "New")


class GoHttp(Framework):
    methods = frozenset({"NewRouter", "NewServeMux", *_GIN_MAKERS})

    def method_result(self, call: Expression) -> Values:
        return routing.new_router(call) if _makes_router(call) else ()

    def rows(self, file: File) -> Iterator[Entry]:
        for call in filter(_makes_router, file.calls(*self.methods)):
            maker, _ = call.sites[0]
            yield routing.made(call.place, home=(file.path, maker))
        for call in file.calls(*_GROUPS, "Mount"):
            for parent in _routers(call.receiver):
                yield from _group(call, parent)
        for callee, calls in file.callees():
            functions = [value for value in callee.values if value.is_function]
            for function, call in product(functions, calls if functions else ()):
                yield from _passed(function, call)

    def additions(self, file: File) -> Iterator[Addition]:
        for call in file.calls(*_VERBS):
            is_default = call.name.startswith("Handle") and call.receiver.name == "http"
            routers = [EVERYWHERE] if is_default else _routers(call.receiver)
            if routers and len(call.arguments) > 1:
                method, _, path = call.argument(0).text.rpartition(" ")
                method = method or (call.name if call.name.upper() in METHODS else ANY_METHOD)
                if not path or path.startswith("/"):
                    route = Declared(method, path, call.line, last_line=call.last_line)
                    yield from routing.routes(file, routers, route)
        yield from _requests(file)


FRAMEWORK = GoHttp()


def _makes_router(call: Expression) -> bool:
    return call.name not in _GIN_MAKERS or call.receiver.name == "gin"


def _routers(given: Expression) -> list[Router]:
    if given.is_call and given.name in _GROUPS:
        parents = _routers(given.receiver)
        return [given.place] if parents and given.name != "Use" else parents
    if typed := typed_router(given):
        return [typed]
    form = given.form
    is_field = isinstance(form, ir.Member) and form.name.lower() in ("router", "mux", "engine")
    return routers_in(given) or ([EVERYWHERE] if is_field else [])


def _group(call: Expression, parent: Router) -> Iterator[Entry]:
    prefix = call.argument(0).text.rstrip("/")
    if prefix and not prefix.startswith("/"):
        prefix = f"/{prefix}"
    given = places(value for each in call.arguments for value in definitions_in(each))
    if call.name == "Mount":  # A function that is called there stands for the routers it makes.
        for child in _routers(call.argument(1)) or given:
            yield routing.mounted(child, parent, prefix)
    elif call.name == "Use":
        yield from routing.wrapped(parent, given)
    else:
        yield routing.mounted(call.place, parent, prefix)
        is_filled = call.name == "Route" or (call.name == "Group" and not prefix)
        last = call.arguments[-1].values if is_filled and call.arguments else ()
        for filler in places(value for value in last if value.is_function):
            for first in call.file.codebase.parameters(filler)[:1]:
                yield routing.mounted(routing.passed_to(filler, first), parent, prefix)
        yield from routing.wrapped(call.place, given)


def _passed(function: Value, call: Expression) -> Iterator[Entry]:
    for position, argument in enumerate(call.arguments):
        for router in _routers(argument):
            for parameter in call.file.codebase.parameters(function.place)[position : position + 1]:
                yield routing.mounted(routing.passed_to(function.place, parameter), router, "")


def _requests(file: File) -> Iterator[Request]:
    for call in file.calls("NewRequest", "NewRequestWithContext", "Get", "Post"):
        if call.receiver.name in ("http", "httptest"):
            position = {"NewRequest": 1, "NewRequestWithContext": 2}.get(call.name, 0)
            given = call.argument(position - 1) if position else call.callee
            spelled = given.text if position else ""
            method = (spelled or given.name.removeprefix("Method")).upper()
            method = method if method in METHODS else ANY_METHOD
            urls = call.argument(position).spellings
            yield from call.requests((request_key(method, url) for url in urls), REQUEST)
