"""Next.js makes routes of files: pages and handlers under `app/`, and under `pages/`."""

import re
from collections.abc import Iterator

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.framework import Addition, Framework
from codemem.indexer.frameworks.reading import named_definitions, places
from codemem.indexer.frameworks.routing import Declared
from codemem.indexer.frameworks.view import File
from codemem.indexer.generic.spelling import EXPORTS
from codemem.indexer.inference import values
from codemem.indexer.inference.values import Value
from codemem.text.routes import ANY_METHOD, METHODS

_APP = r"(?:^|/)app((?:/[^/_][^/]*+)*?)/(page|route)\.[jt]sx?$"
_PAGES = r"(?:^|(?:^|/)(?:src|apps/[^/]++|frontend|web|client)/)pages((?:/[^/_][^/]*?)+?)\.[jt]sx?$"
_NOT_IN_URL = r"/(?:\([^/]*\)|@[^/]*|index$)"


class NextJs(Framework):
    def additions(self, file: File) -> Iterator[Addition]:
        if found := re.search(_APP, file.path):
            is_page = found[2] == "page"
            exports = {"default": "GET"} if is_page else {name: name for name in METHODS}
        elif (found := re.search(_PAGES, file.path)) and not file.is_test:
            method = ANY_METHOD if found[1].startswith("/api/") else "GET"
            exports = dict.fromkeys(("default", "getServerSideProps", "getStaticProps"), method)
        else:
            return
        lines = {span.key: span.line for span in file.spans}
        module = Value(values.MODULE, file.path, EXPORTS)
        for name, method in exports.items():
            handlers = places(named_definitions(file.codebase.member((module,), name)))
            if handlers or name in lines:
                handlers = handlers or [(file.path, name)]
                _, key = handlers[0]
                line = lines.get(key, 1)
                route = Declared(method, re.sub(_NOT_IN_URL, "", found[1]), line, handlers)
                yield from routing.routes(file, [], route)


FRAMEWORK = NextJs()
