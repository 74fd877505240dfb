"""The routes that tests, controllers and views ask for: by a path, a helper or an action."""

import re
from collections.abc import Iterator

from codemem.indexer.frameworks.clients import Clients, Send, sends_named
from codemem.indexer.frameworks.framework import Addition
from codemem.indexer.frameworks.rails.classes import class_named, symbols
from codemem.indexer.frameworks.rails.routes import holds_routes
from codemem.indexer.frameworks.reading import methods_of, object_of
from codemem.indexer.frameworks.view import Expression, File
from codemem.schema.code import LINK, REDIRECT, REQUEST
from codemem.text.routes import VERBS, named_request

_PATH_HELPER = re.compile(r"(\w+)_(?:path|url)")
_WITH_HELPERS = ("", "url_helpers", "helpers", "main_app", "routes", "Routes")
_CONTROLLER_TEST = re.compile(r"/(?:controllers|functional)/(.+_controller)_(?:spec|test)\.rb$")


class RailsClients(Clients):
    sends = {**sends_named(), "visit": Send("GET"), "redirect_to": Send("GET", label=REDIRECT)}

    def is_client(self, call: Expression) -> bool:
        return not call.receiver and (call.file.is_test or call.name == "redirect_to")

    def additions(self, file: File) -> Iterator[Addition]:
        if not holds_routes(file.path):
            yield from super().additions(file)
            yield from self._by_helper(file)
            yield from _by_action(file)

    def _by_helper(self, file: File) -> Iterator[Addition]:
        sent = set()
        for call in filter(self.is_client, file.calls(*self.sends)):
            if name := _route_named(call.argument(0)):
                send = self.sends[call.name]
                sent.add(call.argument(0).number)
                yield from call.requests([named_request(send.method, name)], send.label)
        for callee, calls in file.callees():
            for call in calls if (name := _route_named(callee)) else ():
                yield from call.requests([] if call.number in sent else [name], LINK)


FRAMEWORK = RailsClients()


def _route_named(helper: Expression) -> str:
    found = _PATH_HELPER.fullmatch(helper.name)
    if not found or helper.receiver.name not in _WITH_HELPERS:
        return ""
    return "" if any(value.is_function for value in helper.callee.values) else found[1]


def _by_action(file: File) -> Iterator[Addition]:
    """A controller's own test names the action: `get :show`."""
    tested = _CONTROLLER_TEST.search(file.path)
    controller = object_of(class_named(file.codebase, tested[1])) if tested else ()
    for call in file.calls(*VERBS, "process") if controller else ():
        for action in () if call.receiver else symbols(call.argument(0)):
            yield from call.uses(methods_of(file.codebase, controller, action), REQUEST)
