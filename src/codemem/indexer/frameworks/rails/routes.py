"""Rails' routes, with the action that handles each and the filters that run around it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from codemem.indexer.frameworks.framework import Addition, Entry, Framework
from codemem.indexer.frameworks.rails.callbacks import filters_of
from codemem.indexer.frameworks.rails.classes import class_named, symbols
from codemem.indexer.frameworks.rails.mapper import Mapper, Route, Scope, engine_mounted
from codemem.indexer.frameworks.reading import methods_of, object_of, uses
from codemem.indexer.frameworks.view import File, about_file
from codemem.schema.code import ROUTE, Node
from codemem.text.routes import HOLE, route_key

_DRAWN = re.compile(r"(?:^|/)config/routes/(?P<name>.+)\.rb$")
_OPTIONAL = re.compile(r"\(([^()]*)\)")
_MOST_SPELLINGS = 16


class Routes(Framework):
    def declarations(self, file: File) -> Iterator[Entry]:
        for call in file.calls("draw") if holds_routes(file.path) else ():
            yield from ((("draws", name), file.path) for name in symbols(call.argument(0)))
        for call in file.calls("mount") if holds_routes(file.path) else ():
            yield ("draws", engine_mounted(call)), file.path

    def additions(self, file: File) -> Iterator[Addition]:
        routes = _mapped(file).routes if holds_routes(file.path) else []
        # A name stands for a path, whichever method it is asked for with.
        names: dict[str, set[str]] = defaultdict(set)
        for route in routes:
            names[route.path] |= {route.name} - {""}
        for route in routes:
            for path in _spellings(route.path):
                key, line = route_key(route.method, path), route.call.line
                yield Node(ROUTE, key, line, line, tuple(sorted(names[route.path])), False)
                yield from _handling(file, key, route)


FRAMEWORK = Routes()


def holds_routes(path: str) -> bool:
    return f"/{path}".endswith("/config/routes.rb") or bool(_DRAWN.search(path))


def _engine_of(file: File) -> str:
    """Return `Shop` for a file that says `Shop::Engine.routes.draw`."""
    owners = (call.receiver.receiver for call in file.calls("draw"))
    return next((owner.receiver.name for owner in owners if owner.name == "Engine"), "")


def _mapped(file: File) -> Mapper:
    mapper, codebase, engine = Mapper(file), file.codebase, _engine_of(file)
    drawn = _DRAWN.search(file.path)
    own_name = engine or (drawn["name"] if drawn else None)
    scopes = [
        Scope(*scope)
        for parent in codebase.declared("draws", own_name)
        for name, scope in (_drawn_by(codebase, parent) if parent != file.path else ())
        if name == own_name
    ]
    for scope in scopes or [Scope(HOLE if engine else "")]:
        mapper.run(None, scope)
    return mapper


@about_file
def _drawn_by(file: File) -> tuple[tuple[str, tuple[Any, ...]], ...]:
    return tuple(
        [(name, tuple(scope._replace(resource=None))) for name, scope in _mapped(file).drawn]
    )


def _spellings(path: str) -> list[str]:
    """Return a path with and without each optional part. Any route may have a format."""
    pending, found = [path.replace("(.:format)", "")], list[str]()
    while pending and len(found) < _MOST_SPELLINGS:
        path = pending.pop()
        if _OPTIONAL.search(path):
            pending += [_OPTIONAL.sub(kept, path, count=1) for kept in (r"\1", "")]
        elif (bare := re.sub(r":(\w+)", r"{\1}", path).rstrip("/")) not in found:
            found.append(bare)
    return found


def _handling(file: File, key: str, route: Route) -> Iterator[Addition]:
    codebase = file.codebase
    controller = class_named(codebase, f"{route.controller}_controller", _engine_of(file))
    if controller and route.action:
        line = route.call.line
        # Without a method, the action renders the view of its name.
        views = [
            (path, "") for path in codebase.declared("view", f"{route.controller}/{route.action}")
        ]
        handlers = methods_of(codebase, object_of(controller), route.action) or views
        yield from uses(key, handlers, "handler", line)
        yield from uses(key, filters_of(codebase, controller, route.action), "middleware", line)
