"""Spring: the routes of controllers, the requests of its test clients, and beans by their class."""

import re
from collections.abc import Iterator

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.annotated import marks, methods_with_class, paths_in, slashed
from codemem.indexer.frameworks.reading import objects_of_class_given, requests_at
from codemem.indexer.inference import ir
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.framework import Framework
from codemem.indexer.inference.strings import spellings
from codemem.indexer.inference.values import Values
from codemem.schema.code import REQUEST, Edge, Node, Request
from codemem.text.routes import ANY_METHOD, METHODS, request_key

_VERBS = tuple(method.lower() for method in METHODS)
_SENDING = (
    *_VERBS,
    *(f"{v}For{r}" for v in _VERBS[:2] for r in ("Object", "Entity")),
    "exchange",
    "uri",
)


class Spring(Framework):
    methods = frozenset({"getBean"})

    def method_result(self, engine: Engine, unit: Unit, name: str, call: ir.Call) -> Values:
        return objects_of_class_given(engine, unit, call)

    def additions(self, engine: Engine, unit: Unit) -> Iterator[Node | Edge | Request]:
        yield from _routes(engine, unit)
        for name, index in unit.calls_named(*_SENDING):
            method = next((verb for verb in _VERBS if name.startswith(verb)), ANY_METHOD)
            urls = spellings(engine, unit, unit.call(index).argument(0))
            yield from requests_at(unit, index, (request_key(method, url) for url in urls), REQUEST)


FRAMEWORK = Spring()


def _routes(engine: Engine, unit: Unit) -> Iterator[Node | Edge]:
    methods = list(methods_with_class(unit))
    for method, owner in methods:
        if any(marks(owner, "FeignClient")):
            continue
        prefixes = [p for _, given in marks(owner, "RequestMapping") for p in paths_in(given)] or [
            ""
        ]
        around = [
            m for m, o in methods if o == owner and any(marks(m, "ModelAttribute|InitBinder"))
        ]
        handlers = [(unit.path, each.key) for each in (method, *around)]
        for name, given in marks(method, "(?:Get|Post|Put|Patch|Delete|Request)Mapping"):
            verbs = re.findall(rf"\b(?:{'|'.join(METHODS)})\b", f"{name[:-7].upper()} {given}")
            for path in (slashed(prefix, path) for prefix in prefixes for path in paths_in(given)):
                for verb in verbs or [ANY_METHOD]:
                    yield from routing.routes(
                        engine, [], routing.Declared(verb, path, method.first_line, handlers)
                    )
