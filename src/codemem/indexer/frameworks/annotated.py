"""Routes that annotations declare: a prefix on a class, and a verb and a path on each method.

A framework is a subclass that names its marks. What no name can say goes in one of the hooks.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any, ClassVar, NamedTuple

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.framework import Addition, Framework
from codemem.indexer.frameworks.marks import Mark, marks_of, strings_in
from codemem.indexer.frameworks.routing import Declared
from codemem.indexer.frameworks.view import Codebase, File, about_file
from codemem.indexer.inference.values import Location
from codemem.indexer.plugins import imported
from codemem.schema.code import ABSTRACT, CLASS, FUNCTION, REQUEST, Request, Span, symbol_of
from codemem.text.routes import ANY_METHOD, HOLE, METHODS, request_key

_Signature = tuple[str, int]


class Endpoint(NamedTuple):
    owner: Span
    prefix: str
    method: Span  # It may be a base's, in another file.
    verb: str
    path: str


class AnnotatedRoutes(Framework):
    prefixes: ClassVar[tuple[str, ...]]  # The marks that give a class, or its heirs, a prefix.
    verbs: ClassVar[Mapping[str, str]]  # Those on methods. With ANY_METHOD, arguments may say.
    paths: ClassVar[tuple[str, ...]] = ()  # Those that give a method a path apart from its verb.
    keywords: ClassVar[tuple[str, ...]] = ("value", "path")  # For a path that is not first.
    clients: ClassVar[tuple[str, ...]] = ()  # The marks of classes that send requests instead.

    # Hooks

    def actions(self, file: File) -> Iterator[tuple[Span, Span]]:
        """Yield each method that may have a route, with its class."""
        return methods_with_class(file)

    def serves_inherited(self, file: File, owner: Span) -> bool:
        return any(marks_of(owner, *self.prefixes))

    def whole_paths(self, file: File, endpoint: Endpoint) -> list[str]:
        return [slashed(endpoint.prefix, endpoint.path)]

    def middleware(self, file: File, method: Span, owner: Span) -> list[Location]:
        return []

    def handlers(self, file: File, method: Span, owner: Span) -> list[Location]:
        """An heir without a prefix of its own may be the class that really serves it."""
        codebase, own = file.codebase, _implementation(file, method, owner)
        signature = _signature(codebase, own)
        heirs = [heir for heir, *_ in codebase.learned("lineages", file.path, owner.key)]
        overrides = [
            _override(codebase, heir, signature)
            for heir in heirs
            if not codebase.is_test(heir[0]) and not self._has_prefix(codebase, heir)
        ]
        return [own, *filter(None, overrides)]

    # Reading marks

    def additions(self, file: File) -> Iterator[Addition]:
        for endpoint in self._endpoints(file):
            owner, _, method, verb, _ = endpoint
            line = method.first_line if method in file.spans else owner.line
            handlers = self.handlers(file, method, owner)
            middleware = tuple(self.middleware(file, method, owner))
            for path in self.whole_paths(file, endpoint):
                route = Declared(verb, path, line, handlers, middleware=middleware)
                yield from routing.routes(file, [], route)
        for method, owner in self.actions(file):
            for mark in marks_of(owner, *self.clients):
                bases = strings_in(file, owner.key, mark.argument(None, "path"))
                yield from self.requests(file, method, owner, *bases[:1])

    def requests(self, file: File, method: Span, owner: Span, base: str = "") -> Iterator[Request]:
        """Yield what a client's method asks for. Its host may add to the start of the path."""
        for prefix, (verb, path) in product(
            self.prefixes_of(file, owner), self.verbs_and_paths(file, method, owner)
        ):
            if wanted := request_key(verb, HOLE + slashed(base, prefix, path)):
                yield Request(method.key, wanted, REQUEST, method.first_line)

    def _endpoints(self, file: File) -> Iterator[Endpoint]:
        """A class with a prefix of its own also serves what its bases and interfaces declare."""
        codebase, module = file.codebase, type(self).__module__
        marked = {owner for _, owner in self.actions(file)}
        for owner in (span for span in file.spans if span.kind == CLASS):
            place, has_prefix = (file.path, owner.key), self.serves_inherited(file, owner)
            if any(marks_of(owner, *self.clients)) or not (has_prefix or owner in marked):
                continue
            declared: dict[_Signature, list[tuple[Span, str, str]]] = {}
            for each in reversed(codebase.lineage(place) if has_prefix else (place,)):
                own: dict[_Signature, list[tuple[Span, str, str]]] = {}
                for span, verb, path in _declared_by(codebase, *each, module):
                    signature = _signature(codebase, (each[0], Span(*span).key))
                    own.setdefault(signature, []).append((Span(*span), verb, path))
                declared |= own
            is_controller = has_prefix and not file.scopes[owner.key].flags & ABSTRACT
            if declared and (is_controller or not self._is_served_by_heirs(file, place)):
                for prefix, rows in product(self.prefixes_of(file, owner), declared.values()):
                    yield from (Endpoint(owner, prefix, *row) for row in rows)

    def _is_served_by_heirs(self, file: File, base: Location) -> bool:
        heirs = [heir for heir, *_ in file.codebase.learned("lineages", *base)]
        return any(self._has_prefix(file.codebase, heir) for heir in heirs)

    def _has_prefix(self, codebase: Codebase, cls: Location) -> bool:
        return bool(_paths_on_class(codebase, *cls, self.prefixes, ()))

    def prefixes_of(self, file: File, owner: Span) -> tuple[str, ...]:
        codebase = file.codebase
        for path, key in codebase.lineage((file.path, owner.key)):
            if found := _paths_on_class(codebase, path, key, self.prefixes, self.keywords):
                return found
        return ("",)

    def verbs_and_paths(self, file: File, method: Span, owner: Span) -> list[tuple[str, str]]:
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
def _declared_by(file: File, key: str, module: str) -> tuple[tuple[Any, str, str], ...]:
    """Return each method of a class with a verb and a path, as a framework reads them."""
    framework: AnnotatedRoutes = imported(module, "FRAMEWORK")
    return tuple(
        (tuple(method), verb, path)
        for method, owner in framework.actions(file)
        if owner.key == key
        for verb, path in framework.verbs_and_paths(file, method, owner)
    )


def _signature(codebase: Codebase, method: Location) -> _Signature:
    """Tell an override from an overload, as far as a count of parameters can."""
    return symbol_of(method[1]).rpartition(".")[2], len(codebase.parameters(method))


def _implementation(file: File, method: Span, owner: Span) -> Location:
    if method in file.spans and method.key.startswith(f"{owner.key}."):
        return file.path, method.key
    codebase, cls = file.codebase, (file.path, owner.key)
    bases = (path for path, key in codebase.lineage(cls) if method.key.startswith(f"{key}."))
    declared = next(bases), method.key
    return _override(codebase, cls, _signature(codebase, declared)) or declared


def _override(codebase: Codebase, cls: Location, signature: _Signature) -> Location | None:
    nearest = codebase.members_of(cls).get(signature[0])
    return nearest.place if nearest and _signature(codebase, nearest.place) == signature else None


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
