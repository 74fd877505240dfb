"""Joins actions and views to the templates that they render, and views to what they can call."""

import re
from collections.abc import Iterator
from posixpath import dirname

from inflection import pluralize, underscore

from codemem.indexer.frameworks.framework import Addition, Entry, Framework
from codemem.indexer.frameworks.rails import classes
from codemem.indexer.frameworks.rails.classes import class_named, macros, symbols
from codemem.indexer.frameworks.reading import object_of, uses
from codemem.indexer.frameworks.view import Codebase, Expression, File
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.values import Location, Value, Values, holding, union
from codemem.schema.code import CLASS, FUNCTION, symbol_of

_LABEL = "template"
_VIEW = re.compile(r"(?:^|/)app/views/(?P<name>[^.]+)\.")
_HELPERS = re.compile(r"(?:^|/)(?:app|spec|test|unit)/helpers/")
_ANY_VIEW = Value(values.HANDLE, "app/views/application/any.")
_RENDERING = ("render", "render_to_string", "partial!", "mail")


class Views(Framework):
    def declarations(self, file: File) -> Iterator[Entry]:
        if name := _view_name(file.path):
            yield ("view", name), file.path
        for key, scope in file.scopes.items() if "app/helpers/" in file.path else ():
            if scope.kind == CLASS and scope.name.endswith("Helper"):
                yield from ((("helper", name), (file.path, key)) for name in scope.names)
        for call, key, _ in macros(file, "helper_method"):
            yield from ((("helper", name), (file.path, key)) for name in symbols(*call.arguments))

    def outside_member(self, codebase: Codebase, owner: Value, name: str) -> Values:
        """A view's `self` has every helper, and the variables of its controller."""
        if owner.kind != values.HANDLE or owner.key:
            return ()
        view = _view_name(owner.path)
        if view and name.startswith("@"):
            return codebase.member(object_of(_renderer_of(codebase, dirname(view))), name)
        if name == "helper" and _HELPERS.search(owner.path):
            return holding(values.CALLABLE, (_ANY_VIEW,))
        return _helper(codebase, name) if view or _HELPERS.search(owner.path) else ()

    def inherited_member(self, codebase: Codebase, owner: Value, name: str) -> Values:
        if name in ("helpers", "view_context"):
            return holding(values.CALLABLE, (_ANY_VIEW,))
        return _helper(codebase, name) if _HELPERS.search(owner.path) else ()

    def additions(self, file: File) -> Iterator[Addition]:
        codebase = file.codebase
        for call in file.calls(*_RENDERING):
            for site in call.sites:
                holder = file.holder(site)
                found = _views(codebase, _folders(file, holder), list(_rendered(call, file)))
                yield from uses(holder, found, _LABEL, site[1])
        for call, key, line in macros(file, "layout"):
            found = _views(codebase, ["layouts"], symbols(call.argument(0)))
            yield from uses(key, found, _LABEL, line)
        for span in file.spans:
            owner, _, name = span.key.rpartition(".")
            if span.kind == FUNCTION and _renders(codebase, (file.path, owner)):
                found = _views(codebase, _folders(file, span.key), [name])
                yield from uses(span.key, found, _LABEL, span.line)
            elif span.kind == CLASS and _renders(codebase, (file.path, span.key)):
                found = _views(codebase, [""], [f"layouts/{_folder_of(span.key)}"])
                yield from uses(span.key, found, _LABEL, span.line)


FRAMEWORK = Views()


def _view_name(path: str) -> str:
    found = _VIEW.search(path)
    return found["name"] if found else ""


def _renders(codebase: Codebase, cls: Location) -> bool:
    return bool(cls[1]) and classes.role_of(codebase, cls) in (classes.CONTROLLER, classes.MAILER)


def _renderer_of(codebase: Codebase, folder: str) -> Location | None:
    mailer = class_named(codebase, folder)
    return (
        class_named(codebase, f"{folder}_controller")
        or (mailer if mailer and _renders(codebase, mailer) else None)
        or class_named(codebase, "application_controller")
    )


def _helper(codebase: Codebase, name: str) -> Values:
    """Call only what is declared: a helper that lacks a member is asked for it here again."""
    found = [codebase.members_of(cls).get(name) for cls in codebase.declared("helper", name)]
    return tuple(
        [Value(values.FUNCTION, *one.place) for one in found if one and one.kind == FUNCTION]
    )


def _folder_of(key: str) -> str:
    return underscore(symbol_of(key).replace(".", "/")).removesuffix("_controller")


def _folders(file: File, holder: str) -> list[str]:
    """Return where a name without a folder is sought, from a view or from a method."""
    if view := _view_name(file.path):
        return [dirname(view), "application"]
    line = file.codebase.lineage((file.path, holder.rpartition(".")[0]))
    return [_folder_of(key) for _, key in line]


def _views(codebase: Codebase, folders: list[str], names: list[str]) -> Iterator[Location]:
    for name in (name.partition(".")[0] for name in names):
        wanted = [name.lstrip("/")] if "/" in name else [f"{each}/{name}" for each in folders]
        found = next(filter(None, (codebase.declared("view", each) for each in wanted)), ())
        yield from ((path, "") for path in found)


def _rendered(call: Expression, file: File) -> Iterator[str]:
    first = call.argument(0)
    is_in_view = bool(_view_name(file.path) or _HELPERS.search(file.path))
    partials = [call.keyword("partial"), *([first, call.keyword("layout")] if is_in_view else [])]
    whole = [*map(call.keyword, ("template", "action", "template_name"))]
    for given in whole if is_in_view else [*whole, first]:
        yield from given.spellings
    for name in (name for given in partials for name in given.spellings):
        yield re.sub(r"([^/]*)$", r"_\1", name, count=1)
    if not is_in_view:
        yield from (f"layouts/{name}" for name in call.keyword("layout").spellings)
    if not ir.is_plain(first.number):
        records = union([first.held, file.codebase.elements(first.held)])
        for name in (_folder_of(record.key) for record in records if record.is_object):
            yield f"{pluralize(name)}/_{name.rpartition('/')[2]}"
