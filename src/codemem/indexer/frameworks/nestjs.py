"""NestJS: the routes of controllers, and the guards, pipes and interceptors that it calls."""

from collections.abc import Iterator
from itertools import product

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.annotated import marks, methods_with_class, paths_in, slashed
from codemem.indexer.frameworks.framework import Addition, Entry, Framework
from codemem.indexer.frameworks.reading import uses
from codemem.indexer.frameworks.routing import Declared
from codemem.indexer.frameworks.view import File
from codemem.schema.code import FUNCTION, HOOK
from codemem.text.routes import ANY_METHOD

_CALLED = ("canActivate", "intercept", "transform", "catch", "use", "validate", "onModuleInit")


class NestJs(Framework):
    def declarations(self, file: File) -> Iterator[Entry]:
        for call in file.calls("setGlobalPrefix"):
            yield from ((("global prefix",), prefix) for prefix in call.argument(0).literals)

    def additions(self, file: File) -> Iterator[Addition]:
        for method, owner in methods_with_class(file):
            prefixes = [p for _, given in marks(owner, "Controller") for p in paths_in(given)]
            handlers = [(file.path, method.key), (file.path, owner.key)]
            for name, given in marks(method, "Get|Post|Put|Patch|Delete|Head|Options|All"):
                verb = ANY_METHOD if name == "All" else name
                for prefix, path in product(prefixes, paths_in(given)):
                    whole = slashed(*file.codebase.declared("global prefix")[:1], prefix, path)
                    route = Declared(verb, whole, method.first_line, handlers)
                    yield from routing.routes(file, [], route)
        injectable = {span.key for span in file.spans if any(marks(span, "Injectable|Catch"))}
        for span in file.spans:
            owner_key, _, name = span.key.rpartition(".")
            if span.kind == FUNCTION and owner_key in injectable and name in _CALLED:
                yield from uses(owner_key, [(file.path, span.key)], HOOK, span.line)


FRAMEWORK = NestJs()
