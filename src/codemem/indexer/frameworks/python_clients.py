"""The requests that Python makes: by test clients and HTTP libraries, by redirects, and by name."""

import re
from collections.abc import Iterator

from codemem.indexer.frameworks.reading import receiver_of, requests_at, text_of
from codemem.indexer.frameworks.routing import routers_in
from codemem.indexer.inference import ir
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.framework import Framework
from codemem.indexer.inference.strings import spellings
from codemem.schema.code import LINK, REDIRECT, REQUEST, Request
from codemem.text.routes import ANY_METHOD, METHODS, request_key

_VERBS = tuple(method.lower() for method in METHODS)
_NAMING = ("reverse", "reverse_lazy", "resolve_url", "url_for", "url_path_for")
_REDIRECTING = (
    "redirect",
    "HttpResponseRedirect",
    "HttpResponsePermanentRedirect",
    "RedirectResponse",
)
_CLIENT = r"(?i)client|session|requests|httpx|api|browser"


class PythonClients(Framework):
    def additions(self, engine: Engine, unit: Unit) -> Iterator[Request]:
        is_test = engine.rules.is_test(unit.path)
        yield from _sent(engine, unit, is_test=is_test)
        redirected = set()
        for _, index in unit.calls_named(*_REDIRECTING):
            target = unit.call(index).argument(0, "url") or unit.call(index).argument(None, "to")
            redirected.add(target)
            urls = spellings(engine, unit, target)
            wanted = [request_key("GET", url) if "/" in url else url for url in urls]
            yield from requests_at(unit, index, wanted, REDIRECT)
        for _, index in unit.calls_named(*_NAMING):
            label = REQUEST if is_test else REDIRECT if index in redirected else LINK
            names = spellings(engine, unit, unit.call(index).argument(0, "viewname"))
            yield from requests_at(unit, index, names, label)
        if is_test:
            yield from _given_to_helpers(engine, unit)


FRAMEWORK = PythonClients()


def _sent(engine: Engine, unit: Unit, *, is_test: bool) -> Iterator[Request]:
    for name, index in unit.calls_named(*_VERBS, "request", "generic", "open", "assertRedirects"):
        call, receiver = unit.call(index), receiver_of(unit, unit.call(index))
        written = unit.written_name(receiver)
        if (
            not receiver
            or "factory" in written.lower()
            or not (is_test or re.search(_CLIENT, written))
        ):
            continue
        is_second = name in ("request", "generic", "assertRedirects")
        url = call.argument(int(is_second), "url") or call.argument(None, "path")
        method = name if name in _VERBS else "GET" if name == "assertRedirects" else ANY_METHOD
        if name in ("request", "generic"):
            method = text_of(engine, unit, call.argument(0, "method")) or method
        urls = [] if routers_in(engine, unit, receiver) else spellings(engine, unit, url)
        yield from requests_at(unit, index, (request_key(method, url) for url in urls), REQUEST)


def _given_to_helpers(engine: Engine, unit: Unit) -> Iterator[Request]:
    """A path that a test gives to a helper, or to `parametrize`, will be asked for."""
    for callee, calls in unit.calls_by_callee.items():
        held = engine.evaluate(unit, callee)
        is_helper = any(value.is_function and engine.rules.is_test(value.path) for value in held)
        for index in calls if is_helper or unit.written_name(callee) == "parametrize" else ():
            given = (one for one in unit.call(index).given if one not in (ir.UNKNOWN, ir.FOREIGN))
            urls = (
                url for one in given for url in spellings(engine, unit, one) if url.startswith("/")
            )
            yield from requests_at(
                unit, index, (request_key(ANY_METHOD, url) for url in urls), REQUEST
            )
