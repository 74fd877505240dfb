"""NestJS: the routes of controllers, and the guards, pipes and interceptors that it calls."""

import re
from collections.abc import Iterator
from os.path import commonpath
from typing import NamedTuple

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.annotated import AnnotatedRoutes, Endpoint, slashed
from codemem.indexer.frameworks.framework import Addition, Entry
from codemem.indexer.frameworks.marks import marks_of, strings_in
from codemem.indexer.frameworks.reading import definitions_in, places, uses
from codemem.indexer.frameworks.view import Expression, File
from codemem.indexer.inference.values import Location
from codemem.schema.code import FUNCTION, HOOK, Span
from codemem.text.routes import ANY_METHOD, HOLE, VERBS, RouteTable, route_key

_CALLED = ("canActivate", "intercept", "transform", "catch", "use", "validate", "onModuleInit")
_AROUND = ("Guards", "Interceptors", "Pipes", "Filters")
_NO_VERSION = "VERSION_NEUTRAL"


class _Application(NamedTuple):
    """What the file that starts an application says of all its routes."""

    path: str = ""
    prefix: str = ""
    excluded: tuple[str, ...] = ()  # The keys of routes without the prefix.
    version_prefix: str = HOLE  # HOLE if paths have no versions.
    versions: tuple[str, ...] = ()  # Of a route that gives none.


class NestJs(AnnotatedRoutes):
    prefixes = ("Controller",)
    verbs = {"All": ANY_METHOD, "Sse": "GET", **{verb.title(): verb for verb in VERBS}}

    def rows(self, file: File) -> Iterator[Entry]:
        starts = any(call.receiver.name == "NestFactory" for call in file.calls("create"))
        is_set_up = bool(file.calls("setGlobalPrefix", "enableVersioning"))
        if (starts or is_set_up) and not file.is_test:
            yield ("application",), (is_set_up, tuple(_application(file)))
        for call in file.calls("Module"):
            modules = [(file.path, file.holder(site)) for site in call.sites]
            for controller in _classes(call.options.get("controllers")):
                yield from ((("module of", *controller), module) for module in modules)
        for call in file.calls("register"):
            if call.receiver.name == "RouterModule":
                yield from _module_prefixes(call.argument(0), "")
        for call in file.calls(*(f"useGlobal{kind}" for kind in _AROUND)):
            for given in call.arguments if not file.is_test else ():
                yield from routing.wrapped(routing.EVERYWHERE, _classes(given))
        for provider in (literal.fields for literal in file.object_literals()):
            if "provide" in provider and provider["provide"].name.startswith("APP_"):
                yield from routing.wrapped(routing.EVERYWHERE, _classes(provider.get("useClass")))

    def whole_paths(self, file: File, endpoint: Endpoint) -> list[str]:
        codebase, owner = file.codebase, endpoint.owner
        application = _nearest_application(file)
        modules = codebase.learned("module of", file.path, owner.key)
        above = [prefix for each in modules for prefix in codebase.learned("module prefix", *each)]
        found = []
        for module_prefix in above or [""]:
            path = slashed(module_prefix, endpoint.prefix, endpoint.path)
            excluded = RouteTable(application.excluded).reached_by(route_key(endpoint.verb, path))
            prefix = "" if excluded else application.prefix
            found += [
                slashed(prefix, each, path) for each in _versions(file, endpoint, application)
            ]
        return found

    def middleware(self, file: File, method: Span, owner: Span) -> list[Location]:
        names = [f"Use{kind}" for kind in _AROUND]
        given = [
            one for span in (owner, method) for m in marks_of(span, *names) for one in m.arguments
        ]
        named = (re.findall(r"\w+", written.removeprefix("new "))[:1] for written in given)
        return [place for each in named for name in each for place in _classes(file.variable(name))]

    def handlers(self, file: File, method: Span, owner: Span) -> list[Location]:
        return [*super().handlers(file, method, owner), (file.path, owner.key)]

    def additions(self, file: File) -> Iterator[Addition]:
        yield from super().additions(file)
        injectable = {span.key for span in file.spans if any(marks_of(span, "Injectable", "Catch"))}
        for span in file.spans:
            owner_key, _, name = span.key.rpartition(".")
            if span.kind == FUNCTION and owner_key in injectable and name in _CALLED:
                yield from uses(owner_key, [(file.path, span.key)], HOOK, span.line)


FRAMEWORK = NestJs()


def _classes(given: Expression | None) -> list[Location]:
    return places(definitions_in(given)) if given else []


def _application(file: File) -> _Application:
    found = _Application(file.path)
    for call in file.calls("setGlobalPrefix"):
        excluded = call.options["exclude"].items if "exclude" in call.options else []
        found = found._replace(prefix=call.path(0), excluded=tuple(map(_excluded, excluded)))
    for call in file.calls("enableVersioning"):
        options = call.options
        if "type" not in options or options["type"].name == "URI":
            prefix = options["prefix"].text if "prefix" in options else "v"
            default = options.get("defaultVersion")
            is_neutral = default is None or default.name == _NO_VERSION
            versions = [] if default is None or is_neutral else default.spellings or [HOLE]
            found = found._replace(version_prefix=prefix, versions=tuple(versions))
    return found


def _excluded(given: Expression) -> str:
    method = given.fields["method"].name if "method" in given.fields else "ALL"
    path = given.fields.get("path", given).text.replace("(.*)", "*")
    return route_key(ANY_METHOD if method == "ALL" else method, path)


def _nearest_application(file: File) -> _Application:
    """A file that sets an application up comes before one as near that only starts it."""
    found = [
        (len(commonpath((file.path, fields[0]))), is_set_up, fields)
        for is_set_up, fields in file.codebase.learned("application")
    ]
    return _Application(*max(found)[2]) if found else _Application()


def _versions(file: File, endpoint: Endpoint, application: _Application) -> list[str]:
    if application.version_prefix == HOLE:
        return [""]
    given = [mark.argument(0) for mark in marks_of(endpoint.method, "Version")]
    given += [mark.argument(None, "version") for mark in marks_of(endpoint.owner, "Controller")]
    written = next(filter(None, given), "").replace(_NO_VERSION, '""')
    versions = strings_in(file, endpoint.owner.key, written) or application.versions or [""]
    return [version and application.version_prefix + version for version in versions]


def _module_prefixes(listed: Expression, above: str) -> Iterator[Entry]:
    """Read `[{path, module, children}]`. A child may be a bare module."""
    for item in listed.items:
        fields = item.fields
        prefix = slashed(above, fields["path"].text or HOLE) if "path" in fields else above
        for module in _classes(fields.get("module") if fields else item):
            yield ("module prefix", *module), prefix
        if "children" in fields:
            yield from _module_prefixes(fields["children"], prefix)
