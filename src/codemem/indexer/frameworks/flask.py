"""Flask: blueprints, views of every style, and what runs around each request.

It also knows the resources of Flask-RESTful and Flask-RESTX, and the loaders of Flask-Login.
"""

from collections.abc import Iterator
from typing import NamedTuple

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.framework import Addition, Entry, Framework
from codemem.indexer.frameworks.reading import definitions_in, places
from codemem.indexer.frameworks.routing import EVERYWHERE, Declared, Router, routers_in
from codemem.indexer.frameworks.view import Codebase, Expression, File
from codemem.indexer.inference import values
from codemem.indexer.inference.values import Location, Value, Values
from codemem.text.routes import ANY_METHOD, HOLE, VERBS

_AROUND_OWN = "before_request after_request teardown_request errorhandler context_processor"
_AROUND_OWN += " url_value_preprocessor url_defaults"
_AROUND_ALL = "before_app_request after_app_request teardown_app_request app_errorhandler"
_AROUND_ALL += " app_context_processor teardown_appcontext user_loader request_loader"
_AROUND_ALL += " unauthorized_handler verify_password verify_token user_lookup_loader"


class _View(NamedTuple):
    places: list[Location]
    endpoint: str
    methods: list[str]
    line: int


class Flask(Framework):
    methods = router_classes = frozenset({"Flask", "Blueprint", "Api", "Namespace"})

    def method_result(self, call: Expression) -> Values:
        is_argparse = call.name == "Namespace" and not call.arguments
        return () if is_argparse else routing.new_router(call)

    def declarations(self, file: File) -> Iterator[Entry]:
        for key in file.scopes:
            if "UserMixin" in file.bases(key):
                yield ("user class",), (file.path, key)

    def outside_member(self, codebase: Codebase, owner: Value, name: str) -> Values:
        if owner.key != "flask_login.current_user":
            return ()
        users = [Value(values.DECLARED, *user) for user in codebase.declared("user class")]
        return codebase.member(tuple(users), name)

    def rows(self, file: File) -> Iterator[Entry]:
        yield from map(_made, routing.makers_in(file, "Blueprint", "Api", "Namespace"))
        for call in file.calls("register_blueprint", "add_namespace"):
            prefix, name = call.path(1, "url_prefix", "path"), call.keyword("name").text
            replaces = bool(prefix or call.keyword("url_prefix").spellings)
            parents = routers_in(call.receiver) or [(file.path, "")]
            for router in routers_in(call.argument(0)):
                yield routing.mounted(
                    router, parents[0], _rooted(prefix), name and f"{name}.", replaces=replaces
                )
        for call in file.calls("DispatcherMiddleware"):
            for place, app in call.argument(1, "mounts").pairs:
                for router in routers_in(app):
                    yield routing.mounted(router, EVERYWHERE, place.text or HOLE)
        for key, mark, _ in file.decorations(*_AROUND_OWN.split(), *_AROUND_ALL.split()):
            own = routers_in(mark.receiver) if mark.name in _AROUND_OWN.split() else []
            for router in own or ([] if file.is_test else [EVERYWHERE]):
                yield from routing.wrapped(router, [(file.path, key)])
        for call in file.calls(*_AROUND_OWN.split()):  # As in `bp.before_request(check)`.
            given = places(value for value in call.argument(0).held if value.is_function)
            for router in routers_in(call.receiver):
                yield from routing.wrapped(router, given)

    def additions(self, file: File) -> Iterator[Addition]:
        for key, mark, line in file.decorations("route", *VERBS):
            routers = routers_in(mark.receiver)
            if mark.name == "route" or routers:
                methods = [mark.name] if mark.name in VERBS else _methods(mark)
                view = _View([(file.path, key)], mark.keyword("endpoint").text, methods, line)
                yield from _routes(file, routers, _paths(mark) or [HOLE], view)
        for call in (call for _, calls in file.callees() for call in calls):
            yield from _added(call)


FRAMEWORK = Flask()


def _made(call: Expression) -> Entry:
    name, prefix = call.argument(0).text, _rooted(call.path(None, "url_prefix", "prefix", "path"))
    if call.name.lower().endswith("api"):
        home = next(iter(routers_in(call.argument(0, "app"))), EVERYWHERE)
        return routing.made(call.place, prefix, home=home)
    if call.name.endswith("Namespace"):
        return routing.made(call.place, prefix or f"/{name}")
    return routing.made(call.place, prefix, f"{name}.")


def _added(call: Expression) -> Iterator[Addition]:
    """Know `add_resource`, `add_url_rule`, and a project's own helpers that take a `view_func`."""
    if call.name == "add_resource":
        router, given, endpoint = call.receiver, call.argument(0), call.keyword("endpoint")
        paths = [rule.text for rule in call.arguments[1:]]
    elif call.name == "add_url_rule":
        router, given = call.receiver, call.argument(2, "view_func")
        endpoint, paths = call.argument(1, "endpoint"), _paths(call)
    elif given := call.keyword("view_func"):
        router, endpoint = call.argument(0), call.keyword("endpoint")
        paths = [text for one in call.given for text in one.literals if text.startswith("/")]
    else:
        return
    name = (endpoint or given.argument(0, "name")).text.replace(HOLE, "")  # `as_view("name")`
    view = _View(places(definitions_in(given)), name, _methods(call), call.line)
    yield from _routes(call.file, routers_in(router), paths, view)


def _rooted(path: str) -> str:
    return path if path.startswith(("/", HOLE)) or not path else f"/{path}"


def _methods(call: Expression) -> list[str]:
    given = call.keyword("methods")
    return given.spellings or ([ANY_METHOD] if "methods" in call.keywords else [])


def _paths(call: Expression) -> list[str]:
    """A rule of which nothing is known, as inside a helper, makes no route."""
    known = [path for path in call.argument(0, "rule").spellings if path != HOLE]
    return sorted(known, key=lambda path: HOLE in path)[:1]


def _routes(file: File, routers: list[Router], paths: list[str], view: _View) -> Iterator[Addition]:
    endpoint = view.endpoint or next((key.rpartition(".")[2] for _, key in view.places), "")
    members = file.codebase.members_of(view.places[0]) if view.places else {}
    listed = file.codebase.strings_of(view.places[0], "methods") if members else ()
    by_method = {verb: [*view.places, members[verb].place] for verb in VERBS if verb in members}
    for path in (path for path in paths if routers or path.startswith("/")):
        for method in view.methods or listed or by_method or ["get"]:
            handlers = by_method.get(method.lower(), view.places)
            route = Declared(method, _rooted(path), view.line, handlers, endpoint)
            yield from routing.routes(file, routers, route)
