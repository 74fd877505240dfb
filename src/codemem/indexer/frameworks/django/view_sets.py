"""The routes that a router of REST framework makes of a view set."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.django.regex_paths import without_regex
from codemem.indexer.frameworks.reading import (
    decorations,
    definitions_in,
    receiver_of,
    text_of,
)
from codemem.indexer.frameworks.routing import Declared, routers_in
from codemem.indexer.inference import ir
from codemem.indexer.inference.classes import lineage, outside_bases
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.handed import base_name
from codemem.indexer.inference.literals import texts
from codemem.indexer.inference.memo import query, query_or
from codemem.indexer.inference.values import Location
from codemem.indexer.inference.variables import members_by_name
from codemem.schema.code import Edge, Node


class _Action(NamedTuple):
    name: str
    method: str
    is_detail: bool
    path: str = ""
    route_name: str = ""


# Each with the part of a name by which a base class shows that it has the action.
_STANDARD_ACTIONS = {
    _Action("list", "GET", False): "List|ModelViewSet",
    _Action("create", "POST", False): r"Create|\.ModelViewSet",
    _Action("retrieve", "GET", True): "Retrieve|ModelViewSet",
    _Action("update", "PUT", True): r"Update|\.ModelViewSet",
    _Action("partial_update", "PATCH", True): r"Update|\.ModelViewSet",
    _Action("destroy", "DELETE", True): r"Destroy|\.ModelViewSet",
}


def view_set_routes(engine: Engine, unit: Unit, index: int) -> Iterator[Node | Edge]:
    call, line = unit.call(index), unit.code.calls[index][0][1]
    routers = routers_in(engine, unit, receiver_of(unit, call))
    for view_set in definitions_in(engine, unit, call.argument(1, "viewset")) if routers else ():
        prefix = without_regex(text_of(engine, unit, call.argument(0, "prefix")))
        base = text_of(engine, unit, call.argument(2, "basename")) or _model_name(
            engine, *view_set.place
        )
        members = members_by_name(engine, *view_set.place)
        for action in _actions(engine, view_set.place):
            path = "/".join(filter(None, (prefix, "<pk>" * action.is_detail, action.path))) + "/"
            name = f"{base}-{action.route_name or ('detail' if action.is_detail else 'list')}"
            handlers = [
                view_set.place,
                *([members[action.name][1:]] if action.name in members else []),
            ]
            yield from routing.routes(
                engine, routers, Declared(action.method, path, line, handlers, name)
            )


def _actions(engine: Engine, view_set: Location) -> Iterator[_Action]:
    members, bases = members_by_name(engine, *view_set), outside_bases(engine, *view_set)
    for action, sign in _STANDARD_ACTIONS.items():
        if action.name in members or any(re.search(sign, base_name(base)) for base in bases):
            yield action
    for ancestor in lineage(engine, *view_set):
        yield from map(_Action._make, _extra_actions(engine, *ancestor))


@query
def _extra_actions(
    engine: Engine, path: str, key: str
) -> tuple[tuple[str, str, bool, str, str], ...]:
    unit, found = engine.unit(path), []
    written = {span.key: " ".join(span.decorators).replace(" ", "") for span in unit.spans}
    for _, method, call, _ in decorations(unit, "action"):
        owner, _, name = method.rpartition(".")
        url = without_regex(text_of(engine, unit, call.argument(None, "url_path"))) or name
        url_name = text_of(engine, unit, call.argument(None, "url_name")) or name.replace("_", "-")
        for verb in texts(unit, call.argument(0, "methods")) or ["get"] if owner == key else ():
            found.append((name, verb, "detail=True" in written[method], url, url_name))
    return tuple(found)


@query_or("")
def _model_name(engine: Engine, path: str, key: str) -> str:
    """Without a `basename`, a view set is named after the model of its `queryset`."""
    unit = engine.unit(path)
    index = unit.scopes[key].names.get("queryset", ir.UNKNOWN) if key in unit.scopes else ir.UNKNOWN
    while (
        isinstance(step := unit.expressions[index], ir.Call | ir.Member) and step[-1] != "objects"
    ):
        index = step[1]
    return unit.written_name(step.owner).lower() if isinstance(step, ir.Member) else ""
