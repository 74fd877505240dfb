"""Django Ninja: its APIs and routers, and their operations."""

import re
from collections.abc import Iterator

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.framework import Addition, Entry, Framework
from codemem.indexer.frameworks.reading import callables_in, models_taken
from codemem.indexer.frameworks.routing import Declared, Router, routers_in
from codemem.indexer.frameworks.view import Expression, File
from codemem.indexer.inference.values import HANDLE, Values
from codemem.text.routes import VERBS


class Ninja(Framework):
    methods = router_classes = frozenset({"NinjaAPI", "NinjaExtraAPI", "Router", "RouterPaginated"})

    def method_result(self, call: Expression) -> Values:
        return routing.new_router(call) if call.comes_from("ninja") else ()

    def rows(self, file: File) -> Iterator[Entry]:
        for call in routing.makers_in(file, *self.methods):
            if "api" in call.name.lower():
                usual = f"api-{call.keyword('version').text or '1.0.0'}"
                yield routing.made(
                    call.place, "", f"{call.keyword('urls_namespace').text or usual}:"
                )
            yield from routing.wrapped(
                call.place, callables_in(call.keyword("auth"), "authenticate")
            )
        for call in file.calls("add_router"):
            prefix = _with_converters(call.path(0, "prefix")) + "/"
            for parent in routers_in(call.receiver):
                for child in _routers(call.argument(1, "router")):
                    yield routing.mounted(child, parent, prefix)
                    yield from routing.wrapped(
                        child, callables_in(call.keyword("auth"), "authenticate")
                    )

    def additions(self, file: File) -> Iterator[Addition]:
        for key, mark, line in file.decorations(*VERBS, "api_operation"):
            routers = routers_in(mark.receiver)
            is_general = mark.name == "api_operation"
            path = _with_converters(mark.path(1 if is_general else 0, "path"))
            methods = mark.argument(0, "methods").literals if is_general else [mark.name]
            name = mark.keyword("url_name").text or key.rpartition(".")[2]
            auth = tuple(callables_in(mark.keyword("auth"), "authenticate"))
            for method in methods if routers else ():
                route = Declared(method, path, line, [(file.path, key)], name, middleware=auth)
                yield from routing.routes(file, routers, route)
                yield from models_taken(file, key)


FRAMEWORK = Ninja()


def _routers(given: Expression) -> list[Router]:
    """A router may be given by its dotted name."""
    module, _, name = given.text.rpartition(".")
    named = given.file.codebase.member(given.file.imported(module), name) if module else ()
    return routers_in(given) or [value.place for value in named if value.kind == HANDLE]


def _with_converters(path: str) -> str:
    """Spell `{int:id}` as Django does."""
    return re.sub(r"\{(\w+:\w+)\}", r"<\1>", path)
