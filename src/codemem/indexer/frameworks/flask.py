"""Flask: blueprints, views of every style, and what runs around each request.

It also knows the resources of Flask-RESTful and Flask-RESTX, and the loaders of Flask-Login.
"""

from collections.abc import Iterator
from typing import NamedTuple

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.reading import (
    decorations,
    definitions_in,
    held_by,
    places,
    receiver_of,
    text_of,
)
from codemem.indexer.frameworks.routing import EVERYWHERE, Declared, made_by, routers_in
from codemem.indexer.inference import ir
from codemem.indexer.inference.engine import Engine, Entry, Unit, declared
from codemem.indexer.inference.framework import Framework
from codemem.indexer.inference.literals import texts
from codemem.indexer.inference.members import member
from codemem.indexer.inference.strings import spellings
from codemem.indexer.inference.values import DECLARED, Location, Value, Values
from codemem.indexer.inference.variables import members_by_name
from codemem.schema.code import Edge, Node
from codemem.text.routes import HOLE, METHODS

_VERBS = tuple(method.lower() for method in METHODS)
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
    methods = frozenset({"Flask", "Blueprint", "Api", "Namespace"})

    def method_result(self, engine: Engine, unit: Unit, name: str, call: ir.Call) -> Values:
        is_argparse = name == "Namespace" and not call.arguments
        return () if is_argparse else routing.new_router(unit, call)

    def declarations(self, unit: Unit) -> Iterator[Entry]:
        for key, scope in unit.scopes.items():
            if any(unit.written_name(base) == "UserMixin" for base in scope.bases):
                yield ("user class",), (unit.path, key)

    def outside_member(self, engine: Engine, owner: Value, name: str) -> Values:
        users = declared(engine, "user class") if owner.key == "flask_login.current_user" else ()
        return member(engine, tuple([Value(DECLARED, *user) for user in users]), name)

    def rows(self, engine: Engine, unit: Unit) -> Iterator[Entry]:
        for name, index in unit.calls_named("Blueprint", "Api", "Namespace"):
            yield _made(engine, unit, name, unit.call(index))
        for _, index in unit.calls_named("register_blueprint", "add_namespace"):
            call = unit.call(index)
            prefix = text_of(
                engine, unit, call.argument(1, "url_prefix") or call.argument(None, "path")
            )
            parents = routers_in(engine, unit, receiver_of(unit, call)) or [(unit.path, "")]
            for router in routers_in(engine, unit, call.argument(0)):
                yield routing.mounted(router, parents[0], prefix, replaces=bool(prefix))
        for name, key, call, _ in decorations(unit, *_AROUND_OWN.split(), *_AROUND_ALL.split()):
            own = routers_in(engine, unit, receiver_of(unit, call)) if name in _AROUND_OWN else []
            for router in own or [EVERYWHERE] * (not engine.rules.is_test(unit.path)):
                yield from routing.wrapped(router, [(unit.path, key)])
        for _, index in unit.calls_named(*_AROUND_OWN.split()):  # As in `bp.before_request(check)`.
            given = places(
                v for v in held_by(engine, unit, unit.call(index).argument(0)) if v.is_function
            )
            for router in routers_in(engine, unit, receiver_of(unit, unit.call(index))):
                yield from routing.wrapped(router, given)

    def additions(self, engine: Engine, unit: Unit) -> Iterator[Node | Edge]:
        for name, key, call, line in decorations(unit, "route", *_VERBS):
            routers = routers_in(engine, unit, receiver_of(unit, call))
            if name == "route" or routers:
                listed = [name] if name in _VERBS else texts(unit, call.argument(None, "methods"))
                endpoint = text_of(engine, unit, call.argument(None, "endpoint"))
                view = _View([(unit.path, key)], endpoint, listed, line)
                yield from _routes(engine, routers, _paths(engine, unit, call), view)
        for index in unit.code.calls:
            yield from _added(engine, unit, index)


FRAMEWORK = Flask()


def _made(engine: Engine, unit: Unit, kind: str, call: ir.Call) -> Entry:
    given = (call.argument(None, keyword) for keyword in ("url_prefix", "prefix", "path"))
    name, prefix = (
        text_of(engine, unit, each) for each in (call.argument(0), next(filter(None, given), 0))
    )
    if kind == "Api":
        home = next(iter(routers_in(engine, unit, call.argument(0, "app"))), EVERYWHERE)
        return routing.made(made_by(unit, call), prefix, home=home)
    if kind == "Namespace":
        return routing.made(made_by(unit, call), prefix or f"/{name}")
    return routing.made(made_by(unit, call), prefix, f"{name}.")


def _added(engine: Engine, unit: Unit, index: int) -> Iterator[Node | Edge]:
    """Know `add_resource`, `add_url_rule`, and a project's own helpers that take a `view_func`."""
    call, name = unit.call(index), unit.written_name(index)
    router, endpoint = receiver_of(unit, call), call.argument(None, "endpoint")
    if name == "add_resource":
        given = call.argument(0)
        paths = [text_of(engine, unit, rule) for rule in call.arguments[1:]]
    elif name == "add_url_rule":
        given, endpoint = call.argument(2, "view_func"), call.argument(1, "endpoint")
        paths = _paths(engine, unit, call)
    elif given := call.argument(None, "view_func"):
        router = call.argument(0)
        paths = [text for one in call.given for text in texts(unit, one) if text.startswith("/")]
    else:
        return
    if not endpoint and isinstance(unit.expressions[given], ir.Call):  # `as_view("name")`
        endpoint = unit.call(given).argument(0, "name")
    view = _View(
        places(definitions_in(engine, unit, given)),
        text_of(engine, unit, endpoint).replace(HOLE, ""),
        texts(unit, call.argument(None, "methods")),
        unit.code.calls[index][0][1],
    )
    yield from _routes(engine, routers_in(engine, unit, router), paths, view)


def _paths(engine: Engine, unit: Unit, call: ir.Call) -> list[str]:
    """A rule of which nothing is known, as inside a helper, makes no route."""
    known = [path for path in spellings(engine, unit, call.argument(0, "rule")) if path != HOLE]
    return sorted(known, key=lambda path: HOLE in path)[:1]


def _routes(
    engine: Engine, routers: list[routing.Router], paths: list[str], view: _View
) -> Iterator[Node | Edge]:
    endpoint = view.endpoint or "".join(key.rpartition(".")[2] for _, key in view.places[:1])
    members = members_by_name(engine, *view.places[0]) if view.places else {}
    by_method = {verb: [*view.places, members[verb][1:]] for verb in _VERBS if verb in members}
    for path in (path for path in paths if routers or path.startswith("/")):
        for method in view.methods or by_method or ["get"]:
            handlers = by_method.get(method.lower(), view.places)
            route = Declared(method, path, view.line, handlers, endpoint)
            yield from routing.routes(engine, routers, route)
