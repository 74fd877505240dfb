"""Interfaces whose marked methods send requests: Retrofit's, Refit's and Spring's."""

from collections.abc import Iterator

from codemem.indexer.frameworks.annotated import AnnotatedRoutes
from codemem.indexer.frameworks.framework import Addition
from codemem.indexer.frameworks.jax_rs import is_jax_rs
from codemem.indexer.frameworks.view import File
from codemem.text.routes import METHODS


class DeclaredClients(AnnotatedRoutes):
    prefixes = ("HttpExchange",)
    verbs = {
        name: method
        for method in METHODS
        for name in (method, method.title(), f"{method.title()}Exchange")
    }
    keywords = ("value", "url")

    def additions(self, file: File) -> Iterator[Addition]:
        for method, owner in () if is_jax_rs(file) else self.actions(file):
            yield from self.requests(file, method, owner)


FRAMEWORK = DeclaredClients()
