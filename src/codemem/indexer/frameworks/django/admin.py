"""The pages of Django's admin site. Each registered class serves all that is under its model."""

from collections.abc import Iterator

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.framework import Addition
from codemem.indexer.frameworks.reading import definitions_in, places
from codemem.indexer.frameworks.routing import Declared
from codemem.indexer.frameworks.view import File
from codemem.indexer.inference.values import Location, Value
from codemem.text.routes import ANY_METHOD

ADMIN_SITE = ("", "admin site")


def admin_routes(file: File) -> Iterator[Addition]:
    for key, mark, line in file.decorations("register"):
        if mark.receiver.name in ("admin", ""):
            models = [value for given in mark.arguments for value in definitions_in(given)]
            yield from _routes(file, models, [(file.path, key)], line)
    for call in file.calls("register"):
        if call.receiver.name == "site":
            models, admins = definitions_in(call.argument(0)), definitions_in(call.argument(1))
            yield from _routes(file, models, places(admins), call.line)


def _routes(
    file: File, models: list[Value], admins: list[Location], line: int
) -> Iterator[Addition]:
    for model in (model for model in models if model.is_class and admins):
        app = f"/{model.path}".partition("/models")[0].rpartition("/")[2]
        page = f"{app}_{model.key}".lower()
        for rest, name in (("", "changelist"), ("<path:rest>", "change")):
            path = f"{app}/{model.key.lower()}/{rest}"
            route = Declared(ANY_METHOD, path, line, admins, f"admin:{page}_{name}")
            yield from routing.routes(file, [ADMIN_SITE], route)
