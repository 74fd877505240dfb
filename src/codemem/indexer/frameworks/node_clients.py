"""The requests that JavaScript makes: by `fetch`, axios, test agents and generated clients."""

from collections.abc import Iterator

from codemem.indexer.frameworks.framework import Framework
from codemem.indexer.frameworks.routing import routers_in, typed_router
from codemem.indexer.frameworks.view import Expression, File
from codemem.indexer.inference import ir
from codemem.schema.code import REDIRECT, REQUEST, Request
from codemem.text.routes import VERBS, request_key

_FETCHING = ("fetch", "$fetch", "useFetch", "useSWR", "axios", "ky", "request", "__request", "ajax")


class NodeClients(Framework):
    def additions(self, file: File) -> Iterator[Request]:
        for call in file.calls(*VERBS, *_FETCHING, "redirect"):
            name, options = call.name, call.options
            urls = options.get("url", call.argument(0)).spellings
            if urls and not _is_server(call):
                given = options["method"].text if "method" in options else ""
                method = name if name in VERBS else given or "GET"
                wanted = (request_key(method, _with_base(name, url)) for url in urls)
                yield from call.requests(wanted, REDIRECT if name == "redirect" else REQUEST)


FRAMEWORK = NodeClients()


def _is_server(call: Expression) -> bool:
    has_handler = any(isinstance(each.form, ir.Defined) for each in call.arguments)
    is_router = routers_in(call.receiver) or typed_router(call.receiver)
    return bool(is_router) or (has_handler and call.receiver.name not in ("$", "jQuery"))


def _with_base(method: str, url: str) -> str:
    """A client that is called by its verbs may have a base URL."""
    return "{}" + url if method in VERBS and url.startswith("/") and url != "/" else url
