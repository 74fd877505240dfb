"""FastAPI: routers, their routes, middleware, and what `Depends` injects."""

from collections.abc import Iterator

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.reading import (
    decorations,
    definitions_in,
    places,
    receiver_of,
    text_of,
    uses,
    uses_at,
)
from codemem.indexer.frameworks.routing import Declared, made_by, routers_in
from codemem.indexer.inference import ir
from codemem.indexer.inference.engine import Engine, Entry, Unit, declared
from codemem.indexer.inference.framework import Framework
from codemem.indexer.inference.literals import texts
from codemem.indexer.inference.values import Location, Values
from codemem.indexer.inference.variables import members_by_name
from codemem.schema.code import Edge, Node
from codemem.text.routes import METHODS

_VERBS = tuple(method.lower() for method in METHODS)
_INJECTORS = ("Depends", "Security")
_RUN_BY_FRAMEWORK = ("__init__", "__call__", "dispatch")


class FastApi(Framework):
    methods = frozenset({"FastAPI", "APIRouter"})

    def method_result(self, engine: Engine, unit: Unit, name: str, call: ir.Call) -> Values:
        return routing.new_router(unit, call)

    def declarations(self, unit: Unit) -> Iterator[Entry]:
        """`User = Annotated[..., Depends(...)]` injects wherever it is written as a type."""
        for _, call in unit.calls_named(*_INJECTORS):
            for holder in map(unit.holder, unit.code.calls[call]):
                if holder and holder not in unit.scopes:
                    yield ("injecting type", holder), (unit.path, holder)

    def rows(self, engine: Engine, unit: Unit) -> Iterator[Entry]:
        for _, index in unit.calls_named(*self.methods):
            call = unit.call(index)
            yield routing.made(
                made_by(unit, call), text_of(engine, unit, call.argument(None, "prefix"))
            )
            yield from routing.wrapped(made_by(unit, call), _dependencies(engine, unit, call))
        for name, index in unit.calls_named("include_router", "mount", "add_middleware"):
            for parent in routers_in(engine, unit, receiver_of(unit, unit.call(index))) or [
                routing.EVERYWHERE
            ]:
                yield from _added(engine, unit, name, unit.call(index), parent)
        for _, key, call, _ in decorations(unit, "middleware", "exception_handler"):
            for router in routers_in(engine, unit, receiver_of(unit, call)):
                yield from routing.wrapped(router, [(unit.path, key)])

    def additions(self, engine: Engine, unit: Unit) -> Iterator[Node | Edge]:
        for name, key, call, line in decorations(unit, *_VERBS, "api_route", "websocket"):
            if found := list(_routes(engine, unit, name, call, line, [(unit.path, key)])):
                yield from found
                yield from _models_taken(engine, unit, key)
        for name, index in unit.calls_named("add_api_route"):
            call, line = unit.call(index), unit.code.calls[index][0][1]
            handlers = places(definitions_in(engine, unit, call.argument(1, "endpoint")))
            yield from _routes(engine, unit, name, call, line, handlers)
        for _, index in unit.calls_named(*_INJECTORS):
            given = _run(engine, unit, unit.call(index).argument(0, "dependency"))
            yield from uses_at(unit, index, given, "dependency")
        for index, sites in unit.code.annotations.items():
            aliases = declared(engine, "injecting type", unit.written_name(index))
            for function, line in sites if len(aliases) == 1 else ():
                yield from uses(function, aliases, "dependency", line)


FRAMEWORK = FastApi()


def _added(
    engine: Engine, unit: Unit, name: str, call: ir.Call, parent: Location
) -> Iterator[Entry]:
    if name == "add_middleware":
        yield from routing.wrapped(parent, _run(engine, unit, call.argument(0)))
        return
    prefix = call.argument(0, "path") if name == "mount" else call.argument(None, "prefix")
    child = call.argument(1, "app") if name == "mount" else call.argument(0, "router")
    for router in routers_in(engine, unit, child):
        yield routing.mounted(router, parent, text_of(engine, unit, prefix))
        yield from routing.wrapped(router, _dependencies(engine, unit, call))


def _routes(
    engine: Engine, unit: Unit, name: str, call: ir.Call, line: int, handlers: list[Location]
) -> Iterator[Node | Edge]:
    if not (routers := routers_in(engine, unit, receiver_of(unit, call))):
        return
    path = text_of(engine, unit, call.argument(0, "path"))
    known_as = text_of(engine, unit, call.argument(None, "name")) or "".join(
        key for _, key in handlers[:1]
    )
    for method in (
        [name] if name in _VERBS else texts(unit, call.argument(None, "methods")) or ["GET"]
    ):
        yield from routing.routes(engine, routers, Declared(method, path, line, handlers, known_as))


def _dependencies(engine: Engine, unit: Unit, call: ir.Call) -> list[Location]:
    return _run(engine, unit, call.argument(None, "dependencies"))


def _run(engine: Engine, unit: Unit, index: int) -> list[Location]:
    """Return what runs when FastAPI is given a function, a class or an object."""
    given = [*definitions_in(engine, unit, index), *engine.evaluate(unit, index)]
    members = [members_by_name(engine, *v.place) for v in given if v.is_class or v.is_object]
    methods = [known[name][1:] for known in members for name in _RUN_BY_FRAMEWORK if name in known]
    return [*places(v for v in given if v.is_function or v.is_class), *methods]


def _models_taken(engine: Engine, unit: Unit, handler: str) -> Iterator[Edge]:
    """FastAPI makes and validates the models that a handler's signature names."""
    for index, sites in unit.code.annotations.items():
        for line in (line for function, line in sites if function == handler):
            classes = (value for value in engine.evaluate(unit, index) if value.is_class)
            yield from uses(handler, places(classes), "dependency", line)
