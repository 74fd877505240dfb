"""Next.js makes routes of files: pages and handlers under `app/`, and under `pages/`."""

import re
from collections.abc import Iterator

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.reading import places
from codemem.indexer.generic.resolution.modules import module_at
from codemem.indexer.generic.spelling import EXPORTS
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.framework import Framework
from codemem.indexer.inference.ir import is_nameless
from codemem.schema.code import Edge, Node
from codemem.text.routes import ANY_METHOD, METHODS

_APP = r"(?:^|/)app((?:/[^/_][^/]*+)*?)/(page|route)\.[jt]sx?$"
_PAGES = r"(?:^|(?:^|/)(?:src|apps/[^/]++|frontend|web|client)/)pages((?:/[^/_][^/]*?)+?)\.[jt]sx?$"
_NOT_IN_URL = r"/(?:\([^/]*\)|@[^/]*|index$)"


class NextJs(Framework):
    def additions(self, engine: Engine, unit: Unit) -> Iterator[Node | Edge]:
        if found := re.search(_APP, unit.path):
            exports = (
                {name: name for name in METHODS} if found[2] == "route" else {"default": "GET"}
            )
        elif (found := re.search(_PAGES, unit.path)) and not engine.rules.is_test(unit.path):
            method = ANY_METHOD if found[1].startswith("/api/") else "GET"
            exports = dict.fromkeys(("default", "getServerSideProps", "getStaticProps"), method)
        else:
            return
        lines = {span.key: span.line for span in unit.spans}
        for name, method in exports.items():
            held = engine.rules.module_member(engine, module_at(unit.path, EXPORTS), name)
            handlers = places(
                v for v in held if (v.is_function or v.is_class) and not is_nameless(v.key)
            )
            if handlers or name in lines:
                handlers = handlers or [(unit.path, name)]
                line = lines.get(handlers[0][1], 1)
                route = routing.Declared(method, re.sub(_NOT_IN_URL, "", found[1]), line, handlers)
                yield from routing.routes(engine, [], route)


FRAMEWORK = NextJs()
