"""Django's URL patterns through every `include`, and REST framework's routers."""

from collections.abc import Iterator

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.django.admin import ADMIN_SITE, admin_routes
from codemem.indexer.frameworks.django.regex_paths import without_regex
from codemem.indexer.frameworks.django.view_sets import (
    registered_rows,
    root_routes,
    router_rows,
    view_set_routes,
)
from codemem.indexer.frameworks.framework import Addition, Entry, Framework
from codemem.indexer.frameworks.reading import definitions_in, files_of, places
from codemem.indexer.frameworks.routing import Declared, Router, routers_in
from codemem.indexer.frameworks.view import Expression, File
from codemem.indexer.inference import ir
from codemem.indexer.inference.values import Location, Values
from codemem.text.routes import ANY_METHOD


class DjangoUrls(Framework):
    methods = router_classes = frozenset(
        {"DefaultRouter", "SimpleRouter", "NestedDefaultRouter", "NestedSimpleRouter"}
    )

    def method_result(self, call: Expression) -> Values:
        return routing.new_router(call)

    def rows(self, file: File) -> Iterator[Entry]:
        for call in routing.makers_in(file, *self.methods):
            yield from router_rows(call)
        for call in file.calls("register"):
            yield from registered_rows(call)
        for call in file.calls("i18n_patterns"):
            for pattern in (item for given in call.arguments for item in given.items):
                for prefix in _language_prefixes(call):
                    yield routing.mounted((file.path, str(pattern.number)), (file.path, ""), prefix)
        if name := file.variable("app_name").text:
            yield routing.made((file.path, ""), namespace=f"{name}:")
        patterns = dict(_patterns(file))
        numbers = {pattern.number for pattern in patterns}
        for pattern, prefix in patterns.items():
            view = pattern.argument(1, "view")
            if _is_include(view):
                for child in _included(view.argument(0), numbers):
                    yield routing.mounted(child, _router_of(pattern), prefix, _namespace(view))
            for child in _sites(view):
                yield routing.mounted(child, _router_of(pattern), prefix)

    def additions(self, file: File) -> Iterator[Addition]:
        for pattern, path in _patterns(file):
            view = pattern.argument(1, "view")
            if not (_is_include(view) or _sites(view)):
                name = pattern.argument(3, "name").text
                route = Declared(ANY_METHOD, path, pattern.line, _views(view), name)
                yield from routing.routes(file, [_router_of(pattern)], route)
        yield from admin_routes(file)
        for call in routing.makers_in(file, "DefaultRouter"):
            yield from root_routes(call)
        for call in file.calls("register"):
            yield from view_set_routes(call)


FRAMEWORK = DjangoUrls()


def _patterns(file: File) -> Iterator[tuple[Expression, str]]:
    """Yield each call of `path` or `re_path`, with its piece of a URL."""
    for call in file.calls("path", "re_path", "url"):
        if call.comes_from("django."):
            written = call.path(0, "route")
            yield call, written if call.name == "path" else without_regex(written)


def _router_of(pattern: Expression) -> Router:
    """A pattern in a list that this file includes is a router of its own. Others are the file's."""
    lists = (
        one for call in pattern.file.calls("include", "i18n_patterns") for one in call.arguments
    )
    included = (item for listed in lists for item in listed.items)
    is_included = any(item.number == pattern.number for item in included)
    return pattern.file.path, str(pattern.number) if is_included else ""


def _is_include(view: Expression) -> bool:
    return view.is_call and view.name == "include"


def _sites(view: Expression) -> list[Router]:
    """Return the admin site or the API that `something.urls` stands for."""
    if view.is_call or view.name != "urls":
        return []
    return [ADMIN_SITE] if view.receiver.name.endswith("site") else routers_in(view.receiver)


def _language_prefixes(call: Expression) -> list[str]:
    return ["<language>/", ""] if "prefix_default_language" in call.keywords else ["<language>/"]


def _namespace(include: Expression) -> str:
    named, pair = include.argument(1, "namespace"), include.argument(0).form
    if not named and isinstance(pair, ir.Items):
        named = include.file.expression(pair.items[-1])
    return f"{named.text}:" if named.text else ""


def _included(given: Expression, patterns: set[int]) -> Iterator[Router]:
    """It may be a module, its name, its list of patterns, a list of this file's, or a router."""
    file = given.file
    for item in given.items:
        owner = item.receiver if isinstance(item.form, ir.Member) else item
        if item.number in patterns:
            yield file.path, str(item.number)
        elif routers := routers_in(owner):
            yield from routers
        else:
            form = item.form
            name = form.specifier.partition(":")[0] if isinstance(form, ir.Imported) else item.text
            paths = files_of(file, item.held) or files_of(file, owner.held)
            paths = paths or files_of(file, file.imported(name) if name else ())
            yield from ((path, "") for path in paths)


def _views(view: Expression) -> list[Location]:
    """A view set is given its actions as `as_view({"get": "list"})`."""
    file, views = view.file, places(definitions_in(view))
    actions = [name for _, action in view.argument(0).pairs for name in action.literals]
    members = file.codebase.members_of(views[0]) if views and actions else {}
    return views + [members[name].place for name in actions if name in members]
