"""The routes that a router of REST framework makes of a view set."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.django.regex_paths import without_regex
from codemem.indexer.frameworks.framework import Addition
from codemem.indexer.frameworks.reading import definitions_in, places
from codemem.indexer.frameworks.routing import Declared, routers_in
from codemem.indexer.frameworks.view import Codebase, Expression, File, about_file
from codemem.indexer.inference.values import Location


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


def view_set_routes(call: Expression) -> Iterator[Addition]:
    codebase, routers = call.file.codebase, routers_in(call.receiver)
    for view_set in places(definitions_in(call.argument(1, "viewset"))) if routers else ():
        prefix = without_regex(call.argument(0, "prefix").text)
        base = call.argument(2, "basename").text or "".join(_models_named(codebase, *view_set))
        members = codebase.members_of(view_set)
        for action in _actions(codebase, view_set):
            pk, usual_name = ("<pk>", "detail") if action.is_detail else ("", "list")
            path = "/".join(filter(None, (prefix, pk, action.path))) + "/"
            name = f"{base}-{action.route_name or usual_name}"
            own = [members[action.name].place] if action.name in members else []
            route = Declared(action.method, path, call.line, [view_set, *own], name)
            yield from routing.routes(call.file, routers, route)


def _actions(codebase: Codebase, view_set: Location) -> Iterator[_Action]:
    members, bases = codebase.members_of(view_set), codebase.outside_bases(view_set)
    for action, sign in _STANDARD_ACTIONS.items():
        if action.name in members or any(re.search(sign, base) for base in bases):
            yield action
    for ancestor in codebase.lineage(view_set):
        yield from map(_Action._make, _extra_actions(codebase, *ancestor))


@about_file
def _extra_actions(file: File, key: str) -> tuple[tuple[str, str, bool, str, str], ...]:
    found = []
    written = {span.key: " ".join(span.decorators).replace(" ", "") for span in file.spans}
    for method, mark, _ in file.decorations("action"):
        owner, _, name = method.rpartition(".")
        if owner == key:
            url = without_regex(mark.keyword("url_path").text) or name
            url_name = mark.keyword("url_name").text or name.replace("_", "-")
            for verb in mark.argument(0, "methods").literals or ["get"]:
                found.append((name, verb, "detail=True" in written[method], url, url_name))
    return tuple(found)


@about_file
def _models_named(file: File, key: str) -> tuple[str, ...]:
    """Without a `basename`, a view set is named after the model of its `queryset`."""
    step = file.variable("queryset", key)
    while step and step.name != "objects":
        step = step.receiver
    return (step.receiver.name.lower(),) if step else ()
