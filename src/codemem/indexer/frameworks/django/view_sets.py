"""The routes that a router of REST framework makes of a view set."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.django.regex_paths import without_regex
from codemem.indexer.frameworks.framework import Addition, Entry
from codemem.indexer.frameworks.reading import definitions_in, places
from codemem.indexer.frameworks.routing import Declared, routers_in
from codemem.indexer.frameworks.view import Codebase, Expression, File, about_file
from codemem.indexer.inference.values import Location
from codemem.text.routes import VERBS

_DEEPEST = 8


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


def router_rows(call: Expression) -> Iterator[Entry]:
    """A nested router's prefix names a view set of its parent."""
    codebase = call.file.codebase
    yield routing.made(call.place, home=(call.file.path, ""))
    classes = places(value for value in call.callee.values if value.is_class)
    ending = [each for cls in classes for each in codebase.strings_of(cls, "trailing_slash")]
    if "trailing_slash" in call.keywords or ending:
        yield ("router without slash", *call.place), True
    for parent in routers_in(call.argument(0, "parent_router")):
        nesting = parent, call.path(1, "parent_prefix"), call.keyword("lookup").text or "nested_1"
        yield ("nested router", *call.place), nesting


def registered_rows(call: Expression) -> Iterator[Entry]:
    for router in routers_in(call.receiver):
        for view_set in places(definitions_in(call.argument(1, "viewset"))):
            yield ("view set", *router, call.path(0, "prefix")), view_set


def root_routes(call: Expression) -> Iterator[Addition]:
    """A `DefaultRouter` lists its view sets at its root, unless a subclass says otherwise."""
    classes = places(value for value in call.callee.values if value.is_class)
    if not any("include_root_view" in call.file.codebase.members_of(cls) for cls in classes):
        route = Declared("GET", "", call.line, name="api-root")
        yield from routing.routes(call.file, [call.place], route)


def view_set_routes(call: Expression) -> Iterator[Addition]:
    codebase, routers = call.file.codebase, routers_in(call.receiver)
    view_sets = places(definitions_in(call.argument(1, "viewset"))) if routers else []
    for router, view_set in product(routers, view_sets):
        prefix = _nesting(codebase, router) + without_regex(call.path(0, "prefix"))
        ending = _ending(codebase, router)
        base = call.argument(2, "basename").text or "".join(_models_named(codebase, *view_set))
        members = codebase.members_of(view_set)
        allowed = codebase.strings_of(view_set, "http_method_names") or VERBS
        for action in _actions(codebase, view_set):
            lookup = f"<{_lookup(codebase, view_set)}>" if action.is_detail else ""
            path = "/".join(filter(None, (prefix, lookup, action.path))) + ending
            name = f"{base}-{action.route_name or ('detail' if action.is_detail else 'list')}"
            own = [members[action.name].place] if action.name in members else []
            if action.method.lower() in allowed:
                route = Declared(action.method, path, call.line, [view_set, *own], name)
                yield from routing.routes(call.file, [router], route)


def _ending(codebase: Codebase, router: Location) -> str:
    """A nested router does as its parent does."""
    parents = [parent for parent, _, _ in codebase.learned("nested router", *router)]
    is_bare = any(codebase.learned("router without slash", *each) for each in (router, *parents))
    return "" if is_bare else "/"


def _lookup(codebase: Codebase, view_set: Location) -> str:
    given = (codebase.strings_of(view_set, name) for name in ("lookup_url_kwarg", "lookup_field"))
    return next(filter(None, given), ("pk",))[0]


def _nesting(codebase: Codebase, router: Location, depth: int = 0) -> str:
    for parent, prefix, name in codebase.learned("nested router", *router):
        for view_set in codebase.learned("view set", *parent, prefix) if depth < _DEEPEST else ():
            above = _nesting(codebase, parent, depth + 1)
            return f"{above}{prefix}/<{name}_{_lookup(codebase, view_set)}>/"
    return ""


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
            listed = mark.argument(0, "methods")
            verbs = listed.spellings or [item.name for item in listed.items if item] or ["get"]
            served = [(name, verb) for verb in verbs] + _mapped_to(name, owner, written)
            found += [(*each, "detail=True" in written[method], url, url_name) for each in served]
    return tuple(found)


def _mapped_to(action: str, owner: str, decorators: dict[str, str]) -> list[tuple[str, str]]:
    """`@lend.mapping.delete` gives the action `lend` another method, with its own handler."""
    return [
        (key.removeprefix(f"{owner}."), verb)
        for key, written in decorators.items()
        if key.startswith(f"{owner}.")
        for verb in re.findall(rf"\b{action}\.mapping\.(\w+)", written)
    ]


@about_file
def _models_named(file: File, key: str) -> tuple[str, ...]:
    """Without a `basename`, a view set is named after the model of its `queryset`."""
    step = file.variable("queryset", key)
    while step and step.name != "objects":
        step = step.receiver
    return (step.receiver.name.lower(),) if step else ()
