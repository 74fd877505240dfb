"""The routes of controllers: by their attributes, or else by the application's patterns."""

import re
from collections.abc import Iterator
from itertools import product

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.annotated import AnnotatedRoutes, Endpoint, slashed
from codemem.indexer.frameworks.aspnet.services import pipeline, run_by_host
from codemem.indexer.frameworks.aspnet.templates import paths_of
from codemem.indexer.frameworks.framework import Entry
from codemem.indexer.frameworks.marks import marks_of, strings_in
from codemem.indexer.frameworks.reading import base_names, classes_called, places
from codemem.indexer.frameworks.view import File, about_file
from codemem.indexer.inference import ir
from codemem.indexer.inference.values import Location
from codemem.schema import code
from codemem.schema.code import Span, symbol_of
from codemem.text.routes import ANY_METHOD, HOLE, METHODS

_USUAL_PATTERN = "{controller=Home}/{action=Index}/{id?}"
_PATTERNS, _TRANSFORMERS = "controller patterns", "token transformers"
_NO_ACTION = ir.PRIVATE | ir.PROTECTED | code.STATIC | code.CONSTRUCTOR | code.PROPERTY
_OF_THE_BASE = re.compile(r"OnAction\w+|Dispose")
_CLASS_IN_A_MARK = re.compile(r"(?:^|[,<]|typeof\()\s*+(\w+)")


class Controllers(AnnotatedRoutes):
    prefixes = ("Route", "RoutePrefix")
    verbs = {f"Http{method.title()}": method for method in METHODS}
    paths = ("Route",)
    keywords = ("template",)

    def rows(self, file: File) -> Iterator[Entry]:
        for call in file.calls("MapControllerRoute", "MapRoute"):
            pattern = call.path(1, "pattern", "template")
            if re.search(r"\{controller\b.*\{action\b", pattern) or pattern == HOLE:
                yield routing.for_application(file, _PATTERNS, pattern)
        if file.calls("MapDefaultControllerRoute", "UseMvcWithDefaultRoute"):
            yield routing.for_application(file, _PATTERNS, _USUAL_PATTERN)
        for call in file.calls("RouteTokenTransformerConvention"):
            yield routing.for_application(file, _TRANSFORMERS, call.argument(0).name)

    def actions(self, file: File) -> Iterator[tuple[Span, Span]]:
        """Any public method of a controller is one."""
        by_key = {span.key: span for span in file.spans}
        for span in file.spans:
            owner = by_key.get(span.key.rpartition(".")[0]) if span.kind == code.FUNCTION else None
            if not owner or file.scopes[span.key].flags & _NO_ACTION:
                continue
            is_excluded = any(marks_of(span, "NonAction")) or _OF_THE_BASE.fullmatch(_name(span))
            if not is_excluded and (self._is_marked(span) or _is_controller(file, owner)):
                yield span, owner

    def serves_inherited(self, file: File, owner: Span) -> bool:
        return _is_controller(file, owner)

    def verbs_and_paths(self, file: File, method: Span, owner: Span) -> list[tuple[str, str]]:
        """A `Route` takes the verbs that have no path of their own, or else any verb."""
        placed, loose = [], []
        for mark in marks_of(method, *self.verbs):
            paths = strings_in(file, owner.key, mark.argument(0, *self.keywords))
            placed += [(self.verbs[mark.name], path) for path in paths]
            loose += [] if paths else [self.verbs[mark.name]]
        for mark in marks_of(method, "AcceptVerbs"):
            loose += [verb for verb in METHODS if f'"{verb}"' in "".join(mark.arguments).upper()]
        given = [mark.argument(0, *self.keywords) for mark in marks_of(method, *self.paths)]
        routes = [path for written in given for path in strings_in(file, owner.key, written)]
        if placed and not (loose or routes):
            return placed
        return [*placed, *product(loose or [ANY_METHOD], routes or [""])]

    def whole_paths(self, file: File, endpoint: Endpoint) -> list[str]:
        owner, prefix, method, _, path = endpoint
        if file.scopes[owner.key].flags & code.ABSTRACT:
            return []
        names = {
            "controller": _name(owner).removesuffix("Controller"),
            "action": _named(file, method, "ActionName") or _name(method).removesuffix("Async"),
        }
        if area := _named(file, owner, "Area"):
            names["area"] = area
        for transformer in routing.of_application(file, _TRANSFORMERS) if prefix or path else ():
            names = {token: _transformed(name, transformer) for token, name in names.items()}
        if path.startswith(("/", "~/")):
            templates = [path.removeprefix("~")]
        elif prefix or path:
            templates = [slashed(prefix, path)]
        else:
            templates = _conventional(file, bool(area), self._is_marked(method))
        return [slashed(each) for template in templates for each in paths_of(template, **names)]

    def middleware(self, file: File, method: Span, owner: Span) -> list[Location]:
        codebase, controller = file.codebase, (file.path, owner.key)
        marks = [
            *method.decorators,
            *[mark for each in codebase.lineage(controller) for mark in _marks(codebase, *each)],
        ]
        filters = [
            cls
            for mark in marks
            for name in _CLASS_IN_A_MARK.findall(mark)
            for cls in places(
                classes_called(file, f"{name}Attribute") or classes_called(file, name)
            )
            if re.search("Filter|Attribute", " ".join(base_names(codebase, cls)))
        ]
        own = [place for cls in (*filters, controller) for place in run_by_host(codebase, cls)]
        return [*pipeline(file), *[place for place in own if place != (file.path, method.key)]]

    def _is_marked(self, method: Span) -> bool:
        return any(marks_of(method, *self.verbs, *self.paths))


def _conventional(file: File, has_area: bool, is_marked: bool) -> list[str]:
    """A marked action has some route, even if no pattern was found."""
    patterns = routing.of_application(file, _PATTERNS)
    found = [each for each in patterns if each != HOLE and ("{area" in each) == has_area]
    is_unknown = HOLE in patterns or (is_marked and not found)
    return [*found, f"{HOLE}/{{controller}}/{{action}}"] if is_unknown else found


def _transformed(name: str, transformer: str) -> str:
    """A transformer is the project's own code, so only its name says what it does."""
    is_hyphenating = re.search("Slug|Kebab", transformer)
    return re.sub("(?<=[a-z])(?=[A-Z])", "-", name).lower() if is_hyphenating else HOLE


def _is_controller(file: File, owner: Span) -> bool:
    if owner.kind != code.CLASS or not _name(owner).endswith("Controller"):
        return False
    bases = base_names(file.codebase, (file.path, owner.key))
    is_derived = not bases.isdisjoint(("Controller", "ControllerBase"))
    return is_derived or any(marks_of(owner, "ApiController"))


def _name(definition: Span) -> str:
    return symbol_of(definition.key).rpartition(".")[2]


def _named(file: File, definition: Span, mark: str) -> str:
    given = (each.argument(0) for each in marks_of(definition, mark))
    return "".join(text for written in given for text in strings_in(file, "", written))


@about_file
def _marks(file: File, key: str) -> tuple[str, ...]:
    return tuple([mark for span in file.spans if span.key == key for mark in span.decorators])


FRAMEWORK = Controllers()
