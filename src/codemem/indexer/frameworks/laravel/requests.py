"""The routes that Laravel's tests, redirects and links ask for."""

from collections.abc import Iterator

from codemem.indexer.frameworks.clients import Clients, Send, sends_named
from codemem.indexer.frameworks.framework import Addition
from codemem.indexer.frameworks.view import Expression, File
from codemem.indexer.inference import values
from codemem.schema.code import LINK, REDIRECT, REQUEST
from codemem.text.routes import named_request


class LaravelClients(Clients):
    naming = frozenset({"route"})
    sends = {
        **sends_named(),
        **sends_named("{}Json"),
        **dict.fromkeys(("json", "call"), Send(url=1, method_at=0)),
        "redirect": Send("GET", label=REDIRECT),
        "url": Send(label=LINK),
    }

    def is_client(self, call: Expression) -> bool:
        if self.sends[call.name].label != REQUEST:
            return not call.receiver
        first = call.receiver
        while first.is_call and first.receiver:  # `$this->actingAs($user)->get(...)`
            first = first.receiver
        is_own = not first or first.is_call or any(v.kind == values.THIS for v in first.values)
        return call.file.is_test and is_own and call.receiver.name not in ("query", "config")

    def has_base(self, call: Expression) -> bool:
        """The first slash may be left out."""
        return not call.argument(self.sends[call.name].url).text.startswith("/")

    def additions(self, file: File) -> Iterator[Addition]:
        yield from super().additions(file)
        for call in file.calls("route", "to_route"):
            names = call.argument(0).literals
            if call.name == "to_route" or call.receiver.name in ("redirect", "Redirect"):
                yield from call.requests([named_request("GET", one) for one in names], REDIRECT)
            elif not call.receiver or call.receiver.name == "URL":
                yield from call.requests(names, LINK)


FRAMEWORK = LaravelClients()
