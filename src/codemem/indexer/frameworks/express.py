"""Express: applications and routers, what `use` mounts or wraps, and their routes."""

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
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.values import Values
from codemem.text.routes import ANY_METHOD, VERBS


class Express(Framework):
    methods = frozenset({"express", "Router", "use", "all", *VERBS})

    def method_result(self, call: Expression) -> Values:
        """`use` and the verbs return their router, so that calls can be chained."""
        if call.name in ("express", "Router"):
            return routing.new_router(call)
        is_adding = call.name == "use" or len(call.arguments) > 1
        return tuple([v for v in call.receiver.values if is_adding and v.kind == values.HANDLE])

    def rows(self, file: File) -> Iterator[Entry]:
        for call in file.calls("use"):
            mounts = list(_mounts(call))
            others = [given for given in call.arguments if not routers_in(given)]
            middleware = [value for given in others for value in definitions_in(given)]
            for parent in _routers(call.receiver):
                yield from (routing.mounted(child, parent, prefix) for prefix, child in mounts)
                for router in [child for _, child in mounts] or [parent]:
                    yield from routing.wrapped(router, places(middleware))

    def additions(self, file: File) -> Iterator[Addition]:
        for call in file.calls(*VERBS, "all"):
            receiver, path = _receiver_and_path(call)
            method = ANY_METHOD if call.name == "all" else call.name
            if path and (routers := _routers(receiver)):
                for each in path.spellings:
                    route = Declared(method, each, call.line, last_line=call.last_line)
                    yield from routing.routes(file, routers, route)


FRAMEWORK = Express()


def _mounts(call: Expression) -> Iterator[tuple[str, Router]]:
    """In `use(entry.path, entry.router)`, each entry of a table has its own pair."""
    codebase, path, last = call.file.codebase, call.argument(0).form, call.argument(1).form
    if isinstance(path, ir.Member) and isinstance(last, ir.Member) and path.owner == last.owner:
        for entry in call.argument(0).receiver.held:
            routers = [v for v in codebase.member((entry,), last.name) if v.kind == values.HANDLE]
            yield from product(codebase.strings_of(entry.place, path.name), places(routers))
    else:
        children = [child for given in call.arguments for child in routers_in(given)]
        yield from product([call.argument(0).text], children)


def _receiver_and_path(call: Expression) -> tuple[Expression, Expression | None]:
    """The path comes first, or from `route(path)` further up the chain."""
    link = call.receiver
    while link.is_call:
        if link.name == "route":
            return link.receiver, link.argument(0)
        link = link.receiver
    return call.receiver, call.argument(0) if len(call.arguments) > 1 else None


def _routers(given: Expression) -> list[Router]:
    """A parameter that is typed as a router is one, wherever it comes from."""
    return routers_in(given) or ([EVERYWHERE] if typed_router(given) else [])
