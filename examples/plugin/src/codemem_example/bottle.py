"""The routes that Bottle's decorators declare."""

from collections.abc import Iterator

from codemem.indexer.frameworks.framework import Addition, Framework
from codemem.indexer.frameworks.routing import Declared, routes
from codemem.indexer.frameworks.view import File


class Bottle(Framework):
    def additions(self, file: File) -> Iterator[Addition]:
        for key, mark, line in file.decorations("route", "get", "post", "put", "delete"):
            if mark.comes_from("bottle."):
                path, listed = mark.argument(0, "path").text, mark.argument(1, "method").literals
                for method in (listed or ["GET"]) if mark.name == "route" else [mark.name]:
                    yield from routes(file, [], Declared(method, path, line, [(file.path, key)]))


FRAMEWORK = Bottle()
