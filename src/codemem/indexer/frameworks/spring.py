"""Spring: the routes of controllers, what runs around them, and beans by their class."""

import re
from collections.abc import Iterator

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.annotated import AnnotatedRoutes, Endpoint, methods_with_class
from codemem.indexer.frameworks.framework import Addition, Entry
from codemem.indexer.frameworks.marks import marks_of
from codemem.indexer.frameworks.reading import Container, uses
from codemem.indexer.frameworks.view import File
from codemem.indexer.inference.values import Location
from codemem.schema.code import HOOK, Span
from codemem.text.routes import ANY_METHOD, VERBS

_AROUND = ("ModelAttribute", "InitBinder", "ExceptionHandler")


class Spring(AnnotatedRoutes, Container):
    prefixes = ("RequestMapping",)
    verbs = {"RequestMapping": ANY_METHOD, **{f"{verb.title()}Mapping": verb for verb in VERBS}}
    clients = ("FeignClient",)

    def rows(self, file: File) -> Iterator[Entry]:
        if any(mark for span in file.spans for mark in marks_of(span, "SpringBootApplication")):
            yield routing.application(file)
        for method, owner in () if file.is_test else methods_with_class(file):
            advice = marks_of(owner, "ControllerAdvice", "RestControllerAdvice")
            if any(not mark.arguments for mark in advice) and any(marks_of(method, *_AROUND)):
                yield routing.for_application(file, "advice", (file.path, method.key))

    def whole_paths(self, file: File, endpoint: Endpoint) -> list[str]:
        """`*` stands for one segment, and `**` for the rest."""
        paths = super().whole_paths(file, endpoint)
        return [re.sub(r"(?<!\{)\*+", _as_parameter, path) for path in paths]

    def middleware(self, file: File, method: Span, owner: Span) -> list[Location]:
        siblings = (each for each, its_owner in methods_with_class(file) if its_owner == owner)
        own = [(file.path, each.key) for each in siblings if any(marks_of(each, *_AROUND))]
        return [*own, *routing.of_application(file, "advice")]

    def additions(self, file: File) -> Iterator[Addition]:
        yield from super().additions(file)
        for method, owner in methods_with_class(file):
            if any(marks_of(method, "PostConstruct", "PreDestroy", "Scheduled")):
                yield from uses(owner.key, [(file.path, method.key)], HOOK, method.first_line)


def _as_parameter(stars: re.Match[str]) -> str:
    return "{any}" if stars[0] == "*" else "{*rest}"


FRAMEWORK = Spring("getBean")
