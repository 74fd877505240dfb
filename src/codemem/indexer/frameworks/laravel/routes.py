"""Laravel's routes: verbs, groups and resources, and the files that groups bring in."""

import re
from collections.abc import Iterator
from posixpath import dirname, join, normpath

from inflection import singularize

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.framework import Addition, Entry
from codemem.indexer.frameworks.laravel import middleware
from codemem.indexer.frameworks.laravel.classes import chain_of, chained_to, class_named, classes_in
from codemem.indexer.frameworks.laravel.middleware import is_chosen, middleware_in
from codemem.indexer.frameworks.laravel.views import views_named
from codemem.indexer.frameworks.reading import methods_of, named_definitions, object_of, places
from codemem.indexer.frameworks.router_calls import Group, RouterCalls, Same, Verb, verbs
from codemem.indexer.frameworks.routing import EVERYWHERE, Declared, Router
from codemem.indexer.frameworks.view import Expression, File
from codemem.indexer.inference.values import Location, Values
from codemem.schema.code import Edge
from codemem.text.routes import HOLE

# What a resource has: the action, its methods, whether it is of one record, and its last segment.
_ACTIONS = (
    ("index", "GET", False, ""),
    ("create", "GET", False, "/create"),
    ("store", "POST", False, ""),
    ("show", "GET", True, ""),
    ("edit", "GET", True, "/edit"),
    ("update", "PUT PATCH", True, ""),
    ("destroy", "DELETE", True, ""),
)
# Unless what loads such a file is seen, or it has a prefix of its own, its prefix is not known.
_MOUNTED_ELSEWHERE = re.compile(r"(?:^|/)routes/(?!web\b)")
_RESOURCES = ("resource", "apiResource", "resources", "apiResources", "singleton", "apiSingleton")
_UNCHANGING = (
    "controller namespace domain where whereNumber whereAlpha whereUuid whereIn withoutMiddleware"
    " scopeBindings scoped only except shallow parameters withTrashed can missing defaults"
)


class Laravel(RouterCalls):
    roots = ("Route",)
    verbs_return_routes = True
    calls = {
        **verbs(str.lower),
        **dict.fromkeys(("any", "redirect", "permanentRedirect", *_RESOURCES), Verb()),
        "match": Verb(path=1, methods=0),
        "view": Verb("GET"),
        "fallback": Verb("GET"),
        "prefix": Group(),
        "middleware": Group(prefix=None),
        **dict.fromkeys(("name", "as"), Group(prefix=None, namespace=0)),
        "group": Group(prefix=None, block=-1),
        **dict.fromkeys(_UNCHANGING.split(), Same()),
    }

    def definitions(self, given: Expression) -> list[Location]:
        return middleware_in(given)

    def routers(self, given: Expression) -> list[Router]:
        """A query is followed as a router is, and has some of its methods."""
        found = super().routers(given)
        return [router for router in found if router not in routing.routers_in(given)]

    def paths(self, given: Expression) -> list[str]:
        return [f"/{path}" for path in super().paths(given)]

    def method_result(self, call: Expression) -> Values:
        """Routers are not kept in variables, and these names are common."""
        return ()

    def declarations(self, file: File) -> Iterator[Entry]:
        yield from middleware.tables_declared(file)
        if "/routes/" in f"/{file.path}":
            yield ("route file", file.path.rpartition("/")[2]), file.path

    # Groups

    def joined(self, call: Expression, parent: Router) -> Iterator[Entry]:
        if call.name != "group":
            yield from super().joined(call, parent)
            return
        options = {key.text: value for key, value in call.argument(0).entries}
        prefix = f"/{options['prefix'].text or HOLE}" if "prefix" in options else ""
        name = options["as"].text if "as" in options else ""
        yield routing.mounted(call.place, parent, prefix.rstrip("/"), name)
        if "middleware" in options:
            yield from routing.wrapped(call.place, middleware_in(options["middleware"]))
        for block in call.arguments[-1:]:
            yield from self.filled(call.file, block.values, call.place)
            yield from (routing.mounted(each, call.place, "") for each in _files_in(block))

    def rows(self, file: File) -> Iterator[Entry]:
        yield from super().rows(file)
        if _MOUNTED_ELSEWHERE.search(file.path) and not file.calls("prefix"):
            yield routing.made((file.path, ""), home=routing.UNSEEN)
        for call in file.calls("require", "require_once", "loadRoutesFrom"):
            for router in _files_in(call.argument(0)):
                yield routing.mounted(router, self.around(call, call.sites[0]), "")
        for call in file.calls("withRouting"):
            is_changed = "apiPrefix" in call.keywords
            api = (call.keyword("apiPrefix").spellings or [HOLE])[0] if is_changed else "api"
            for group, prefix in (("web", ""), ("api", f"/{api}")):
                for router in _files_in(call.keyword(group)):
                    yield routing.mounted(router, EVERYWHERE, prefix)
                    yield from routing.wrapped(router, middleware.named(file.codebase, group))
        if file.path.endswith(("Http/Kernel.php", "bootstrap/app.php")):
            always = middleware.named(file.codebase, middleware.EVERY_ROUTE)
            yield from routing.wrapped(EVERYWHERE, always)

    # Routes

    def declared(self, call: Expression, verb: Verb) -> Iterator[Declared]:
        found = _of_resources(call) if call.name in _RESOURCES else self._of_verb(call, verb)
        for route in found:
            asked = (middleware.of_action(call.file.codebase, *one) for one in route.handlers)
            yield route._replace(middleware=tuple([place for each in asked for place in each]))

    def _of_verb(self, call: Expression, verb: Verb) -> Iterator[Declared]:
        if not call.arguments:
            return
        handlers = self._handlers(call, call.arguments[-1])
        last_line = 0 if handlers else call.last_line
        written = ["{path...}"] if call.name == "fallback" else []
        written = written or self.paths(call.argument(int(call.name == "match")))
        methods = call.argument(0).literals if call.name == "match" else [verb.method]
        for path in (each for whole in written for each in _spellings(call, whole)):
            for method in {*map(str.upper, methods)} - {"HEAD"}:
                yield Declared(method, path, call.line, handlers, last_line=last_line)

    def _handlers(self, call: Expression, given: Expression) -> list[Location]:
        codebase = call.file.codebase
        if call.name == "view":
            return views_named(codebase, call.argument(1).text)
        given = next((value for key, value in given.entries if key.text == "uses"), given)
        if methods := [value for value in named_definitions(given.values) if value.is_function]:
            return places(methods)
        controller, at, action = given.text.rpartition("@")
        classes = classes_in(given) or (class_named(codebase, controller) if at else [])
        classes = classes or self._controller_around(call)
        wanted = action or "__invoke"
        return [place for cls in classes for place in methods_of(codebase, object_of(cls), wanted)]

    def _controller_around(self, call: Expression) -> list[Location]:
        around = [group for group in call.file.calls("group") if _covers(group, call.line)]
        around.sort(key=lambda group: group.line)
        named = [
            link for each in (*around, call) for link in chain_of(each) if link.name == "controller"
        ]
        return classes_in(named[-1].argument(0)) if named and call.arguments[-1].is_text else []

    def additions(self, file: File) -> Iterator[Addition]:
        left_out = [
            (place, [*chain_of(call), *chained_to(call, "group")])
            for call in file.calls("withoutMiddleware")
            for place in middleware_in(call.argument(0))
        ]
        for added in super().additions(file):
            is_left_out = isinstance(added, Edge) and any(
                (added.path, added.target) == place and _covers(link, added.lines[0])
                for place, chain in left_out
                for link in chain
            )
            if not is_left_out:
                yield added


FRAMEWORK = Laravel()


def _covers(call: Expression, line: int) -> bool:
    return call.line <= line <= call.last_line


def _files_in(given: Expression) -> list[Router]:
    """Read `base_path('routes/api.php')` or `__DIR__.'/auth.php'`."""
    file, found = given.file, []
    for item in given.items:
        for spelled in (item.argument(0) if item.is_call else item).spellings:
            known = file.codebase.declared("route file", spelled.rpartition("/")[2])
            beside = normpath(join(dirname(file.path), spelled.removeprefix(f"{HOLE}/")))
            is_meant = (p for p in known if p == beside or f"/{p}".endswith(f"/{spelled}"))
            found += [(path, "") for path in is_meant]
    return found


def _spellings(call: Expression, path: str) -> list[str]:
    """Return a path with and without each optional parameter."""
    for where in chained_to(call, "where") if "{" in path else ():
        if where.argument(1).text.startswith((".*", ".+")):
            path = path.replace(f"{{{where.argument(0).text}}}", f"{{{where.argument(0).text}...}}")
    shorter = [path[: found.start()] for found in re.finditer(r"/?\{\w+\?\}", path)]
    return [each.replace("?}", "}").rstrip("/") for each in (*shorter, path)]


def _of_resources(call: Expression) -> Iterator[Declared]:
    several = call.argument(0).entries if call.name.endswith("s") else []
    is_single, is_shallow = "ingleton" in call.name, bool(chained_to(call, "shallow"))
    renaming = (later.argument(0) for later in chained_to(call, "parameters"))
    renamed = {key.text: value.text for given in renaming for key, value in given.entries}

    def record(name: str) -> str:
        return f"/{name}/{{{renamed.get(name) or singularize(name).replace('-', '_')}}}"

    for named, given in several or [(call.argument(0), call.argument(1))]:
        prefix, _, dotted = (named.text or HOLE).rpartition("/")
        *parents, last = dotted.split(".")
        controllers = classes_in(given) or class_named(call.file.codebase, given.text)
        for action, methods, is_of_one, ending in _ACTIONS:
            is_lacked = (call.name.startswith("api") and ending) or (
                is_single and action not in ("show", "edit", "update")
            )
            if is_lacked or not is_chosen(call, action):
                continue
            above = [] if is_shallow and is_of_one else parents
            own = record(last) if is_of_one and not is_single else f"/{last}"
            path = prefix + "".join(map(record, above)) + own + ending
            owners = object_of(next(iter(controllers), None))
            handlers = methods_of(call.file.codebase, owners, action)
            name = ".".join([*above, last, action])
            yield from (Declared(one, path, call.line, handlers, name) for one in methods.split())
