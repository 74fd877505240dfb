"""The requests that JavaScript makes: by `fetch`, axios, test agents and generated clients."""

from collections.abc import Iterator

from codemem.indexer.frameworks.reading import receiver_of, requests_at, text_of
from codemem.indexer.frameworks.routing import routers_in, typed_router
from codemem.indexer.inference import ir
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.framework import Framework
from codemem.indexer.inference.strings import spellings
from codemem.schema.code import REDIRECT, REQUEST, Request
from codemem.text.routes import METHODS, request_key

_VERBS = tuple(method.lower() for method in METHODS)
_FETCHING = ("fetch", "$fetch", "useFetch", "useSWR", "axios", "ky", "request", "__request", "ajax")


class NodeClients(Framework):
    def additions(self, engine: Engine, unit: Unit) -> Iterator[Request]:
        for name, index in unit.calls_named(*_VERBS, *_FETCHING, "redirect"):
            call = unit.call(index)
            receiver, options = receiver_of(unit, call), _options(unit, call)
            urls = spellings(engine, unit, options.get("url", call.argument(0)))
            if urls and not _is_server(engine, unit, receiver, call):
                method = name if name in _VERBS else text_of(engine, unit, options.get("method", 0))
                wanted = (request_key(method or "GET", _with_base(name, url)) for url in urls)
                yield from requests_at(
                    unit, index, wanted, REDIRECT if name == "redirect" else REQUEST
                )


FRAMEWORK = NodeClients()


def _options(unit: Unit, call: ir.Call) -> dict[str, int]:
    """Return what the object literals among the arguments hold."""
    found: dict[str, int] = {}
    for argument in map(unit.expressions.__getitem__, call.arguments):
        made = unit.expressions[argument.operand] if isinstance(argument, ir.Unary) else None
        if isinstance(made, ir.Defined) and made.key in unit.scopes:
            found |= unit.scopes[made.key].names
    return found


def _is_server(engine: Engine, unit: Unit, receiver: int, call: ir.Call) -> bool:
    has_handler = any(isinstance(unit.expressions[each], ir.Defined) for each in call.arguments)
    is_router = routers_in(engine, unit, receiver) or typed_router(unit, receiver)
    return bool(is_router) or (has_handler and unit.written_name(receiver) not in ("$", "jQuery"))


def _with_base(method: str, url: str) -> str:
    """A client that is called by its verbs may have a base URL."""
    return "{}" + url if method in _VERBS and url.startswith("/") and url != "/" else url
