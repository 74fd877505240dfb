"""The requests that Python makes: by test clients and HTTP libraries, by redirects, and by name."""

import re
from collections.abc import Iterator

from codemem.indexer.frameworks.clients import Clients, Send, sends_named, wanted_by
from codemem.indexer.frameworks.routing import routers_in
from codemem.indexer.frameworks.view import Expression, File
from codemem.schema.code import LINK, REDIRECT, REQUEST, Request
from codemem.text.routes import ANY_METHOD, request_key
from codemem.text.slots import NAMED_ROUTE

_REDIRECTING = (
    "redirect",
    "HttpResponseRedirect",
    "HttpResponsePermanentRedirect",
    "RedirectResponse",
)
_CLIENT = r"(?i)client|session|requests|httpx|api|browser|http"


class PythonClients(Clients):
    naming = frozenset({"reverse", "reverse_lazy", "resolve_url", "url_for", "url_path_for"})
    url_keywords = ("url", "path")
    sends = {
        **sends_named(),
        **dict.fromkeys(
            ("request", "generic", "stream"), Send(url=1, method_at=0, has_options=True)
        ),
        "open": Send(has_options=True),
        "websocket_connect": Send("GET"),
        "assertRedirects": Send("GET", url=1),
    }

    def is_client(self, call: Expression) -> bool:
        receiver = call.receiver
        is_likely = receiver and (call.file.is_test or re.search(_CLIENT, receiver.name))
        return (
            bool(is_likely) and "factory" not in receiver.name.lower() and not routers_in(receiver)
        )

    def has_base(self, call: Expression) -> bool:
        if call.file.imports("ninja.testing"):  # Its client is given one router.
            return True
        return not call.file.is_test and call.receiver.name not in ("requests", "httpx")

    def additions(self, file: File) -> Iterator[Request]:
        senders: dict[str, set[str]] = {}  # By the name of a route.
        understood = set()
        for call, sent in self.all_sent(file):
            yield from call.requests([wanted_by(sent)], sent.label)
            understood.add(call.number)
            for name in NAMED_ROUTE.findall(sent.url):
                senders.setdefault(name, set()).update(caller for caller, _ in call.sites)
        redirected = set()
        for call in file.calls(*_REDIRECTING):
            target = call.argument(0, "url") or call.keyword("to")
            redirected.add(target.number)
            wanted = [request_key("GET", url) if "/" in url else url for url in target.spellings]
            yield from call.requests(wanted, REDIRECT)
        for call in file.calls(*self.naming):
            label = REQUEST if file.is_test else REDIRECT if call.number in redirected else LINK
            named = call.requests(call.argument(0, "viewname").spellings, label)
            yield from _not_sent(named, senders)
        if file.is_test:
            yield from _given_to_helpers(file, understood)


FRAMEWORK = PythonClients()


def _not_sent(named: list[Request], senders: dict[str, set[str]]) -> Iterator[Request]:
    """A name stands for every method only where it is not seen to be sent with one."""
    for each in named:
        known = senders.get(each.wanted, ())
        is_kept_for_others = known and re.search(r"\.setUp\w*$", each.source)
        if each.source not in known and not is_kept_for_others:
            yield each


def _given_to_helpers(file: File, understood: set[int]) -> Iterator[Request]:
    """A path that a test gives to any other helper, or to `parametrize`, will be asked for."""
    giving, is_test = file.calls("parametrize"), file.codebase.is_test
    for helpers, calls in file.functions_called():
        giving += calls if any(is_test(helper.path) for helper in helpers) else ()
    for call in (call for call in giving if call.number not in understood):
        urls = (url for one in call.given for url in one.spellings if url.startswith("/"))
        yield from call.requests((request_key(ANY_METHOD, url) for url in urls), REQUEST)
