"""Spring: the routes of controllers, the requests of its test clients, and beans by their class."""

import re
from collections.abc import Iterator
from itertools import product

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.annotated import marks, methods_with_class, paths_in, slashed
from codemem.indexer.frameworks.framework import Addition
from codemem.indexer.frameworks.reading import Container
from codemem.indexer.frameworks.routing import Declared
from codemem.indexer.frameworks.view import File
from codemem.schema.code import REQUEST
from codemem.text.routes import ANY_METHOD, METHODS, VERBS, request_key

_FOR_RESULT = ("getForObject", "getForEntity", "postForObject", "postForEntity")


class Spring(Container):
    def additions(self, file: File) -> Iterator[Addition]:
        yield from _routes(file)
        for call in file.calls(*VERBS, *_FOR_RESULT, "exchange", "uri"):
            method = next((verb for verb in VERBS if call.name.startswith(verb)), ANY_METHOD)
            urls = call.argument(0).spellings
            yield from call.requests((request_key(method, url) for url in urls), REQUEST)


FRAMEWORK = Spring("getBean")


def _routes(file: File) -> Iterator[Addition]:
    methods = list(methods_with_class(file))
    for method, owner in methods:
        if any(marks(owner, "FeignClient")):
            continue
        prefixes = [p for _, given in marks(owner, "RequestMapping") for p in paths_in(given)]
        siblings = (each for each, its_owner in methods if its_owner == owner)
        around = [each for each in siblings if any(marks(each, "ModelAttribute|InitBinder"))]
        handlers = [(file.path, each.key) for each in (method, *around)]
        for name, given in marks(method, "(?:Get|Post|Put|Patch|Delete|Request)Mapping"):
            written = f"{name.removesuffix('Mapping').upper()} {given}"
            verbs = re.findall(rf"\b(?:{'|'.join(METHODS)})\b", written) or [ANY_METHOD]
            for prefix, path, verb in product(prefixes or [""], paths_in(given), verbs):
                route = Declared(verb, slashed(prefix, path), method.first_line, handlers)
                yield from routing.routes(file, [], route)
