"""The requests that Rust makes: by reqwest, by test clients, and with the builder of `http`."""

from codemem.indexer.frameworks.clients import Clients, Send, Sent, sends_named
from codemem.indexer.frameworks.view import Expression
from codemem.indexer.inference import values


class RustClients(Clients):
    sends = {**sends_named(), "request": Send(url=1, method_at=0), "uri": Send("GET")}

    def is_client(self, call: Expression) -> bool:
        """A map has `get` too."""
        return not any(value.kind in values.CONTAINERS for value in call.receiver.values)

    def sent_directly(self, call: Expression, send: Send) -> list[Sent]:
        """A builder is told its method before its URI, or after."""
        found = super().sent_directly(call, send)
        for given in call.file.calls("method") if call.name == "uri" else ():
            if any(map(given.is_same, call.chain)) or any(map(call.is_same, given.chain)):
                methods = given.argument(0).templates or [""]
                return [sent._replace(method=method) for sent in found for method in methods]
        return found


FRAMEWORK = RustClients()
