"""Joins Python to the templates that it renders, and those to their tags, filters and objects."""

from collections.abc import Iterator
from itertools import chain

from codemem.indexer.frameworks.reading import decorations, requests_at, uses, uses_at
from codemem.indexer.inference import ir
from codemem.indexer.inference.engine import Engine, Entry, Unit, declared
from codemem.indexer.inference.framework import Framework
from codemem.indexer.inference.literals import texts
from codemem.indexer.inference.memo import owner_for_name, query, query_or
from codemem.indexer.inference.strings import spellings
from codemem.indexer.inference.values import Location
from codemem.indexer.inference.variables import members_by_name
from codemem.indexer.languages.python import is_template, templates
from codemem.schema.code import CLASS, LINK, Edge, Request
from codemem.text.routes import HOLE

_LABEL = "template"
_HELPER_MARKS = "filter simple_tag inclusion_tag tag simple_block_tag template_filter"
_HELPER_MARKS += " template_global app_template_filter app_template_global"
_MOST_BY_PATTERN = 8


class Templates(Framework):
    def declarations(self, unit: Unit) -> Iterator[Entry]:
        if is_template(unit.path):
            name = f"/{unit.path}".rpartition("/templates/")[2].lstrip("/")
            yield ("template", name.rpartition("/")[2]), (name, unit.path)
        for mark, key, call, _ in decorations(unit, *_HELPER_MARKS.split()):
            given = texts(unit, call.argument(None if mark == "inclusion_tag" else 0, "name"))
            yield ("template helper", next(iter(given), key)), (unit.path, key)
        for _, index in (
            unit.calls_named("filter", "add_template_filter")
            if "templatetags/" in unit.path
            else ()
        ):
            call = unit.call(index)
            if (key := unit.written_name(call.argument(1))) in unit.scopes.keys() - {""}:
                yield ("template helper", "".join(texts(unit, call.argument(0)))), (unit.path, key)

    def additions(self, engine: Engine, unit: Unit) -> Iterator[Edge | Request]:
        if is_template(unit.path):
            yield from _used_by_template(engine, unit)
            return
        is_test = engine.rules.is_test(unit.path)
        for callee, calls in unit.calls_by_callee.items():
            renders = _renders(unit, callee)
            for index in calls if renders or not is_test else ():
                given = [one for one in unit.call(index).given if renders or ir.is_literal(one)]
                yield from uses_at(unit, index, _templates_in(engine, unit, given), _LABEL)
        yield from _named_through_helpers(engine, unit)
        for span in (span for span in unit.spans if span.kind == CLASS and span.key in unit.scopes):
            kept = [v for name, v in unit.scopes[span.key].names.items() if "template" in name]
            yield from uses(span.key, _templates_in(engine, unit, kept), _LABEL, span.line)


FRAMEWORK = Templates()


def _renders(unit: Unit, callee: int) -> bool:
    return unit.written_name(callee).startswith(("render", "get_template", "TemplateResponse"))


def _named_through_helpers(engine: Engine, unit: Unit) -> Iterator[Edge]:
    """`send("report")` uses `emails/report.html`, if `send` renders `f"emails/{name}.html"`."""
    for callee, calls in unit.calls_by_callee.items():
        held = engine.evaluate(unit, callee)
        patterns = [
            p
            for v in held
            if v.is_function
            for p in _patterns_rendered(engine, v.path).get(v.key, ())
        ]
        for index in calls if patterns else ():
            words = texts(unit, unit.call(index).argument(0))
            names = (pattern.replace(HOLE, word) for pattern in patterns for word in words)
            yield from uses_at(
                unit, index, [t for name in names for t in _named(engine, name)], _LABEL
            )


@query_or({})
def _patterns_rendered(engine: Engine, path: str) -> dict[str, list[str]]:
    """Return the names with one hole that each function of a file renders."""
    unit = engine.unit(path)
    patterns: dict[str, list[str]] = {}
    rendering = (calls for callee, calls in unit.calls_by_callee.items() if _renders(unit, callee))
    for index in chain.from_iterable(rendering):
        names = [n for given in unit.call(index).arguments for n in spellings(engine, unit, given)]
        for caller, _ in unit.code.calls[index]:
            patterns.setdefault(caller, []).extend(name for name in names if name.count(HOLE) == 1)
    return {caller: names for caller, names in patterns.items() if names}


def _templates_in(engine: Engine, unit: Unit, arguments: list[int]) -> list[Location]:
    """Any string that is a template's name is taken for it, whichever helper it is given to."""
    names = (name for argument in arguments for name in spellings(engine, unit, argument))
    return [
        found
        for name in names
        if is_template(f"templates/{name}")
        for found in _named(engine, name)
    ]


def _named(engine: Engine, wanted: str) -> list[Location]:
    known = declared(engine, "template", wanted.rpartition("/")[2])
    start, _, _ = wanted.partition(HOLE)
    exact = [
        path
        for name, path in known
        if name == wanted or (HOLE in wanted and name.startswith(start))
    ]
    # A helper may add the folder.
    found = exact or [path for name, path in known if len(known) == 1 and "/" not in wanted]
    return [(path, "") for path in found[:_MOST_BY_PATTERN]]


def _used_by_template(engine: Engine, unit: Unit) -> Iterator[Edge | Request]:
    for index in unit.code.calls:
        kind, name = unit.written_name(index), "".join(texts(unit, unit.call(index).argument(0)))
        if kind == templates.URL:
            yield from requests_at(unit, index, [name], LINK)
        elif kind == templates.TEMPLATE:
            yield from uses_at(unit, index, _named(engine, name), _LABEL)
        elif kind == templates.HELPER:
            yield from uses_at(unit, index, list(declared(engine, "template helper", name)), _LABEL)
        else:
            owner, _, member = name.partition(".")
            found = _member_meant(engine, owner_for_name(member), owner.replace("_", ""), member)
            yield from uses_at(unit, index, list(found), _LABEL)


@query
def _member_meant(engine: Engine, _: str, owner: str, name: str) -> tuple[Location, ...]:
    """Go by the class that the variable is named after, or else by a name that only one has."""
    holders = [
        place for place in declared(engine, "member", name) if not engine.rules.is_test(place[0])
    ]
    namesakes = declared(engine, "class", owner.lower())
    is_telling = len(holders) == 1 and "_" in name
    members = (members_by_name(engine, *each) for each in (*namesakes, *holders[: int(is_telling)]))
    return tuple([known[name][1:] for known in members if name in known][:1])
