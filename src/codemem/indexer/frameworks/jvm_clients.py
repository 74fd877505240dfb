"""The requests of MockMvc, RestTemplate, WebClient, REST Assured, JAX-RS and Ktor."""

from codemem.indexer.frameworks.clients import Clients, Send, Sent, sends_named
from codemem.indexer.frameworks.view import Expression
from codemem.indexer.inference import values
from codemem.indexer.inference.values import Value
from codemem.text.routes import VERBS


class JvmClients(Clients):
    sends = {
        **sends_named(),
        **sends_named("{}ForObject"),
        **sends_named("{}ForEntity"),
        **dict.fromkeys(("uri", "target"), Send()),
        "multipart": Send("POST"),
        "submitForm": Send("POST"),
        "exchange": Send(method_at=1),
    }

    def is_client(self, call: Expression) -> bool:
        """A map has a `get` too, and a route is declared by one that is given a handler."""
        if call.receiver:
            return not any(value.kind in values.CONTAINERS for value in call.receiver.values)
        return not any(value.is_function for given in call.given for value in given.values)

    def has_base(self, call: Expression) -> bool:
        return call.name in ("uri", "target")

    def sent(self, call: Expression, helpers: list[Value]) -> list[Sent]:
        """In `get().uri(url)` the method comes first."""
        found, method = super().sent(call, helpers), call.receiver.name
        is_given = call.name == "uri" and method in VERBS
        return [each._replace(method=method) for each in found] if is_given else found


FRAMEWORK = JvmClients()
