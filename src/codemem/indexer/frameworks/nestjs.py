"""NestJS: the routes of controllers, and the guards, pipes and interceptors that it calls."""

from collections.abc import Iterator

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.annotated import marks, methods_with_class, paths_in, slashed
from codemem.indexer.frameworks.reading import uses
from codemem.indexer.inference.engine import Engine, Entry, Unit, declared
from codemem.indexer.inference.framework import Framework
from codemem.indexer.inference.literals import texts
from codemem.schema.code import FUNCTION, HOOK, Edge, Node
from codemem.text.routes import ANY_METHOD

_CALLED = ("canActivate", "intercept", "transform", "catch", "use", "validate", "onModuleInit")


class NestJs(Framework):
    def declarations(self, unit: Unit) -> Iterator[Entry]:
        for _, index in unit.calls_named("setGlobalPrefix"):
            yield from ((("global prefix",), t) for t in texts(unit, unit.call(index).argument(0)))

    def additions(self, engine: Engine, unit: Unit) -> Iterator[Node | Edge]:
        for method, owner in methods_with_class(unit):
            prefixes = [p for _, given in marks(owner, "Controller") for p in paths_in(given)]
            handlers = [(unit.path, method.key), (unit.path, owner.key)]
            for verb, given in marks(method, "Get|Post|Put|Patch|Delete|Head|Options|All"):
                for prefix, path in (
                    (prefix, path) for prefix in prefixes for path in paths_in(given)
                ):
                    whole = slashed(*declared(engine, "global prefix")[:1], prefix, path)
                    verb = ANY_METHOD if verb == "All" else verb
                    yield from routing.routes(
                        engine, [], routing.Declared(verb, whole, method.first_line, handlers)
                    )
        injectable = {span.key for span in unit.spans if any(marks(span, "Injectable|Catch"))}
        for span in unit.spans:
            owner_key, _, name = span.key.rpartition(".")
            if span.kind == FUNCTION and owner_key in injectable and name in _CALLED:
                yield from uses(owner_key, [(unit.path, span.key)], HOOK, span.line)


FRAMEWORK = NestJs()
