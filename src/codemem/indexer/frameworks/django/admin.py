"""The pages of Django's admin site. Each registered class serves all that is under its model."""

from collections.abc import Iterator

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.reading import decorations, definitions_in, places, receiver_of
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.values import Location, Value
from codemem.schema.code import Edge, Node
from codemem.text.routes import ANY_METHOD

ADMIN_SITE = ("", "admin site")


def admin_routes(engine: Engine, unit: Unit) -> Iterator[Node | Edge]:
    for _, key, call, line in decorations(unit, "register"):
        if unit.written_name(receiver_of(unit, call)) in ("admin", ""):
            models = [v for given in call.arguments for v in definitions_in(engine, unit, given)]
            yield from _routes(engine, models, [(unit.path, key)], line)
    for _, index in unit.calls_named("register"):
        call, line = unit.call(index), unit.code.calls[index][0][1]
        if unit.written_name(receiver_of(unit, call)) == "site":
            models, admins = (definitions_in(engine, unit, call.argument(n)) for n in (0, 1))
            yield from _routes(engine, models, places(admins), line)


def _routes(
    engine: Engine, models: list[Value], admins: list[Location], line: int
) -> Iterator[Node | Edge]:
    for model in (model for model in models if model.is_class and admins):
        app = f"/{model.path}".partition("/models")[0].rpartition("/")[2]
        page = f"{app}_{model.key}".lower()
        for rest, name in (("", "changelist"), ("<path:rest>", "change")):
            path = f"{app}/{model.key.lower()}/{rest}"
            route = routing.Declared(ANY_METHOD, path, line, admins, f"admin:{page}_{name}")
            yield from routing.routes(engine, [ADMIN_SITE], route)
