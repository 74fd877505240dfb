"""Go's `net/http`, chi and Gin: routers, groups, the functions that fill them, and requests."""

from collections.abc import Iterator

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.reading import (
    definitions_in,
    places,
    receiver_of,
    requests_at,
    text_of,
)
from codemem.indexer.frameworks.routing import EVERYWHERE, Declared, Router, made_by
from codemem.indexer.inference import ir
from codemem.indexer.inference.engine import Engine, Entry, Unit
from codemem.indexer.inference.framework import Framework
from codemem.indexer.inference.functions import parameters
from codemem.indexer.inference.strings import spellings
from codemem.indexer.inference.values import Value, Values
from codemem.schema.code import REQUEST, Edge, Node, Request
from codemem.text.routes import ANY_METHOD, METHODS, request_key

_VERBS = (*METHODS, *map(str.title, METHODS), "Any", "Handle", "HandleFunc")
_GROUPS = ("Group", "Route", "With", "Use")
_MAKERS = ("NewRouter", "NewServeMux", "Default", "New")


class GoHttp(Framework):
    methods = frozenset(_MAKERS)

    def method_result(self, engine: Engine, unit: Unit, name: str, call: ir.Call) -> Values:
        return routing.new_router(unit, call) if _makes_router(unit, name, call) else ()

    def rows(self, engine: Engine, unit: Unit) -> Iterator[Entry]:
        for name, index in unit.calls_named(*_MAKERS):
            if _makes_router(unit, name, unit.call(index)):
                home = unit.path, unit.code.calls[index][0][0]
                yield routing.made(made_by(unit, unit.call(index)), home=home)
        for name, index in unit.calls_named(*_GROUPS, "Mount"):
            for parent in _routers(engine, unit, receiver_of(unit, unit.call(index))):
                yield from _group(engine, unit, name, unit.call(index), parent)
        for callee, calls in unit.calls_by_callee.items():
            for function in (v for v in engine.evaluate(unit, callee) if v.is_function):
                for index in calls:
                    yield from _passed(engine, unit, function, unit.call(index))

    def additions(self, engine: Engine, unit: Unit) -> Iterator[Node | Edge | Request]:
        for verb, index in unit.calls_named(*_VERBS):
            call, line = unit.call(index), unit.code.calls[index][0][1]
            receiver = receiver_of(unit, call)
            is_default = verb.startswith("Handle") and unit.written_name(receiver) == "http"
            routers = [EVERYWHERE] if is_default else _routers(engine, unit, receiver)
            if routers and len(call.arguments) > 1:
                method, _, path = text_of(engine, unit, call.argument(0)).rpartition(" ")
                method = method or (verb if verb.upper() in METHODS else ANY_METHOD)
                route = Declared(method, path, line, last_line=routing.last_line(unit, call, line))
                yield from routing.routes(engine, routers, route) if path[:1] in "/" else ()
        yield from _requests(engine, unit)


FRAMEWORK = GoHttp()


def _makes_router(unit: Unit, name: str, call: ir.Call) -> bool:
    return name in _MAKERS[:2] or unit.written_name(receiver_of(unit, call)) == "gin"


def _routers(engine: Engine, unit: Unit, index: int) -> list[Router]:
    call = unit.expressions[index]
    if isinstance(call, ir.Call) and unit.written_name(index) in _GROUPS:
        parents = _routers(engine, unit, receiver_of(unit, call))
        return (
            parents if unit.written_name(index) == "Use" else [made_by(unit, call)] * bool(parents)
        )
    typed = routing.typed_router(unit, index)
    is_field = isinstance(call, ir.Member) and call.name.lower() in ("router", "mux", "engine")
    return [typed] if typed else routing.routers_in(engine, unit, index) or [EVERYWHERE] * is_field


def _group(engine: Engine, unit: Unit, name: str, call: ir.Call, parent: Router) -> Iterator[Entry]:
    prefix = text_of(engine, unit, call.argument(0)).rstrip("/")
    prefix = prefix if prefix[:1] in "/" else f"/{prefix}"
    given = [value for each in call.arguments for value in definitions_in(engine, unit, each)]
    if name == "Mount":  # A function that is called there stands for the routers that it makes.
        for child in _routers(engine, unit, call.argument(1)) or places(given):
            yield routing.mounted(child, parent, prefix)
    elif name == "Use":
        yield from routing.wrapped(parent, places(given))
    else:
        yield routing.mounted(made_by(unit, call), parent, prefix)
        held = engine.evaluate(unit, call.arguments[-1]) if call.arguments else ()
        fillers = [v for v in held if v.is_function and (name == "Route" or not prefix)]
        for filler in fillers if name != "With" else ():
            for first in parameters(engine, *filler.place)[:1]:
                yield routing.mounted((filler.path, f"{filler.key} {first.name}"), parent, prefix)
        yield from routing.wrapped(made_by(unit, call), places(given))


def _passed(engine: Engine, unit: Unit, function: Value, call: ir.Call) -> Iterator[Entry]:
    for position, argument in enumerate(call.arguments):
        for router in _routers(engine, unit, argument):
            for parameter in parameters(engine, *function.place)[position : position + 1]:
                yield routing.mounted(
                    (function.path, f"{function.key} {parameter.name}"), router, ""
                )


def _requests(engine: Engine, unit: Unit) -> Iterator[Request]:
    for name, index in unit.calls_named("NewRequest", "NewRequestWithContext", "Get", "Post"):
        call = unit.call(index)
        if unit.written_name(receiver_of(unit, call)) in ("http", "httptest"):
            position = {"NewRequest": 1, "NewRequestWithContext": 2}.get(name, 0)
            given = call.argument(position - 1) if position else ir.UNKNOWN
            method = text_of(engine, unit, given) or unit.written_name(given).removeprefix("Method")
            method = (method if position else name).upper()
            urls = spellings(engine, unit, call.argument(position))
            wanted = (request_key(method if method in METHODS else ANY_METHOD, url) for url in urls)
            yield from requests_at(unit, index, wanted, REQUEST)
