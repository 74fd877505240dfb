"""Routes that are declared by calls on a router. A framework is a table of what each call does.

    class Gin(RouterCalls):
        calls = {"gin.Default": Makes(), "Group": Group(), "Use": Use(), **verbs(str.upper)}

Its `KnownFramework.calls` must match the names of all but `Same` rows, and its `types` the types
of parameters that are routers. What no row can say goes in one of the methods marked as hooks.
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import product
from typing import ClassVar, NamedTuple

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.framework import Addition, Entry, Framework
from codemem.indexer.frameworks.reading import definitions_in, places
from codemem.indexer.frameworks.routing import Declared, Router, routers_in
from codemem.indexer.frameworks.view import Expression, File
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.values import Location, Value, Values
from codemem.text.routes import ANY_METHOD, HOLE, METHODS

At = int | str | None  # An argument's position, or its name as a keyword or in an object literal.


class Makes(NamedTuple):
    """Returns a new router: `Router()`."""

    prefix: At = None


class Verb(NamedTuple):
    """Declares a route, whose handlers are the other arguments: `get("/carts", list)`."""

    method: str = ANY_METHOD
    path: At = 0
    methods: At = None  # Where they are given as an argument.
    nests: bool = False  # Verbs without a path follow it: `route("/", get(list).post(add))`.


class Group(NamedTuple):
    """Returns a router under its receiver. The functions that it is given are middleware."""

    prefix: At = 0
    block: At = None  # But this one declares its routes, on its first parameter or on no receiver.
    namespace: At = None  # After a verb, the route's name.
    is_whole: bool = False  # The verbs that are called on it take no path.
    returns_receiver: bool = False  # The new router is only for its block.


class Mount(NamedTuple):
    """Puts the routers that it is given under its receiver. Other arguments are middleware."""

    prefix: At = 0


class Use(NamedTuple):
    """Gives its receiver middleware."""


class Same(NamedTuple):
    """Returns its receiver, or the router that it is given: `with_state(s)`, `routes()`."""

    router: At = None


Row = Makes | Verb | Group | Mount | Use | Same


def verbs(spelled: Callable[[str], str]) -> dict[str, Row]:
    """Return a row for each method of HTTP, named as `spelled("GET")` says."""
    return {spelled(method): Verb(method) for method in METHODS}


class RouterCalls(Framework):
    calls: ClassVar[Mapping[str, Row]]  # By name, or by `receiver.name`.
    roots: ClassVar[tuple[str, ...]] = ()  # Receivers that stand for the block around: `Route`.
    bare_with: ClassVar[tuple[str, ...]] = ()  # Imports with which no receiver does so too.
    usual_names: ClassVar[tuple[str, ...]] = ()  # An untyped parameter so named is a router.
    verbs_return_routes = False  # What is chained to a verb is for that route alone.

    def __init__(self) -> None:
        self.methods = frozenset(name.rpartition(".")[2] for name in self.calls)

    # Hooks

    def takes_bare_calls(self, file: File) -> bool:
        return any(map(file.imports, self.bare_with))

    def paths(self, given: Expression) -> list[str]:
        """Return each path or prefix that an argument spells."""
        items = given.items if given.form.op in (ir.SEQUENCE, ir.TUPLE) else [given]
        return [text for item in items for text in item.spellings or [HOLE]]

    def definitions(self, given: Expression) -> list[Location]:
        """Return the handlers or the middleware that an argument names."""
        return places(definitions_in(given))

    def declared(self, call: Expression, verb: Verb) -> Iterator[Declared]:
        """Yield the routes of one call."""
        path, methods = argument_at(call, verb.path), argument_at(call, verb.methods)
        if self._lacks_path(call, path):
            paths, path = [""], None
        else:
            paths = self.paths(path) if path is not None else []
        taken = {each.number for each in (path, methods) if each}
        handlers = [given for given in call.given if given.number not in taken]
        if verb.nests:
            for inner in handlers:
                yield from self._nested(inner, paths)
        elif handlers:
            named = [place for given in handlers for place in self.definitions(given)]
            for method, each in product(methods_in(methods) or [verb.method], paths):
                yield Declared(method, each, call.line, named, last_line=call.last_line)

    def routers(self, given: Expression) -> list[Router]:
        """Return the routers that an expression may be."""
        row = self.row(given)
        if isinstance(row, Makes):
            return [given.place]
        if isinstance(row, Same) and row.router is not None:
            inner = argument_at(given, row.router)
            return self.routers(inner) if inner else []
        if row is not None and (parents := self.receivers(given)):
            is_group = isinstance(row, Group) and not row.returns_receiver
            is_new = is_group and not self._is_route(given.receiver)
            is_route = isinstance(row, Verb) and self.verbs_return_routes
            return [given.place] if is_new or is_route else parents
        if typed := routing.typed_router(given):
            return [typed]
        return routers_in(given) or self._made_by(given)

    def passed(self, call: Expression, given: Expression, parameter: Router) -> Iterator[Entry]:
        """Yield what follows from an argument of the project's own function, if it is a router."""
        return (routing.mounted(parameter, router, "") for router in self.routers(given))

    # Reading calls

    def row(self, call: Expression) -> Row | None:
        name = call.name if call.is_call else ""
        if name not in self.methods:
            return None
        return self.calls.get(f"{call.receiver.name}.{name}", self.calls.get(name))

    def receivers(self, call: Expression) -> list[Router]:
        """Return the routers that a call is made on. A parameter may turn out to be none."""
        file, receiver = call.file, call.receiver
        is_bare = not isinstance(call.callee.form, ir.Member)
        is_root = not receiver.is_call and receiver.name in self.roots
        if is_root or (is_bare and self.takes_bare_calls(file)):
            return [self.around(call, site) for site in call.sites]
        return self.routers(receiver) or routing.possible_routers(receiver)

    def around(self, call: Expression, site: ir.Site) -> Router:
        """Return the innermost block that a call is in, or else its function or its file."""
        caller, line = site
        start = call.extent[0] if call.extent else (line, float("inf"))
        blocks = [
            (block.extent[0], block.place)
            for block in call.file.calls(*self._with_blocks)
            if block.extent and block.extent[0] < start and _ends_after(block, call, line)
        ]
        return max(blocks)[1] if blocks else (call.file.path, caller)

    @property
    def _with_blocks(self) -> list[str]:
        groups = ((name, row) for name, row in self.calls.items() if isinstance(row, Group))
        return [name.rpartition(".")[2] for name, row in groups if row.block is not None]

    def _made_by(self, call: Expression) -> list[Router]:
        """A function that makes routers stands for them, whatever type it says it returns."""
        called = places(v for v in call.callee.values if v.is_function) if call.is_call else []
        return [place for place in called if call.file.codebase.is_declared("makes", *place)]

    def _is_route(self, given: Expression) -> bool:
        while self.verbs_return_routes and (row := self.row(given)) is not None:
            if isinstance(row, Verb):
                return True
            given = given.receiver
        return False

    def _lacks_path(self, call: Expression, path: Expression | None) -> bool:
        link = call.receiver
        while isinstance(row := self.row(link), Verb | Use):
            link = link.receiver
        is_whole = isinstance(row, Group) and row.is_whole
        return is_whole or (path is not None and _is_function(path))

    def _nested(self, call: Expression, paths: list[str]) -> Iterator[Declared]:
        middleware: list[Location] = []
        while (row := self.row(call)) is not None:
            named = [place for given in call.given for place in self.definitions(given)]
            if isinstance(row, Verb):
                last_line = 0 if named else call.last_line
                for path in paths:
                    yield Declared(
                        row.method, path, call.line, named, "", last_line, (*middleware,)
                    )
            else:
                middleware += named
            call = call.receiver

    def _prefixes(self, call: Expression, at: At) -> list[str]:
        given = argument_at(call, at)
        is_last = at == len(call.arguments) - 1 and isinstance(self.row(call), Mount)
        if given is None or is_last or _is_function(given) or self.routers(given):
            return [""]
        return self.paths(given)

    # What inference asks

    def method_result(self, call: Expression) -> Values:
        if isinstance(self.row(call), Verb) and not call.given[1:] and not call.receiver.is_call:
            return ()  # It reads a setting.
        found = self.routers(call) if self._starts_at_router(call) else []
        return tuple([Value(values.HANDLE, *router) for router in found])

    def _starts_at_router(self, call: Expression) -> bool:
        row = self.row(call)
        if isinstance(row, Makes) or (isinstance(row, Same) and row.router is not None):
            return True
        return row is not None and bool(self.routers(call.receiver))

    def declarations(self, file: File) -> Iterator[Entry]:
        makers = [name for name, row in self.calls.items() if isinstance(row, Makes)]
        for call in file.calls(*(name.rpartition(".")[2] for name in makers)):
            if isinstance(self.row(call), Makes):
                yield from ((("makes", file.path, caller), True) for caller, _ in call.sites)

    def rows(self, file: File) -> Iterator[Entry]:
        for call in file.calls(*self.methods):
            row = self.row(call)
            if isinstance(row, Makes):
                prefix, (maker, _) = self._prefixes(call, row.prefix)[0], call.sites[0]
                yield routing.made(call.place, _rooted(prefix), home=(file.path, maker))
            elif isinstance(row, Group | Mount | Use):
                for parent in self.receivers(call):
                    yield from self.joined(call, parent)
        yield from self._passed(file)

    def joined(self, call: Expression, parent: Router) -> Iterator[Entry]:
        """Yield what a Group, a Mount or a Use does to the router that it is called on."""
        row = self.row(call)
        block = argument_at(call, row.block) if isinstance(row, Group) else None
        children = [child for given in call.given for child in self.routers(given)]
        others = [g for g in call.given if not self.routers(g) and not g.is_same(block)]
        middleware = [place for given in others for place in self.definitions(given)]
        prefixes = self._prefixes(call, row.prefix if isinstance(row, Group | Mount) else None)
        name = argument_at(call, row.namespace) if isinstance(row, Group) else None
        namespace = name.text if name else ""
        if isinstance(row, Group) and self._is_route(call.receiver):
            yield ("route name", *parent), namespace
        elif isinstance(row, Group):
            children = [call.place]
            yield from self.filled(call.file, block.values if block else (), call.place)
        for child, prefix in product(children, prefixes):
            yield routing.mounted(child, parent, _rooted(prefix), namespace)
            yield from routing.wrapped(child, middleware)
        for prefix in () if children else prefixes:
            yield from routing.wrapped(parent, middleware, under=_rooted(prefix))

    def filled(
        self, file: File, blocks: Values, router: Router, prefix: str = ""
    ) -> Iterator[Entry]:
        """Mount the routes that some functions declare. A module stands for its default export."""
        modules = tuple([value for value in blocks if value.kind == values.MODULE])
        blocks += file.codebase.member(modules, "default")
        for function in places(value for value in blocks if value.is_function):
            yield routing.mounted(function, router, prefix)
            for first in file.codebase.parameters(function)[:1]:
                yield routing.mounted(routing.passed_to(function, first), router, prefix)

    def _passed(self, file: File) -> Iterator[Entry]:
        """A function's routes are under the router that it is given, or the block that calls it."""
        is_bare = self.takes_bare_calls(file)
        for callee, calls in file.callees():
            functions = places(value for value in callee.values if value.is_function)
            for function, call in product(functions, calls if functions else ()):
                for site in call.sites if is_bare else ():
                    yield routing.mounted(function, self.around(call, site), "")
                names = file.codebase.parameters(function)
                given = [call.receiver, *call.arguments]
                if not file.codebase.extends_receiver(function):
                    del given[0]
                for name, argument in zip(names, given, strict=False):
                    yield from self.passed(call, argument, routing.passed_to(function, name))

    def additions(self, file: File) -> Iterator[Addition]:
        codebase = file.codebase
        for call in file.calls(*self.methods):
            verb = self.row(call)
            if isinstance(verb, Verb) and (routers := self.known_receivers(call)):
                own = routing.middleware_of(codebase, call.place)
                name = "".join(codebase.learned("route name", *call.place))
                for route in self.declared(call, verb):
                    route = route._replace(
                        path=_rooted(route.path, keeps_end=True),
                        name=route.name or name,
                        middleware=route.middleware + own,
                    )
                    yield from routing.routes(file, routers, route)

    def known_receivers(self, call: Expression) -> list[Router]:
        """Leave out what was called on an untyped parameter that no router is passed to."""
        first = call.receiver
        while self.row(first) is not None and first.receiver:
            first = first.receiver
        doubted = [] if self.routers(first) else routing.possible_routers(first)
        if any(not call.file.codebase.learned("mounted", *router) for router in doubted):
            read = first.parameter
            return [routing.UNSEEN] if read and read.name in self.usual_names else []
        return self.receivers(call)


def argument_at(call: Expression, at: At) -> Expression | None:
    """Return None if it is not given, and an Expression that is false if it is not known."""
    if isinstance(at, str):
        return call.options.get(at)
    if at is None or not -len(call.arguments) <= at < len(call.arguments):
        return None
    return call.arguments[at]


def _ends_after(block: Expression, call: Expression, line: int) -> bool:
    return block.extent[1] >= (call.extent[1] if call.extent else (line, 0))


def _is_function(given: Expression) -> bool:
    return any(value.is_function or value.kind == values.CALLABLE for value in given.values)


def methods_in(given: Expression | None) -> list[str]:
    """Read `"PUT"`, `["GET", "POST"]` or `http.MethodPut`."""
    named = (one.text or one.name.removeprefix("Method") for one in (given.items if given else ()))
    return [method for method in map(str.upper, named) if method in METHODS]


def _rooted(path: str, *, keeps_end: bool = False) -> str:
    path = path if keeps_end else path.rstrip("/")
    return f"/{path}" if path and not path.startswith(("/", HOLE)) else path
