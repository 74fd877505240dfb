"""The requests that C# makes with `HttpClient`."""

from codemem.indexer.frameworks.clients import Clients, Send, sends_named
from codemem.indexer.frameworks.view import Expression


class DotnetClients(Clients):
    sends = {
        **sends_named("{Method}Async"),
        **sends_named("{Method}AsJsonAsync"),
        **sends_named("{Method}FromJsonAsync"),
        **{f"Get{body}Async": Send("GET") for body in ("String", "Stream", "ByteArray")},
        "HttpRequestMessage": Send(url=1, method_at=0),
    }
    url_keywords = ("requestUri",)

    def has_base(self, call: Expression) -> bool:
        return True


FRAMEWORK = DotnetClients()
