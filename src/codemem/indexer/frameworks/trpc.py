"""tRPC: each procedure is a route, known by the keys that lead to it, as its clients know it.

An object literal that is given to `router` is a router, and a procedure is mounted in it.
"""

import re
from collections.abc import Iterator

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.framework import Addition, Entry, Framework
from codemem.indexer.frameworks.reading import definitions_in, places
from codemem.indexer.frameworks.routing import Declared, Router
from codemem.indexer.frameworks.view import Expression, File
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.values import Values
from codemem.schema.code import REQUEST, Request
from codemem.text.routes import HOLE

_METHODS = {"query": "GET", "mutation": "POST", "subscription": "GET"}
_ROUTERS = ("router", "createTRPCRouter", "createRouter", "mergeRouters")
_ASKING = (
    r"query|mutate|subscribe|(?:pre)?fetch(?:Infinite)?|ensureData"
    r"|use\w*(?:Query|Mutation|Subscription)|\w*(?:[qQ]uery|mutation|subscription)Options"
)
_ENDPOINT: Router = ("", "tRPC")  # Where an adapter serves it is not followed.


class Trpc(Framework):
    methods = frozenset({*_METHODS, *_ROUTERS})

    def method_result(self, call: Expression) -> Values:
        if call.name in _ROUTERS:
            return values.union(given.values for given in call.arguments)
        return routing.new_router(call) if _is_procedure(call) else ()

    def rows(self, file: File) -> Iterator[Entry]:
        procedures = [call for call in file.calls(*_METHODS) if _is_procedure(call)]
        records = [given for call in file.calls(*_ROUTERS) for given in call.arguments]
        numbers = {call.number for call in procedures}
        for literal in file.object_literals() if procedures else ():
            if any(field.number in numbers for field in literal.fields.values()):
                records.append(literal)
        for record in records:
            yield from _mounted_in(record)

    def additions(self, file: File) -> Iterator[Addition]:
        for call in filter(_is_procedure, file.calls(*_METHODS)):
            yield from _routes(call)
        for callee, calls in file.callees():
            if isinstance(callee.form, ir.Member):
                yield from _requests(callee, calls)


FRAMEWORK = Trpc()


def _chain(link: Expression) -> list[Expression]:
    """Return each step of `a.b().c`, from the last to the first."""
    return [link, *_chain(link.receiver)] if link else []


def _is_procedure(call: Expression) -> bool:
    """A base procedure may have any name, and then a router in the same file tells it."""
    if any("procedure" in link.name.lower() for link in _chain(call.receiver)):
        return True
    return isinstance(call.argument(0).form, ir.Defined) and bool(call.file.calls(*_ROUTERS))


def _mounted_in(record: Expression) -> Iterator[Entry]:
    for parent in places(record.values) if record.fields or record.spread else ():
        yield routing.made(_ENDPOINT, f"{HOLE}/")
        yield routing.made(parent, home=_ENDPOINT)
        for other in record.spread:
            yield from (routing.mounted(child, parent, "") for child in places(other.values))
        for name, field in record.fields.items():
            yield from _mounted_in(field)
            for child in field.values:
                if child.kind == values.HANDLE:
                    yield routing.mounted(child.place, parent, name, name)
                    yield ("procedure", name), child.place
                elif child.is_object:
                    yield routing.mounted(child.place, parent, f"{name}.", f"{name}.")


def _routes(call: Expression) -> Iterator[Addition]:
    file, chain = call.file, _chain(call)
    # Equal links, such as `input(schema)`, are one expression with many sites.
    lines = (max((n for _, n in link.sites if n <= call.line), default=call.line) for link in chain)
    used = [link.argument(0) for link in chain if link.name == "use"]
    middleware = [place for given in used for place in places(definitions_in(given))]
    bases = file.codebase.constants_named(chain[-1].name)
    nearest = [base for base in bases if base[0] == file.path] or bases
    middleware += nearest if len(nearest) == 1 else []
    route = Declared(
        _METHODS[call.name],
        "",
        min(lines),
        places(definitions_in(call.argument(0))),
        routing.NAMED_BY_MOUNTS,
        last_line=call.last_line,
        middleware=tuple(middleware),
    )
    if file.codebase.learned("mounted", *call.place):
        yield from routing.routes(file, [call.place], route)


def _requests(callee: Expression, calls: Iterator[Expression]) -> Iterator[Request]:
    """A client adds a last name, as in `api.post.byId.useQuery()`. A server's caller adds none."""
    codebase = callee.file.codebase
    names = [link.name for link in _chain(callee)]
    if re.fullmatch(_ASKING, names[0]):
        del names[0]
    elif len(names) < 3 and "caller" not in names[-1].lower():
        return
    written = "." + ".".join(reversed(names))
    procedures = codebase.learned("procedure", names[0]) if len(names) > 1 else ()
    known = [way.namespace for each in procedures for way in routing.ways_to(codebase, each)]
    fitting = [name for name in known if written.endswith(f".{name}")]
    if fitting and not any(value.is_function for value in callee.values):
        for call in calls:
            yield from call.requests([max(fitting, key=len)], REQUEST)
