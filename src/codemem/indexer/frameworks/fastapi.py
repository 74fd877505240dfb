"""FastAPI: routers, their routes, middleware, and what `Depends` injects."""

from collections.abc import Iterator

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.framework import Addition, Entry, Framework
from codemem.indexer.frameworks.reading import (
    callables_in,
    definitions_in,
    models_taken,
    places,
    uses,
)
from codemem.indexer.frameworks.routing import EVERYWHERE, Declared, Router, routers_in
from codemem.indexer.frameworks.view import Expression, File
from codemem.indexer.inference.values import Location, Values
from codemem.text.routes import VERBS

_INJECTORS = ("Depends", "Security")


class FastApi(Framework):
    methods = router_classes = frozenset({"FastAPI", "APIRouter"})

    def method_result(self, call: Expression) -> Values:
        return routing.new_router(call)

    def declarations(self, file: File) -> Iterator[Entry]:
        """`User = Annotated[..., Depends(...)]` injects wherever it is written as a type."""
        for call in file.calls(*_INJECTORS):
            for holder in map(file.holder, call.sites):
                if holder and holder not in file.scopes:
                    yield ("injecting type", holder), (file.path, holder)

    def rows(self, file: File) -> Iterator[Entry]:
        for call in routing.makers_in(file, *self.methods):
            yield routing.made(call.place, call.path(None, "prefix"))
            yield from routing.wrapped(call.place, _run(call.keyword("dependencies")))
        for call in file.calls("include_router", "mount", "add_middleware"):
            for parent in routers_in(call.receiver) or [EVERYWHERE]:
                yield from _added(call, parent)
        for key, mark, _ in file.decorations("middleware", "exception_handler"):
            for router in routers_in(mark.receiver):
                yield from routing.wrapped(router, [(file.path, key)])

    def additions(self, file: File) -> Iterator[Addition]:
        for key, mark, line in file.decorations(*VERBS, "api_route", "websocket"):
            if found := list(_routes(mark, line, [(file.path, key)])):
                yield from found
                yield from models_taken(file, key)
        for call in file.calls("add_api_route"):
            handlers = places(definitions_in(call.argument(1, "endpoint")))
            yield from _routes(call, call.line, handlers)
        for call in file.calls(*_INJECTORS):
            yield from call.uses(_run(call.argument(0, "dependency")), "dependency")
        for annotation, sites in file.mentions("annotations"):
            aliases = file.codebase.declared("injecting type", annotation.name)
            for function, line in sites if len(aliases) == 1 else ():
                yield from uses(function, aliases, "dependency", line)


FRAMEWORK = FastApi()


def _added(call: Expression, parent: Router) -> Iterator[Entry]:
    if call.name == "add_middleware":
        yield from routing.wrapped(parent, _run(call.argument(0)))
        return
    prefix = call.path(0, "path") if call.name == "mount" else call.path(None, "prefix")
    child = call.argument(1, "app") if call.name == "mount" else call.argument(0, "router")
    for router in routers_in(child):
        yield routing.mounted(router, parent, prefix)
        yield from routing.wrapped(router, _run(call.keyword("dependencies")))


def _routes(call: Expression, line: int, handlers: list[Location]) -> Iterator[Addition]:
    if not (routers := routers_in(call.receiver)):
        return
    path = call.path(0, "path")
    known_as = call.keyword("name").text or next((key for _, key in handlers), "")
    methods = [call.name] if call.name in VERBS else call.keyword("methods").spellings
    for method in methods or ["GET"]:
        route = Declared(method, path, line, handlers, known_as)
        yield from routing.routes(call.file, routers, route)


def _run(argument: Expression) -> list[Location]:
    return callables_in(argument, "dispatch")
