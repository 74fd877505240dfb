"""Ktor: routes in nested blocks, with a path or a typed resource."""

from collections.abc import Iterator

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.annotated import slashed
from codemem.indexer.frameworks.framework import Entry
from codemem.indexer.frameworks.marks import marks_of, strings_in
from codemem.indexer.frameworks.reading import places
from codemem.indexer.frameworks.router_calls import Group, RouterCalls, Use, Verb, verbs
from codemem.indexer.frameworks.routing import Declared, Router
from codemem.indexer.frameworks.view import Expression, File, about_file
from codemem.text.routes import HOLE


class Ktor(RouterCalls):
    calls = {
        **verbs(str.lower),
        **dict.fromkeys(("webSocket", "sse"), Verb("GET")),
        "handle": Verb(),
        "routing": Group(prefix=None, block=-1),
        "route": Group(block=-1),
        "resource": Group(prefix=None, block=-1),
        "install": Use(),
    }
    bare_with = ("io.ktor.server.routing", "io.ktor.routing")

    def paths(self, given: Expression) -> list[str]:
        """A last parameter may be optional, as in `/carts/{id?}`."""
        paths = super().paths(given)
        shorter = [path.rpartition("/")[0] for path in paths if path.endswith("?}")]
        return [path.replace("?}", "}").replace("{...}", "*") for path in paths] + shorter

    def declared(self, call: Expression, verb: Verb) -> Iterator[Declared]:
        has_handler = any(v.is_function for last in call.arguments[-1:] for v in last.values)
        if not has_handler or any(value.is_function for value in call.callee.values):
            return  # Builders of JSON have a `put` too, and the project may have a `delete`.
        for route in super().declared(call, verb):
            is_typed = call.types and len(call.arguments) == 1
            yield route._replace(path=_path_of_resource(call)) if is_typed else route

    def joined(self, call: Expression, parent: Router) -> Iterator[Entry]:
        if call.name == "resource" and call.types:
            yield routing.made(call.place, _path_of_resource(call))
        yield from super().joined(call, parent)


def _path_of_resource(call: Expression) -> str:
    classes = places(value for value in call.types[0].values if value.is_class)
    found = [path for cls in classes for path in _resource(call.file.codebase, *cls)]
    return found[0] if found else HOLE


@about_file
def _resource(file: File, key: str) -> tuple[str, ...]:
    """A resource is under the one that its constructor takes."""
    marks = [mark for span in file.spans if span.key == key for mark in marks_of(span, "Resource")]
    paths = [path for mark in marks for path in strings_in(file, key, mark.argument(0, "path"))]
    taken = file.codebase.parameter_types((file.path, f"{key}.constructor")) if paths else []
    parents = places(value for held in taken for value in held if value.is_object)
    above = [path for parent in parents for path in _resource(file.codebase, *parent)]
    return tuple([slashed(*above[:1], path) for path in paths])


FRAMEWORK = Ktor()
