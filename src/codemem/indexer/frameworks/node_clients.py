"""The requests that JavaScript makes: by `fetch`, axios, test agents and generated clients."""

import re

from codemem.indexer.frameworks.clients import Clients, Send, sends_named
from codemem.indexer.frameworks.routing import routers_in, typed_router
from codemem.indexer.frameworks.view import Expression
from codemem.indexer.inference import ir
from codemem.schema.code import REDIRECT
from codemem.text.routes import METHODS, VERBS

_FETCHING = (
    *("fetch", "$fetch", "ofetch", "useFetch", "useSWR", "axios", "ky", "got", "ajax"),
    *("request", "__request", "inject", "Request", "EventSource"),
)


class NodeClients(Clients):
    sends = {
        **sends_named(),
        **{method: Send(method) for method in METHODS},
        **dict.fromkeys(_FETCHING, Send("GET", has_options=True)),
        "del": Send("DELETE"),
        "sendBeacon": Send("POST"),
        "redirect": Send("GET", label=REDIRECT),
    }

    def send_named(self, name: str) -> Send | None:
        """A helper that is not found, such as `injectWithLogin`, counts as its first word."""
        return self.sends.get(name) or self.sends.get(re.sub("^(inject|fetch)[A-Z].*", r"\1", name))

    def is_client(self, call: Expression) -> bool:
        if call.name not in (*VERBS, "del", "redirect"):
            return True
        has_handler = any(isinstance(each.form, ir.Defined) for each in call.arguments)
        is_router = routers_in(call.receiver) or typed_router(call.receiver)
        return not is_router and (not has_handler or call.receiver.name in ("$", "jQuery"))

    def has_base(self, call: Expression) -> bool:
        return call.name.lower() in VERBS or call.name in ("del", "request", "ky", "axios")


FRAMEWORK = NodeClients()
