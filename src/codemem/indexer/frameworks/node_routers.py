"""The routers of Express, Hono, Koa and Fastify. They share most names, so they share a table."""

import re
from collections.abc import Iterator
from itertools import product
from posixpath import dirname, join, normpath

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.framework import Entry
from codemem.indexer.frameworks.reading import places
from codemem.indexer.frameworks.router_calls import (
    Group,
    Makes,
    Mount,
    RouterCalls,
    Row,
    Same,
    Use,
    Verb,
    verbs,
)
from codemem.indexer.frameworks.routing import Declared, Router
from codemem.indexer.frameworks.view import Expression, File
from codemem.indexer.generic.spelling import EXPORTS
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.values import Location, Value
from codemem.text.routes import HOLE

_APPLICATIONS = ("express", "Hono", "OpenAPIHono", "Koa", "koa", "Fastify", "fastify")
_CONSTRAINT = r"(:\w+)(?:\((?:[^()]|\([^()]*\))*\)|\{(?!/)(?:[^{}]|\{[\d,]*\})*\})"  # `:id(\d+)`
_OPTIONAL = r"\{([/.][^{}]*)\}"  # `/users{/:id}`


class NodeRouters(RouterCalls):
    calls = {
        **dict.fromkeys(_APPLICATIONS, Makes()),
        **dict.fromkeys(("Router", "KoaRouter"), Makes(prefix="prefix")),
        **verbs(str.lower),
        "del": Verb("DELETE"),
        "all": Verb(),
        "on": Verb(methods=0, path=1),
        "use": Mount(),
        "route": Mount(),
        "basePath": Group(),
        "prefix": Use(),
        "register": Group(prefix="prefix", block=0, returns_receiver=True),
        "addHook": Use(),
        **dict.fromkeys(("routes", "middleware", "withTypeProvider"), Same()),
    }
    usual_names = ("app", "fastify", "router", "server")

    def row(self, call: Expression) -> Row | None:
        row = super().row(call)
        if row is None:
            return None
        first, count = call.argument(0), len(call.arguments)
        if call.name == "route" and count == 1:
            return Verb(path="url", methods="method") if first.fields else Group(is_whole=True)
        if call.name == "on" and count < 3:  # An event.
            return None
        if call.name == "use" and first.name == "mount":
            return Use()
        if call.name == "use" and not (first.is_text or first.literals or first.looks_like_path):
            return Mount(prefix=None)
        if isinstance(row, Verb) and row.path == 0 and count > 2 and call.argument(1).is_text:
            return row._replace(path=1)  # Koa lets a name come first.
        return row

    def paths(self, given: Expression) -> list[str]:
        found = []
        for path in super().paths(given):
            plain = re.sub(_CONSTRAINT, r"\1", path).replace("(.*)", "*")
            found += [re.sub(_OPTIONAL, r"\1", plain), re.sub(_OPTIONAL, "", plain)]
        return list(dict.fromkeys(found))

    def definitions(self, given: Expression) -> list[Location]:
        """Fastify takes handlers and hooks as options."""
        parts = [given, *given.fields.values()]
        return [place for part in parts for place in RouterCalls.definitions(self, part)]

    def declared(self, call: Expression, verb: Verb) -> Iterator[Declared]:
        """Only Express keeps the slash of `/` under a prefix. In Hono, a chain shares its path."""
        keeps_slash = call.file.imports("express")
        first = call
        while len(first.arguments) == 1 and isinstance(self.row(first.receiver), Verb):
            first = first.receiver
        shared = self.paths(first.argument(0)) if first.argument(0).spellings else [""]
        for route in super().declared(call, verb):
            for path in [route.path] if route.path or first is call else shared:
                yield route._replace(path="" if path == "/" and not keeps_slash else path)

    def declarations(self, file: File) -> Iterator[Entry]:
        yield from super().declarations(file)
        for call in file.calls("register"):
            if "autoload" in call.argument(0).name.lower() and "dir" in call.options:
                steps = [text for step in call.options["dir"].arguments for text in step.literals]
                yield ("autoloaded",), (normpath(join(dirname(file.path), *steps)), call.place)

    def rows(self, file: File) -> Iterator[Entry]:
        yield from super().rows(file)
        for folder, parent in file.codebase.declared("autoloaded"):
            if file.path.startswith(f"{folder}/"):
                prefix = re.sub("/_", "/:", dirname(file.path).removeprefix(folder))
                module = Value(values.MODULE, file.path, EXPORTS)
                yield from self.filled(
                    file, file.codebase.member((module,), "default"), parent, prefix
                )

    def joined(self, call: Expression, parent: Router) -> Iterator[Entry]:
        first, last = call.argument(0), call.argument(1)
        if call.name == "prefix":
            yield routing.made(parent, first.text or HOLE)
        elif first.name == "mount" and first.is_call:
            for child in self.routers(first.argument(1)):
                yield routing.mounted(child, parent, first.argument(0).text or HOLE)
        elif isinstance(first.form, ir.Member) and first.receiver.is_same(last.receiver):
            yield from _mounted_from_table(first, last, parent)
        else:
            yield from super().joined(call, parent)


FRAMEWORK = NodeRouters()


def _mounted_from_table(path: Expression, router: Expression, parent: Router) -> Iterator[Entry]:
    """In `use(entry.path, entry.router)`, each entry of a table has its own pair."""
    codebase = path.file.codebase
    for entry in path.receiver.held:
        held = [v for v in codebase.member((entry,), router.name) if v.kind == values.HANDLE]
        for prefix, child in product(codebase.strings_of(entry.place, path.name), places(held)):
            yield routing.mounted(child, parent, prefix)
