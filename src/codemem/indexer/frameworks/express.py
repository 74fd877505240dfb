"""Express: applications and routers, what `use` mounts or wraps, and their routes."""

from collections.abc import Iterator
from itertools import product

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.reading import definitions_in, held_by, places, receiver_of, text_of
from codemem.indexer.frameworks.routing import Declared, Router, routers_in
from codemem.indexer.inference import ir
from codemem.indexer.inference.engine import Engine, Entry, Unit
from codemem.indexer.inference.framework import Framework
from codemem.indexer.inference.members import member
from codemem.indexer.inference.strings import spellings, strings_kept
from codemem.indexer.inference.values import HANDLE, Values
from codemem.schema.code import Edge, Node
from codemem.text.routes import ANY_METHOD, METHODS

_VERBS = (*(method.lower() for method in METHODS), "all")


class Express(Framework):
    methods = frozenset({"express", "Router", "use", *_VERBS})

    def method_result(self, engine: Engine, unit: Unit, name: str, call: ir.Call) -> Values:
        """`use` and the verbs return their router, so that calls can be chained."""
        if name in ("express", "Router"):
            return routing.new_router(unit, call)
        held = engine.evaluate(unit, receiver_of(unit, call))
        is_adding = name == "use" or len(call.arguments) > 1
        return tuple([value for value in held if is_adding and value.kind == HANDLE])

    def rows(self, engine: Engine, unit: Unit) -> Iterator[Entry]:
        for _, index in unit.calls_named("use"):
            call = unit.call(index)
            mounts = list(_mounts(engine, unit, call))
            others = [given for given in call.arguments if not routers_in(engine, unit, given)]
            middleware = [v for given in others for v in definitions_in(engine, unit, given)]
            for parent in _routers(engine, unit, receiver_of(unit, call)):
                yield from (routing.mounted(child, parent, prefix) for prefix, child in mounts)
                for router in [child for _, child in mounts] or [parent]:
                    yield from routing.wrapped(router, places(middleware))

    def additions(self, engine: Engine, unit: Unit) -> Iterator[Node | Edge]:
        for verb, index in unit.calls_named(*_VERBS):
            call, line = unit.call(index), unit.code.calls[index][0][1]
            receiver, path = _receiver_and_path(unit, call)
            method = ANY_METHOD if verb == "all" else verb
            routers = _routers(engine, unit, receiver) if path else []
            for each in spellings(engine, unit, path) if routers else ():
                route = Declared(method, each, line, last_line=routing.last_line(unit, call, line))
                yield from routing.routes(engine, routers, route)


FRAMEWORK = Express()


def _mounts(engine: Engine, unit: Unit, call: ir.Call) -> Iterator[tuple[str, Router]]:
    """In `use(entry.path, entry.router)`, each entry of a table has its own pair."""
    path, last = unit.expressions[call.argument(0)], unit.expressions[call.argument(1)]
    if isinstance(path, ir.Member) and isinstance(last, ir.Member) and path.owner == last.owner:
        for entry in held_by(engine, unit, path.owner):
            routers = [
                value.place for value in member(engine, (entry,), last.name) if value.kind == HANDLE
            ]
            yield from product(strings_kept(engine, *entry.place, path.name), routers)
    else:
        children = [child for given in call.arguments for child in routers_in(engine, unit, given)]
        yield from product([text_of(engine, unit, call.argument(0))], children)


def _receiver_and_path(unit: Unit, call: ir.Call) -> tuple[int, int]:
    """The path comes first, or from `route(path)` further up the chain."""
    link = receiver_of(unit, call)
    while isinstance(earlier := unit.expressions[link], ir.Call):
        if unit.written_name(link) == "route":
            return receiver_of(unit, earlier), earlier.argument(0)
        link = receiver_of(unit, earlier)
    return receiver_of(unit, call), call.argument(0) if call.arguments[1:] else ir.UNKNOWN


def _routers(engine: Engine, unit: Unit, index: int) -> list[Router]:
    """A parameter that is typed as a router is one, wherever it comes from."""
    return routers_in(engine, unit, index) or [routing.EVERYWHERE] * bool(
        routing.typed_router(unit, index)
    )
