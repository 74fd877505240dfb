"""The routes of Go's `net/http`, chi, gorilla/mux, Gin and Echo."""

import re
from collections.abc import Iterator

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.framework import Entry
from codemem.indexer.frameworks.go_handlers import called, is_wrapper, nested_in, unwrapped
from codemem.indexer.frameworks.go_middleware import GIN, after_uses, is_late, set_up_by
from codemem.indexer.frameworks.reading import named_definitions
from codemem.indexer.frameworks.router_calls import (
    Group,
    Makes,
    Mount,
    RouterCalls,
    Row,
    Same,
    Use,
    Verb,
    methods_in,
    verbs,
)
from codemem.indexer.frameworks.routing import EVERYWHERE, UNSEEN, Declared, Router
from codemem.indexer.frameworks.view import Expression, File
from codemem.indexer.inference import ir
from codemem.text.routes import METHODS

_ECHO = "github.com/labstack/echo"
_ONLY_IN = {"Add": [_ECHO], "File": [_ECHO], "Match": [_ECHO, GIN]}  # Others mean other things.
_MAKERS = ("NewRouter", "NewMux", "NewServeMux", "gin.Default", "gin.New", "echo.New")
_FOLDERS = ("Static", "StaticFS", "Mount")  # They serve every path below their own.
# Where a variable or a field stands, by its type, when it is not known what it was given.
_BY_TYPE = {
    **dict.fromkeys(("Engine", "ServeMux", "Echo"), EVERYWHERE),
    **dict.fromkeys(("Mux", "Router", "RouterGroup", "IRouter", "Group"), UNSEEN),
}


class GoHttp(RouterCalls):
    calls = {
        **dict.fromkeys(_MAKERS, Makes()),
        **dict.fromkeys(("Any", "Handle", "HandleFunc", "Handler", "HandlerFunc"), Verb()),
        **dict.fromkeys(("Method", "MethodFunc", "Add", "Match"), Verb(methods=0, path=1)),
        **dict.fromkeys(("Static", "StaticFS", "StaticFile", "File"), Verb("GET")),
        **verbs(str.upper),
        **verbs(str.title),
        **dict.fromkeys(("Group", "PathPrefix", "Path"), Group()),
        "Route": Group(block=-1),
        "With": Group(prefix=None),
        "Mount": Mount(),
        **dict.fromkeys(("Use", "Pre"), Use()),
        **dict.fromkeys(("Subrouter", "Methods", "Name", "Host", "StrictSlash"), Same()),
    }

    # Routers

    def row(self, call: Expression) -> Row | None:
        """Gin's `Handle` starts with a method, and chi's `Group` with its block."""
        row, count = super().row(call), len(call.arguments)
        if call.name in _ONLY_IN and not any(map(call.file.imports, _ONLY_IN[call.name])):
            return None
        if row is not None and call.name == "Handle" and count > 2:
            return self.calls["Method"]
        if row is not None and call.name == "Group" and count == 1:
            return Group(block=0)
        if isinstance(row, Mount) and not self._served(call):
            return Verb()
        if isinstance(row, Use) and is_late(call):
            return Group(prefix=None)
        return row

    def receivers(self, call: Expression) -> list[Router]:
        if call.name in ("Handle", "HandleFunc") and call.receiver.name == "http":
            return [EVERYWHERE]
        found = super().receivers(call) or _known_by_type(call)
        return after_uses(call, call.receiver) or found

    def routers(self, given: Expression) -> list[Router]:
        wrapped = nested_in(given, is_wrapper) if given.is_call and is_wrapper(given) else ()
        for each in (given, *wrapped):
            if found := super().routers(each):
                return found
        form = given.form
        is_field = isinstance(form, ir.Member) and form.name.lower() in ("router", "mux", "engine")
        return [EVERYWHERE] if is_field else []

    def passed(self, call: Expression, given: Expression, parameter: Router) -> Iterator[Entry]:
        for router in after_uses(call, given) or self.routers(given):
            yield routing.mounted(parameter, router, "")
            if is_wrapper(call) and not call.file.is_test:
                yield from routing.wrapped(router, called(call))
            yield from routing.wrapped(router, set_up_by(call.file.codebase, *parameter))

    def joined(self, call: Expression, parent: Router) -> Iterator[Entry]:
        """The routes that a caller adds to a function's only router get its middleware too."""
        yield from super().joined(call, parent)
        if isinstance(self.row(call), Use) and isinstance(self.row(call.receiver), Makes):
            function, _ = call.sites[0]
            made = [
                each
                for each in call.file.calls_within(function)
                if isinstance(self.row(each), Makes)
            ]
            if len(made) == 1:
                yield from super().joined(call, (call.file.path, function))

    def rows(self, file: File) -> Iterator[Entry]:
        """A handler that is a router sees the whole path, but for what is stripped off."""
        yield from super().rows(file)
        for call in file.calls("Handle", "HandleFunc", "Handler"):
            on = call.receiver if call.name == "Handler" else call  # `PathPrefix("/a")` keeps it.
            for router, stripped in self._served(call):
                for parent in self.receivers(on):
                    yield routing.mounted(router, parent, stripped.rstrip("/"))

    def _served(self, call: Expression) -> list[tuple[Router, str]]:
        """Return the routers behind a call's handler, each with the prefix that it does not see."""
        found, stripped = [], ""
        for given in nested_in(call, lambda inner: not self.routers(inner)):
            stripped += given.path(0) if given.name == "StripPrefix" else ""
            routers = self.routers(given.receiver if given.name == "ServeHTTP" else given)
            found += [(router, stripped) for router in routers if router != EVERYWHERE]
        return found

    # Routes

    def declared(self, call: Expression, verb: Verb) -> Iterator[Declared]:
        handlers = call.arguments[1 + (verb.path == 1) :] or call.arguments
        if not handlers:
            return
        handler = handlers.pop(0 if call.file.imports(_ECHO) else -1)
        inner, wrappers = unwrapped(handler)
        wrappers += [place for given in handlers for place in self.definitions(given)]
        if call.name in ("Handler", "HandlerFunc"):  # The calls before it give the path.
            found = [Declared(verb.method, "", call.line, last_line=call.last_line)]
        else:
            found = list(super().declared(call, verb))
        for route in found:
            method, path = _method_and_path(call, route.path)
            for each in _methods_chained(call) or [method or route.method]:
                yield route._replace(
                    method=each, path=path, handlers=inner, middleware=(*wrappers,)
                )


FRAMEWORK = GoHttp()


def _method_and_path(call: Expression, pattern: str) -> tuple[str, str]:
    """`net/http` takes a method and a host before the path."""
    if call.name in _FOLDERS or (not pattern and call.receiver.name == "PathPrefix"):
        return "", f"{pattern.rstrip('/')}/*"
    method, _, path = pattern.rpartition(" ")
    if call.name.startswith("Handle") and len(call.arguments) == 2:
        path = re.sub(r"^[\w.-]+(?=/)", "", path)
    method = method.strip()
    return method if method in METHODS else "", path


def _methods_chained(call: Expression) -> list[str]:
    """gorilla/mux has `Methods` anywhere in the chain of calls that makes a route."""
    later = [each for each in call.file.calls("Methods") if any(map(call.is_same, each.chain))]
    limits = [link for link in (*later, *call.chain) if link.name == "Methods"]
    return [method for link in limits for given in link.arguments for method in methods_in(given)]


def _known_by_type(call: Expression) -> list[Router]:
    """Other libraries have an `Engine` or a `Group` too, so the call must spell out a path."""
    if not any("/" in given.text for given in call.arguments[:2]):
        return []
    held = call.receiver.values
    objects = tuple([value for value in held if value.is_object])
    if objects and not named_definitions(call.callee.values):  # It may embed one.
        held = tuple([v for name in _BY_TYPE for v in call.file.codebase.member(objects, name)])
    return [_BY_TYPE[value.key] for value in held if value.key in _BY_TYPE and not value.path]
