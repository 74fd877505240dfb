"""The requests that Go makes, with `net/http` and `httptest`."""

from codemem.indexer.frameworks.clients import Clients, Send
from codemem.indexer.frameworks.view import Expression


class GoClients(Clients):
    sends = {
        "NewRequest": Send(url=1, method_at=0),
        "NewRequestWithContext": Send(url=2, method_at=1),
        "Get": Send("GET"),
        "Head": Send("HEAD"),
        **dict.fromkeys(("Post", "PostForm"), Send("POST")),
    }

    def is_client(self, call: Expression) -> bool:
        """A router has `Get` and `Post` too."""
        names = [call.receiver.name, *(value.key for value in call.receiver.values)]
        return any(name in ("http", "httptest") or name.endswith("Client") for name in names)


FRAMEWORK = GoClients()
