"""Spring: the routes of controllers, the requests of its test clients, and beans by their class."""

from collections.abc import Iterator

from codemem.indexer.frameworks.annotated import AnnotatedRoutes, methods_with_class
from codemem.indexer.frameworks.framework import Addition
from codemem.indexer.frameworks.marks import marks_of
from codemem.indexer.frameworks.reading import Container
from codemem.indexer.frameworks.view import File
from codemem.indexer.inference.values import Location
from codemem.schema.code import REQUEST, Span
from codemem.text.routes import ANY_METHOD, VERBS, request_key

_FOR_RESULT = ("getForObject", "getForEntity", "postForObject", "postForEntity")


class Spring(AnnotatedRoutes, Container):
    prefixes = ("RequestMapping",)
    verbs = {"RequestMapping": ANY_METHOD, **{f"{verb.title()}Mapping": verb for verb in VERBS}}
    clients = ("FeignClient",)

    def handlers(self, file: File, method: Span, owner: Span) -> list[Location]:
        siblings = (each for each, its_owner in methods_with_class(file) if its_owner == owner)
        around = [each for each in siblings if any(marks_of(each, "ModelAttribute", "InitBinder"))]
        return [(file.path, each.key) for each in (method, *around)]

    def additions(self, file: File) -> Iterator[Addition]:
        yield from super().additions(file)
        for call in file.calls(*VERBS, *_FOR_RESULT, "exchange", "uri"):
            method = next((verb for verb in VERBS if call.name.startswith(verb)), ANY_METHOD)
            urls = call.argument(0).spellings
            yield from call.requests((request_key(method, url) for url in urls), REQUEST)


FRAMEWORK = Spring("getBean")
