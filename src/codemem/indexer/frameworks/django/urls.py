"""Django's URL patterns through every `include`, and REST framework's routers."""

from collections.abc import Iterator

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.django.admin import ADMIN_SITE, admin_routes
from codemem.indexer.frameworks.django.regex_paths import without_regex
from codemem.indexer.frameworks.django.view_sets import view_set_routes
from codemem.indexer.frameworks.reading import (
    comes_from,
    definitions_in,
    held_by,
    places,
    text_of,
)
from codemem.indexer.frameworks.routing import Declared, Router, made_by, routers_in
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.engine import Engine, Entry, Unit
from codemem.indexer.inference.framework import Framework
from codemem.indexer.inference.literals import items, texts
from codemem.indexer.inference.values import Location, Values
from codemem.indexer.inference.variables import members_by_name
from codemem.indexer.languages.python.imports import find_module
from codemem.indexer.languages.python.layout import module_file
from codemem.schema.code import Edge, Node
from codemem.text.routes import ANY_METHOD, HOLE


class DjangoUrls(Framework):
    methods = frozenset({"DefaultRouter", "SimpleRouter"})

    def method_result(self, engine: Engine, unit: Unit, name: str, call: ir.Call) -> Values:
        return routing.new_router(unit, call)

    def rows(self, engine: Engine, unit: Unit) -> Iterator[Entry]:
        for _, index in unit.calls_named(*self.methods):
            yield routing.made(made_by(unit, unit.call(index)), home=(unit.path, ""))
        if name := text_of(engine, unit, unit.scopes[""].names.get("app_name", ir.UNKNOWN)):
            yield routing.made((unit.path, ""), namespace=f"{name}:")
        patterns = _patterns(engine, unit)
        for index, prefix in patterns.items():
            if include := _include(unit, index):
                namespace = _namespace(engine, unit, include)
                for child in _included(engine, unit, include.argument(0), patterns):
                    yield routing.mounted(child, _router_of(unit, index), prefix, namespace)
            elif _is_admin_site(unit, index):
                yield routing.mounted(ADMIN_SITE, _router_of(unit, index), prefix)

    def additions(self, engine: Engine, unit: Unit) -> Iterator[Node | Edge]:
        for index, path in _patterns(engine, unit).items():
            call, line = unit.call(index), unit.code.calls[index][0][1]
            if not (_include(unit, index) or _is_admin_site(unit, index)):
                views = _views(engine, unit, call.argument(1, "view"))
                name = text_of(engine, unit, call.argument(3, "name"))
                route = Declared(ANY_METHOD, path, line, views, name)
                yield from routing.routes(engine, [_router_of(unit, index)], route)
        yield from admin_routes(engine, unit)
        for _, index in unit.calls_named("register"):
            yield from view_set_routes(engine, unit, index)


FRAMEWORK = DjangoUrls()


def _patterns(engine: Engine, unit: Unit) -> dict[int, str]:
    """Return each call of `path` or `re_path`, with its piece of a URL."""
    found = {}
    for name, index in unit.calls_named("path", "re_path", "url"):
        if comes_from(engine, unit, index, "django."):
            written = text_of(engine, unit, unit.call(index).argument(0, "route"))
            # A prefix that a setting gives is most often empty.
            written = written.removeprefix(f"{HOLE}/")
            found[index] = written if name == "path" else without_regex(written)
    return found


def _router_of(unit: Unit, pattern: int) -> Router:
    """A pattern in a list that this file includes is a router of its own. Others are the file's."""
    for _, index in unit.calls_named("include"):
        if pattern in items(unit, unit.call(index).argument(0)):
            return unit.path, str(pattern)
    return unit.path, ""


def _include(unit: Unit, pattern: int) -> ir.Call | None:
    view = unit.call(pattern).argument(1, "view")
    call = unit.expressions[view]
    return call if isinstance(call, ir.Call) and unit.written_name(view) == "include" else None


def _is_admin_site(unit: Unit, pattern: int) -> bool:
    view = unit.expressions[unit.call(pattern).argument(1, "view")]
    return isinstance(view, ir.Member) and unit.written_name(view.owner) == "site"


def _namespace(engine: Engine, unit: Unit, include: ir.Call) -> str:
    pair = unit.expressions[include.argument(0)]
    named = include.argument(1, "namespace") or (
        pair.items[-1] if isinstance(pair, ir.Items) else 0
    )
    return f"{name}:" if (name := text_of(engine, unit, named)) else ""


def _included(engine: Engine, unit: Unit, index: int, patterns: dict[int, str]) -> Iterator[Router]:
    """It may be a module, its name, its list of patterns, a list of this file's, or a router."""
    for item in items(unit, index):
        written = unit.expressions[item]
        owner = written.owner if isinstance(written, ir.Member) else item
        modules = [v.path for v in held_by(engine, unit, owner) if v.kind == values.MODULE]
        modules = [
            v.path for v in held_by(engine, unit, item) if v.kind == values.MODULE
        ] or modules
        named = written.specifier.partition(":")[0] if isinstance(written, ir.Imported) else ""
        if item in patterns:
            yield unit.path, str(item)
        elif routers := routers_in(engine, unit, owner):
            yield from routers
        else:
            name = named or text_of(engine, unit, item)
            modules = modules or [find_module(engine, unit.path, name) or ""] * bool(name)
            yield from ((file, "") for place in modules if (file := module_file(engine, place)))


def _views(engine: Engine, unit: Unit, index: int) -> list[Location]:
    """A view set is given its actions as `as_view({"get": "list"})`."""
    views, call = definitions_in(engine, unit, index), unit.expressions[index]
    pairs = (
        (unit.expressions[one] for one in items(unit, call.argument(0)))
        if isinstance(call, ir.Call)
        else ()
    )
    actions = [
        name for pair in pairs if isinstance(pair, ir.Pair) for name in texts(unit, pair.value)
    ]
    members = members_by_name(engine, *views[0].place) if views and actions else {}
    return [*places(views), *(members[name][1:] for name in actions if name in members)]
