"""The requests that Python makes: by test clients and HTTP libraries, by redirects, and by name."""

import re
from collections.abc import Iterator

from codemem.indexer.frameworks.framework import Framework
from codemem.indexer.frameworks.routing import routers_in
from codemem.indexer.frameworks.view import File
from codemem.schema.code import LINK, REDIRECT, REQUEST, Request
from codemem.text.routes import ANY_METHOD, VERBS, request_key

_NAMING = ("reverse", "reverse_lazy", "resolve_url", "url_for", "url_path_for")
_REDIRECTING = (
    "redirect",
    "HttpResponseRedirect",
    "HttpResponsePermanentRedirect",
    "RedirectResponse",
)
_CLIENT = r"(?i)client|session|requests|httpx|api|browser"


class PythonClients(Framework):
    def additions(self, file: File) -> Iterator[Request]:
        yield from _sent(file)
        redirected = set()
        for call in file.calls(*_REDIRECTING):
            target = call.argument(0, "url") or call.keyword("to")
            redirected.add(target.number)
            wanted = [request_key("GET", url) if "/" in url else url for url in target.spellings]
            yield from call.requests(wanted, REDIRECT)
        for call in file.calls(*_NAMING):
            label = REQUEST if file.is_test else REDIRECT if call.number in redirected else LINK
            yield from call.requests(call.argument(0, "viewname").spellings, label)
        if file.is_test:
            yield from _given_to_helpers(file)


FRAMEWORK = PythonClients()


def _sent(file: File) -> Iterator[Request]:
    is_test = file.is_test
    for call in file.calls(*VERBS, "request", "generic", "open", "assertRedirects"):
        name, receiver = call.name, call.receiver
        is_client = receiver and (is_test or re.search(_CLIENT, receiver.name))
        if not is_client or "factory" in receiver.name.lower() or routers_in(receiver):
            continue
        position = 1 if name in ("request", "generic", "assertRedirects") else 0
        urls = (call.argument(position, "url") or call.keyword("path")).spellings
        method = name if name in VERBS else "GET" if name == "assertRedirects" else ANY_METHOD
        if name in ("request", "generic"):
            method = call.argument(0, "method").text or method
        yield from call.requests((request_key(method, url) for url in urls), REQUEST)


def _given_to_helpers(file: File) -> Iterator[Request]:
    """A path that a test gives to a helper, or to `parametrize`, will be asked for."""
    for callee, calls in file.callees():
        is_helper = any(v.is_function and file.codebase.is_test(v.path) for v in callee.values)
        for call in calls if is_helper or callee.name == "parametrize" else ():
            urls = (url for one in call.given for url in one.spellings if url.startswith("/"))
            yield from call.requests((request_key(ANY_METHOD, url) for url in urls), REQUEST)
