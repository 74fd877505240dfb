"""Routes that annotations declare: a prefix on a class, and a verb and a path on each method.

A framework is a subclass that names its marks. What no name can say goes in one of the hooks.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import product
from typing import ClassVar

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.framework import Addition, Framework
from codemem.indexer.frameworks.marks import Mark, marks_of, strings_in
from codemem.indexer.frameworks.routing import Declared
from codemem.indexer.frameworks.view import File, about_file
from codemem.indexer.inference.values import Location
from codemem.schema.code import FUNCTION, Span
from codemem.text.routes import ANY_METHOD, METHODS


class AnnotatedRoutes(Framework):
    prefixes: ClassVar[tuple[str, ...]]  # The marks that give a class, or its heirs, a prefix.
    verbs: ClassVar[Mapping[str, str]]  # Those on methods. With ANY_METHOD, arguments may say.
    paths: ClassVar[tuple[str, ...]] = ()  # Those that give a method a path apart from its verb.
    keywords: ClassVar[tuple[str, ...]] = ("value", "path")  # For a path that is not first.
    clients: ClassVar[tuple[str, ...]] = ()  # The marks of classes that declare no routes.

    # Hooks

    def whole_paths(self, file: File, method: Span, prefix: str, path: str) -> list[str]:
        return [slashed(prefix, path)]

    def middleware(self, file: File, method: Span, owner: Span) -> list[Location]:
        return []

    def handlers(self, file: File, method: Span, owner: Span) -> list[Location]:
        return [(file.path, method.key)]

    # Reading marks

    def additions(self, file: File) -> Iterator[Addition]:
        for method, owner in methods_with_class(file):
            if any(marks_of(owner, *self.clients)):
                continue
            for prefix, (verb, path) in product(
                self._prefixes(file, owner), self._verbs_and_paths(file, method, owner)
            ):
                for whole in self.whole_paths(file, method, prefix, path):
                    route = Declared(
                        verb,
                        whole,
                        method.first_line,
                        self.handlers(file, method, owner),
                        middleware=tuple(self.middleware(file, method, owner)),
                    )
                    yield from routing.routes(file, [], route)

    def _prefixes(self, file: File, owner: Span) -> tuple[str, ...]:
        codebase = file.codebase
        for path, key in codebase.lineage((file.path, owner.key)):
            if found := _paths_on_class(codebase, path, key, self.prefixes, self.keywords):
                return found
        return ("",)

    def _verbs_and_paths(self, file: File, method: Span, owner: Span) -> list[tuple[str, str]]:
        def spelled(mark: Mark) -> list[str]:
            return strings_in(file, owner.key, mark.argument(0, *self.keywords))

        apart = [path for mark in marks_of(method, *self.paths) for path in spelled(mark)]
        return [
            pair
            for mark in marks_of(method, *self.verbs)
            for pair in product(self._methods(mark), spelled(mark) or apart or [""])
        ]

    def _methods(self, mark: Mark) -> list[str]:
        verb = self.verbs[mark.name]
        given = mark.argument(None, "method", "methods") if verb == ANY_METHOD else ""
        return re.findall(rf"\b(?:{'|'.join(METHODS)})\b", given) or [verb]


@about_file
def _paths_on_class(
    file: File, key: str, names: tuple[str, ...], keywords: tuple[str, ...]
) -> tuple[str, ...]:
    marks = [mark for span in file.spans if span.key == key for mark in marks_of(span, *names)]
    given = (strings_in(file, key, mark.argument(0, *keywords)) or [""] for mark in marks)
    return tuple([path for paths in given for path in paths])


def methods_with_class(file: File) -> Iterator[tuple[Span, Span]]:
    """Yield each method that has a mark."""
    by_key = {span.key: span for span in file.spans}
    for span in file.spans:
        owner = by_key.get(span.key.rpartition(".")[0]) if span.decorators else None
        if owner and span.kind == FUNCTION:
            yield span, owner


def slashed(*parts: str) -> str:
    return "/" + "/".join(filter(None, (part.strip("/") for part in parts)))
