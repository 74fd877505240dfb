"""NestJS: the routes of controllers, and the guards, pipes and interceptors that it calls."""

from collections.abc import Iterator

from codemem.indexer.frameworks.annotated import AnnotatedRoutes, slashed
from codemem.indexer.frameworks.framework import Addition, Entry
from codemem.indexer.frameworks.marks import marks_of
from codemem.indexer.frameworks.reading import uses
from codemem.indexer.frameworks.view import File
from codemem.indexer.inference.values import Location
from codemem.schema.code import FUNCTION, HOOK, Span
from codemem.text.routes import ANY_METHOD, VERBS

_CALLED = ("canActivate", "intercept", "transform", "catch", "use", "validate", "onModuleInit")


class NestJs(AnnotatedRoutes):
    prefixes = ("Controller",)
    verbs = {"All": ANY_METHOD, **{verb.title(): verb for verb in VERBS}}

    def declarations(self, file: File) -> Iterator[Entry]:
        for call in file.calls("setGlobalPrefix"):
            yield from ((("global prefix",), prefix) for prefix in call.argument(0).literals)

    def whole_paths(self, file: File, method: Span, prefix: str, path: str) -> list[str]:
        return [slashed(*file.codebase.declared("global prefix")[:1], prefix, path)]

    def handlers(self, file: File, method: Span, owner: Span) -> list[Location]:
        return [(file.path, method.key), (file.path, owner.key)]

    def additions(self, file: File) -> Iterator[Addition]:
        yield from super().additions(file)
        injectable = {span.key for span in file.spans if any(marks_of(span, "Injectable", "Catch"))}
        for span in file.spans:
            owner_key, _, name = span.key.rpartition(".")
            if span.kind == FUNCTION and owner_key in injectable and name in _CALLED:
                yield from uses(owner_key, [(file.path, span.key)], HOOK, span.line)


FRAMEWORK = NestJs()
