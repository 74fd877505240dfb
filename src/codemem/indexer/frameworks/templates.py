"""Joins Python to the templates that it renders, and those to their tags, filters and objects."""

from collections.abc import Iterator
from itertools import product

from codemem.indexer.frameworks.framework import Addition, Entry, Framework
from codemem.indexer.frameworks.reading import uses
from codemem.indexer.frameworks.view import Codebase, Expression, File, about_file, about_name
from codemem.indexer.inference.values import Location
from codemem.indexer.languages.python import is_template, templates
from codemem.schema.code import CLASS, LINK, Edge
from codemem.text.routes import HOLE

_LABEL = "template"
_HELPER_MARKS = "filter simple_tag inclusion_tag tag simple_block_tag template_filter"
_HELPER_MARKS += " template_global app_template_filter app_template_global"
_RENDERS = "^(?:render|get_template|TemplateResponse)"
_MOST_BY_PATTERN = 8


class Templates(Framework):
    def declarations(self, file: File) -> Iterator[Entry]:
        if is_template(file.path):
            name = f"/{file.path}".rpartition("/templates/")[2].lstrip("/")
            yield ("template", name.rpartition("/")[2]), (name, file.path)
        for key, mark, _ in file.decorations(*_HELPER_MARKS.split()):
            given = mark.argument(None if mark.name == "inclusion_tag" else 0, "name").literals
            yield ("template helper", next(iter(given), key)), (file.path, key)
        if "templatetags/" in file.path:
            for call in file.calls("filter", "add_template_filter"):
                if (key := call.argument(1).name) and key in file.scopes:
                    yield ("template helper", "".join(call.argument(0).literals)), (file.path, key)

    def additions(self, file: File) -> Iterator[Addition]:
        if is_template(file.path):
            yield from _used_by_template(file)
            return
        for call in file.calls_like(_RENDERS):
            yield from call.uses(_templates_in(call.given), _LABEL)
        for call, literals in () if file.is_test else file.calls_with_literals():
            yield from call.uses(_templates_in(literals), _LABEL)
        yield from _named_through_helpers(file)
        for span in (span for span in file.spans if span.kind == CLASS and span.key in file.scopes):
            names = (name for name in file.scopes[span.key].names if "template" in name)
            kept = [file.variable(name, span.key) for name in names]
            yield from uses(span.key, _templates_in(kept), _LABEL, span.line)


FRAMEWORK = Templates()


def _named_through_helpers(file: File) -> Iterator[Edge]:
    """`send("report")` uses `emails/report.html`, if `send` renders `f"emails/{name}.html"`."""
    codebase = file.codebase
    for helpers, calls in file.functions_called():
        patterns = [
            pattern
            for helper in helpers
            for function, pattern in _patterns_rendered(codebase, helper.path)
            if function == helper.key
        ]
        for call in calls if patterns else ():
            for pattern, word in product(patterns, call.argument(0).literals):
                yield from call.uses(_named(codebase, pattern.replace(HOLE, word)), _LABEL)


@about_file
def _patterns_rendered(file: File) -> tuple[tuple[str, str], ...]:
    """Return each name with one hole that a function of a file renders, after that function."""
    found: list[tuple[str, str]] = []
    for call in file.calls_like(_RENDERS):
        names = [n for given in call.arguments for n in given.spellings if n.count(HOLE) == 1]
        found += product([caller for caller, _ in call.sites], names)
    return tuple(found)


def _templates_in(arguments: list[Expression]) -> Iterator[Location]:
    """Any string that is a template's name is taken for it, whichever helper it is given to."""
    for argument in arguments:
        for name in argument.spellings:
            if is_template(f"templates/{name}"):
                yield from _named(argument.file.codebase, name)


def _named(codebase: Codebase, wanted: str) -> list[Location]:
    known = codebase.declared("template", wanted.rpartition("/")[2])
    start, hole, _ = wanted.partition(HOLE)
    exact = [path for name, path in known if name == wanted or (hole and name.startswith(start))]
    # A helper may add the folder.
    found = exact or [path for name, path in known if len(known) == 1 and "/" not in wanted]
    return [(path, "") for path in found[:_MOST_BY_PATTERN]]


def _used_by_template(file: File) -> Iterator[Addition]:
    codebase = file.codebase
    for call in (call for _, calls in file.callees() for call in calls):
        name = "".join(call.argument(0).literals)
        if call.name == templates.URL:
            yield from call.requests([name], LINK)
        elif call.name == templates.TEMPLATE:
            yield from call.uses(_named(codebase, name), _LABEL)
        elif call.name == templates.HELPER:
            yield from call.uses(codebase.declared("template helper", name), _LABEL)
        else:
            owner, _, member = name.partition(".")
            yield from call.uses(_member_meant(codebase, member, owner.replace("_", "")), _LABEL)


@about_name
def _member_meant(codebase: Codebase, name: str, owner: str) -> tuple[Location, ...]:
    """Go by the class that the variable is named after, or else by a name that only one has."""
    holders = [cls for cls in codebase.declared("member", name) if not codebase.is_test(cls[0])]
    telling = holders if len(holders) == 1 and "_" in name else []
    members = map(codebase.members_of, (*codebase.declared("class", owner.lower()), *telling))
    return tuple([known[name].place for known in members if name in known][:1])
