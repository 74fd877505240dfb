"""Flask: blueprints, views of every style, and what runs around each request.

It also knows the resources of Flask-RESTful and Flask-RESTX, and the loaders of Flask-Login.
"""

from collections.abc import Iterator

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.reading import (
    decorations,
    definitions_in,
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
from codemem.indexer.inference.values import DECLARED, Location, Value, Values
from codemem.indexer.inference.variables import members_by_name
from codemem.schema.code import Edge, Node
from codemem.schema.routes import METHODS

_VERBS = tuple(method.lower() for method in METHODS)
_AROUND_OWN = "before_request after_request teardown_request errorhandler context_processor"
_AROUND_OWN += " url_value_preprocessor url_defaults"
_AROUND_ALL = "before_app_request after_app_request teardown_app_request app_errorhandler"
_AROUND_ALL += " app_context_processor teardown_appcontext user_loader request_loader"
_AROUND_ALL += " unauthorized_handler verify_password verify_token user_lookup_loader"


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

    def additions(self, engine: Engine, unit: Unit) -> Iterator[Node | Edge]:
        for name, key, call, line in decorations(unit, "route", *_VERBS):
            if name == "route" or routers_in(engine, unit, receiver_of(unit, call)):
                yield from _routes(engine, unit, name, call, line, [(unit.path, key)])
        for name, index in unit.calls_named("add_url_rule", "add_resource"):
            call, line = unit.call(index), unit.code.calls[index][0][1]
            view = call.argument(0) if name == "add_resource" else call.argument(2, "view_func")
            yield from _routes(
                engine, unit, name, call, line, places(definitions_in(engine, unit, view))
            )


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


def _routes(
    engine: Engine, unit: Unit, name: str, call: ir.Call, line: int, views: list[Location]
) -> Iterator[Node | Edge]:
    routers = routers_in(engine, unit, receiver_of(unit, call))
    rules = call.arguments[1:] if name == "add_resource" else (call.argument(0, "rule"),)
    endpoint = text_of(
        engine, unit, call.argument(1 if name == "add_url_rule" else None, "endpoint")
    )
    endpoint = endpoint or "".join(key.rpartition(".")[2] for _, key in views[:1])
    listed = [name] if name in _VERBS else texts(unit, call.argument(None, "methods"))
    members = members_by_name(engine, *views[0]) if views else {}
    by_method = {verb: [*views, members[verb][1:]] for verb in _VERBS if verb in members}
    for path in (text_of(engine, unit, rule) for rule in rules):
        for method in (listed or by_method or ["get"]) if routers or path.startswith("/") else ():
            handlers = by_method.get(method.lower(), views)
            yield from routing.routes(
                engine, routers, Declared(method, path, line, handlers, endpoint)
            )
