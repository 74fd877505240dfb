"""Go's `net/http`, chi and Gin: routers, groups, the functions that fill them, and requests."""

from collections.abc import Iterator

from codemem.indexer.frameworks.framework import Addition
from codemem.indexer.frameworks.router_calls import (
    Group,
    Makes,
    Mount,
    RouterCalls,
    Row,
    Use,
    Verb,
    verbs,
)
from codemem.indexer.frameworks.routing import EVERYWHERE, Declared, Router
from codemem.indexer.frameworks.view import Expression, File
from codemem.indexer.inference import ir
from codemem.schema.code import REQUEST, Request
from codemem.text.routes import ANY_METHOD, METHODS, request_key


class GoHttp(RouterCalls):
    calls = {
        **dict.fromkeys(("NewRouter", "NewServeMux", "gin.Default", "gin.New"), Makes()),
        **dict.fromkeys(("Any", "Handle", "HandleFunc"), Verb()),
        **dict.fromkeys(("Method", "MethodFunc"), Verb(methods=0, path=1)),
        **verbs(str.upper),
        **verbs(str.title),
        "Group": Group(),
        "Route": Group(block=-1),
        "With": Group(prefix=None),
        "Mount": Mount(),
        "Use": Use(),
    }

    def row(self, call: Expression) -> Row | None:
        """Gin's `Handle` starts with a method, and chi's `Group` with its block."""
        row, count = super().row(call), len(call.arguments)
        if row is not None and call.name == "Handle" and count > 2:
            return self.calls["Method"]
        if row is not None and call.name == "Group" and count == 1:
            return Group(block=0)
        return row

    def receivers(self, call: Expression) -> list[Router]:
        is_default = call.name.startswith("Handle") and call.receiver.name == "http"
        return [EVERYWHERE] if is_default else super().receivers(call)

    def routers(self, given: Expression) -> list[Router]:
        form = given.form
        is_field = isinstance(form, ir.Member) and form.name.lower() in ("router", "mux", "engine")
        return super().routers(given) or ([EVERYWHERE] if is_field else [])

    def declared(self, call: Expression, verb: Verb) -> Iterator[Declared]:
        for route in super().declared(call, verb):
            method, _, path = route.path.rpartition(" ")
            yield route._replace(method=method or route.method, path=path)

    def additions(self, file: File) -> Iterator[Addition]:
        yield from super().additions(file)
        yield from _requests(file)


FRAMEWORK = GoHttp()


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
