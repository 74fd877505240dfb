"""JAX-RS: the routes of resources, and the filters that run around all of them."""

from collections.abc import Iterator
from itertools import product

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.annotated import (
    AnnotatedRoutes,
    Endpoint,
    methods_with_class,
    slashed,
)
from codemem.indexer.frameworks.framework import Entry
from codemem.indexer.frameworks.marks import marks_of, strings_in
from codemem.indexer.frameworks.reading import base_names, places
from codemem.indexer.frameworks.view import File
from codemem.indexer.inference.values import Location
from codemem.schema.code import CLASS, Span
from codemem.text.routes import HOLE, METHODS

_FILTERS = {"ContainerRequestFilter", "ContainerResponseFilter"}
_UNBOUND = ("Provider", "Priority", "PreMatching", "Singleton", "ApplicationScoped", "Component")


class JaxRs(AnnotatedRoutes):
    prefixes = paths = ("Path",)
    verbs = {method: method for method in METHODS}
    clients = ("RegisterRestClient",)

    def actions(self, file: File) -> Iterator[tuple[Span, Span]]:
        return methods_with_class(file) if is_jax_rs(file) else iter(())

    def rows(self, file: File) -> Iterator[Entry]:
        for span in file.spans if is_jax_rs(file) and not file.is_test else ():
            for mark in marks_of(span, "ApplicationPath"):
                yield routing.application(file)
                for path in strings_in(file, span.key, mark.argument(0, "value")):
                    yield routing.for_application(file, "root", path.removesuffix("*"))
            if span.kind == CLASS and (run := _filter_of_all(file, span)):
                yield routing.for_application(file, "filters", run)
        yield from self._locators(file)

    def _locators(self, file: File) -> Iterator[Entry]:
        """A method with a path and no verb returns the resource that serves what is below it."""
        for method, owner in self.actions(file):
            marks = [] if any(marks_of(method, *self.verbs)) else marks_of(method, "Path")
            paths = [p for m in marks for p in strings_in(file, owner.key, m.argument(0, "value"))]
            returned = file.codebase.returns((file.path, method.key)) if paths else ()
            for resource in places(value for value in returned if value.is_object):
                for prefix, path in product(self.prefixes_of(file, owner), paths):
                    yield ("located", *resource), slashed(prefix or HOLE, path)

    def whole_paths(self, file: File, endpoint: Endpoint) -> list[str]:
        codebase, owner = file.codebase, endpoint.owner
        prefixes = [endpoint.prefix]
        if not endpoint.prefix and not self.serves_inherited(file, owner):
            prefixes = [*codebase.learned("located", file.path, owner.key)] or [HOLE]
        roots = routing.of_application(file, "root") or [""]
        return [slashed(root, each, endpoint.path) for root, each in product(roots, prefixes)]

    def middleware(self, file: File, method: Span, owner: Span) -> list[Location]:
        return routing.of_application(file, "filters")


def is_jax_rs(file: File) -> bool:
    """Retrofit's marks have the same names."""
    return file.imports("jakarta.ws.rs") or file.imports("javax.ws.rs")


def _filter_of_all(file: File, span: Span) -> Location | None:
    """Any other mark may bind a filter to some routes only."""
    cls = file.path, span.key
    is_unbound = len(list(marks_of(span, *_UNBOUND))) == len(span.decorators)
    if not is_unbound or _FILTERS.isdisjoint(base_names(file.codebase, cls)):
        return None
    run = file.codebase.members_of(cls).get("filter")
    return run.place if run else None


FRAMEWORK = JaxRs()
