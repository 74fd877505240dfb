"""The requests that code sends. A client library is a table of the calls that send one.

A project's own helper, such as `get(path)`, sends a request whose URL has a slot for `path`. That
request is not the helper's: it is filled in, and counted, where the helper is called.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any, ClassVar, NamedTuple

from codemem.indexer.frameworks.framework import Addition, Framework
from codemem.indexer.frameworks.view import Expression, File, about_file
from codemem.indexer.inference.values import Value
from codemem.indexer.plugins import imported
from codemem.schema.code import REQUEST
from codemem.text import slots
from codemem.text.routes import ANY_METHOD, HOLE, METHODS, named_request, request_key

_CLIENT = r"(?i)api|client|http|axios|^ky$|request"
_BELOW_A_WORD = rf"/(?!api/|v\d+/)[\w-]+/{slots.SLOT.pattern}"  # `/files/` and then any path.
_MOST_SENT = 12
_MOST_HELPERS = 3


class Send(NamedTuple):
    """A call that sends a request. Keywords and options are looked at before positions."""

    method: str = ANY_METHOD  # Unless the call says.
    url: int = 0
    method_at: int | None = None
    has_options: bool = False  # A keyword or an option may give the method.
    label: str = REQUEST


class Sent(NamedTuple):
    """A request whose method and URL may have slots."""

    method: str
    url: str
    usual_method: str  # If the callers give none.
    label: str
    has_base: bool
    is_sure: bool  # It is a client's, so that a bare word is a path and not some key.


def sends_named(spelling: str = "{}") -> dict[str, Send]:
    """Return a row for each method: `get` and so on, or `GetAsync` if spelled `{Method}Async`."""
    return {spelling.format(m.lower(), Method=m.title()): Send(m) for m in METHODS}


class Clients(Framework):
    sends: ClassVar[Mapping[str, Send]]  # By the name of the call.
    url_keywords: ClassVar[tuple[str, ...]] = ("url",)

    # Hooks

    def send_named(self, name: str) -> Send | None:
        return self.sends.get(name)

    def is_client(self, call: Expression) -> bool:
        """Say whether a call that has one of those names does send a request."""
        return True

    def has_base(self, call: Expression) -> bool:
        return False

    # Following helpers

    def additions(self, file: File) -> Iterator[Addition]:
        for call, sent in self.all_sent(file):
            yield from call.requests([wanted_by(sent)], sent.label)

    def all_sent(self, file: File) -> Iterator[tuple[Expression, Sent]]:
        for callee, calls in file.callees():
            helpers = _helpers(callee)
            is_listed = self.send_named(callee.name) is not None
            for call in calls if helpers or is_listed else ():
                if is_listed or any(one.is_text or one.looks_like_path for one in call.given):
                    yield from ((call, sent) for sent in self.sent(call, helpers))

    def sent(self, call: Expression, helpers: list[Value]) -> list[Sent]:
        found = [
            filled
            for helper in helpers
            for sent in _left_to_callers(call.file.codebase, *helper.place, type(self).__module__)
            for filled in _filled(Sent(*sent), call, helper)
        ]
        if not found and (send := self.send_named(call.name)) and self.is_client(call):
            return self.sent_directly(call, send)
        return found

    def sent_directly(self, call: Expression, send: Send) -> list[Sent]:
        named = (call.option(keyword) for keyword in self.url_keywords)
        first = call.argument(send.url)
        urls = next((found for found in named if not _is_guess(found)), None) or first.templates
        methods = call.argument(send.method_at).templates if send.method_at is not None else []
        if send.method_at is not None and not methods:
            methods = [call.argument(send.method_at).name]  # `HttpMethod.Post`
        if send.has_options:
            methods = call.option("method", besides=first) or methods
        is_sure = bool(re.search(_CLIENT, call.receiver.name or call.name))
        return [
            Sent(method, url, send.method, send.label, self.has_base(call), is_sure)
            for method, url in product(methods or [send.method], urls)
        ]


def wanted_by(sent: Sent) -> str | None:
    """Return the key of a request, unless too little of it is known here."""
    if _is_open(sent.url) and not re.search(_BELOW_A_WORD, sent.url):
        return None
    method = re.sub("^(?:HTTP_?)?METHOD", "", sent.method.upper())
    method = method if method in METHODS else ANY_METHOD
    url = slots.without_slots(sent.url)
    if (named := slots.NAMED_ROUTE.match(url)) and not re.match(r"[\w/]", url[named.end() :]):
        return named_request(method, named[1])
    url = slots.NAMED_ROUTE.sub(f"{HOLE}/", url).replace("}//", "}/")
    is_relative = re.match(r"(?:\{\})?[\w-]+(?:[/?]|$)", url)
    if is_relative and (sent.is_sure or "/" in url) and (sent.has_base or url.startswith(HOLE)):
        url = f"{HOLE}/{url.removeprefix(HOLE)}"
    elif sent.has_base and url.startswith("/") and url != "/":
        url = HOLE + url
    return request_key(method, url)


def _helpers(callee: Expression) -> list[Value]:
    found = [value for value in callee.values if value.is_function]
    return found if len(found) <= _MOST_HELPERS else []


def _is_guess(templates: list[str]) -> bool:
    """Any parameter might have an option of that name."""
    return all(slots.SLOT.fullmatch(one) and next(slots.slots_in(one)).field for one in templates)


def _is_open(url: str) -> bool:
    """Say whether callers give a URL its path, and not just an id in it."""
    path = url.partition("?")[0]
    found = list(slots.slots_in(path))
    if not re.search(r"\w", slots.without_slots(path)):
        return bool(found)
    last = found[-1] if found and path.endswith(str(found[-1])) else None
    return last is not None and bool(re.search(slots.PATH_WORDS, last.field or last.parameter))


def _filled(sent: Sent, call: Expression, helper: Value) -> Iterator[Sent]:
    """Where the helper knows the path, a caller matters only if it names a segment."""
    methods = call.filled(sent.method, helper) or [sent.usual_method]
    for method, url in product(methods, call.filled(sent.url, helper)):
        if _is_open(sent.url) or _count_holes(url) < _count_holes(sent.url):
            yield sent._replace(method=method, url=re.sub(r"^[^?]+(?=https?://)", "", url))


def _count_holes(url: str) -> int:
    return slots.without_slots(url.partition("?")[0]).count(HOLE)


@about_file
def _left_to_callers(file: File, function: str, module: str) -> tuple[tuple[Any, ...], ...]:
    """Return the requests of a function whose URL has a part that its callers give."""
    clients: Clients = imported(module, "FRAMEWORK")
    found = {
        sent
        for call in file.calls_within(function)
        if clients.send_named(call.name) or any(given.looks_like_path for given in call.given)
        for sent in clients.sent(call, _helpers(call.callee))
        if any(slot.function == function for slot in slots.slots_in(sent.url.partition("?")[0]))
    }
    # A helper that may put a prefix before a URL leaves it off only for an absolute one.
    urls = {sent.url for sent in found}
    bare = {url for url in urls for other in urls if other != url and other.endswith(url)}
    kept = (sent for sent in found if sent.url not in bare or not slots.SLOT.match(sent.url))
    return tuple(sorted(map(tuple, kept)))[:_MOST_SENT]
