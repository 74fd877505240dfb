"""Works out how a string is spelled, through the constants and fields that it is made of."""

import re
from collections.abc import Callable, Iterable
from itertools import count, islice, product

from codemem.indexer.inference import ir, values
from codemem.indexer.inference.classes import lineage
from codemem.indexer.inference.engine import Engine, Unit, declared
from codemem.indexer.inference.functions import concrete, passed
from codemem.indexer.inference.members import member
from codemem.indexer.inference.memo import query
from codemem.indexer.inference.names import file_member
from codemem.indexer.inference.values import Location, Value
from codemem.indexer.inference.variables import variables_named
from codemem.text import slots
from codemem.text.routes import HOLE, METHODS
from codemem.text.slots import Slot

_MOST_SPELLINGS = 12
_DEEPEST = 12
_FORMATTERS = ("Sprintf", "format", "format!", "sprintf", "Format")
_UNCHANGING = r"_|[up]?gettext(?:_lazy)?|encodeURI|str|String|URL|Uri|Request|Parse"
_CONVERSIONS = ("String", "to_string", "to_owned", "as_str")  # Methods that keep the text.
_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%(?:\(\w+\))?[sdv]")


def spellings(engine: Engine, unit: Unit, index: int) -> list[str]:
    """Return what a string may be, with HOLE for each part that is not known."""
    found = (slots.NAMED_ROUTE.sub(HOLE, one) for one in _closed(templates(engine, unit, index)))
    return [one for one in dict.fromkeys(found) if one.replace(HOLE, "") or not one]


def templates(engine: Engine, unit: Unit, index: int, depth: int = 0) -> list[str]:
    """The same, with what `slots` marks."""
    found = _templates(engine, unit, index, depth + 1) if depth < _DEEPEST else []
    return list(dict.fromkeys(found))[:_MOST_SPELLINGS]


def of_member(engine: Engine, cls: Location, name: str) -> tuple[str, ...]:
    kept = (strings_kept(engine, *each, name) for each in lineage(engine, *cls))
    return next(filter(None, kept), ())


def of_field(engine: Engine, unit: Unit, index: int, name: str, depth: int = 0) -> list[str]:
    """Return the templates of what an object literal, or a parameter, holds under a name."""
    if read := parameter_in(unit, index):
        return [str(Slot(read.function, read.name, name))]
    form = unit.expressions[unit.uncaptured(index)]
    if isinstance(form, ir.Unary) and depth < _DEEPEST:
        return of_field(engine, unit, form.operand, name, depth + 1)
    scope = unit.scopes.get(form.key) if isinstance(form, ir.Defined) else None
    if scope is None or scope.name or depth >= _DEEPEST:
        return []
    if name in scope.names:
        return templates(engine, unit, scope.names[name], depth) or [HOLE]
    return [one for base in scope.bases for one in of_field(engine, unit, base, name, depth + 1)]


def parameter_in(unit: Unit, index: int) -> ir.ParameterRead | None:
    """Return the parameter that an expression reads, or is marked as spelled by."""
    form = unit.expressions[unit.uncaptured(index)]
    if candidates := getattr(form, "candidates", ()):
        form = unit.expressions[candidates[-1]]
    elif isinstance(form, ir.Either) and len(form.ignored) == 1:
        mark = unit.expressions[form.ignored[0]]
        if isinstance(mark, ir.Items) and len(mark.items) == 1:
            form = unit.expressions[mark.items[0]]
    return form if isinstance(form, ir.ParameterRead) else None


def filled(
    engine: Engine, unit: Unit, call: ir.Call, function: Value, template: str, depth: int = 0
) -> list[str]:
    """Put a call's arguments in the slots of its function. One that is left out gives nothing."""
    given = dict(passed(engine, function, call))

    def spelled(found: re.Match[str]) -> list[str]:
        slot = Slot(*found.groups())
        if slot.function != function.key:
            return [found[0] if function.path == unit.path else HOLE]
        if slot.parameter not in given:
            left_out = _default(engine, *function.place, slot.parameter, slot.field)
            return list(left_out) or ([] if found[0] == template else [HOLE])
        if slot.field:
            return of_field(engine, unit, given[slot.parameter], slot.field, depth)
        return templates(engine, unit, given[slot.parameter], depth) or [HOLE]

    return _replaced(slots.SLOT, template, spelled)


def of_constant(engine: Engine, unit: Unit, holder: str, dotted: str) -> tuple[str, ...]:
    """Return the strings of a constant that is known only by how it is written."""
    *qualifiers, name = dotted.split(".")
    owners = file_member(engine, unit.path, qualifiers[0]) if qualifiers else ()
    for qualifier in qualifiers[1:]:
        owners = member(engine, owners, qualifier)
    classes = [owner.place for owner in owners if owner.kind in values.OBJECTS_AND_CLASSES]
    having = [
        (path, key)
        for path, key in declared(engine, "member", name)
        if not qualifiers or qualifiers[-1] in key.split(".")
    ]
    inherited = [] if qualifiers else lineage(engine, unit.path, holder)
    near = [place for place in having if place in inherited or place[0] == unit.path]
    files = [(path, "") for path, _ in variables_named(engine, name)]
    own = [] if qualifiers else [(unit.path, "")]
    for places in (classes, near, own, having, files):
        if found := {
            text for path, key in places for text in strings_kept(engine, path, key, name)
        }:
            return tuple(sorted(found))
    return ()


def _closed(found: Iterable[str]) -> list[str]:
    return [slots.without_slots(one) for one in found if not slots.SLOT.fullmatch(one)]


def _joined(parts: list[list[str]]) -> list[str]:
    return ["".join(one) for one in islice(product(*parts), _MOST_SPELLINGS)]


def _replaced(
    pattern: re.Pattern[str], text: str, spelled: Callable[[re.Match[str]], list[str]]
) -> list[str]:
    parts, end = [], 0
    for found in pattern.finditer(text):
        parts += [[text[end : found.start()]], spelled(found)]
        end = found.end()
    return _joined([*parts, [text[end:]]])


def _templates(engine: Engine, unit: Unit, index: int, depth: int) -> list[str]:
    expression = unit.expressions[index]

    def each_of(*indexes: int) -> list[str]:
        return [text for one in indexes for text in templates(engine, unit, one, depth)]

    if isinstance(expression, ir.Text):
        return [expression.text]
    if isinstance(expression, ir.ParameterRead):
        return [str(Slot(expression.function, expression.name))]
    if isinstance(expression, ir.Items) and expression.op == ir.JOINED:
        return _joined([each_of(part)[:3] or [HOLE] for part in expression.items[:_MOST_SPELLINGS]])
    if isinstance(expression, ir.Either):
        marks = (unit.expressions[one] for one in expression.ignored)
        # `a + "/b"` has the type of `a`, and is not spelled like it.
        starts = {mark.items[0] for mark in marks if isinstance(mark, ir.Items) and mark.items}
        return each_of(
            *[one for one in expression.alternatives if one not in starts], *expression.ignored
        )
    if isinstance(expression, ir.Unary) and expression.op in (ir.ELEMENT, ir.SEQUENCE):
        return each_of(expression.operand)
    if isinstance(expression, ir.Special):
        return each_of(expression.operands[-1])
    if candidates := getattr(expression, "candidates", ()):
        return next(filter(None, map(each_of, candidates)), [])
    if results := getattr(expression, "results", None):  # As in `url, err := Parse(text)`.
        return each_of(results)
    if isinstance(expression, ir.Call):
        return _of_call(engine, unit, expression, depth)
    return _of_name(engine, unit, index, depth)


def _of_call(engine: Engine, unit: Unit, call: ir.Call, depth: int) -> list[str]:
    def argument(position: int) -> list[str]:
        return templates(engine, unit, call.argument(position), depth)

    name = unit.written_name(call.callee)
    if name in _FORMATTERS:
        positions = count(1)

        def put_in(found: re.Match[str]) -> list[str]:
            is_named = found[0][1:-1].isidentifier() and found[0].startswith("{")
            return [HOLE] if is_named else argument(next(positions)) or [HOLE]

        return [text for form in argument(0)[:1] for text in _replaced(_PLACEHOLDER, form, put_in)]
    callee = unit.expressions[call.callee]
    if name in _CONVERSIONS and isinstance(callee, ir.Member) and not call.arguments:
        return templates(engine, unit, callee.owner, depth)
    if name in engine.frameworks.naming:
        return [slots.named_route(one) for one in _closed(argument(0))]
    if name == "getenv" or (name == "get" and _is_environment(unit, call)):
        return argument(1)  # Its default.
    if name == "urljoin":
        return _joined([[HOLE], argument(1)])
    if re.fullmatch(_UNCHANGING, name):
        return argument(0)
    functions = [value for value in engine.evaluate(unit, call.callee) if value.is_function]
    return [
        text
        for function in functions[:1]
        for returned in _returned(engine, *function.place)
        for text in filled(engine, unit, call, function, returned, depth)
    ]


def _is_environment(unit: Unit, call: ir.Call) -> bool:
    callee = unit.expressions[call.callee]
    return isinstance(callee, ir.Member) and unit.written_name(callee.owner) == "environ"


def _of_name(engine: Engine, unit: Unit, index: int, depth: int) -> list[str]:
    expression, name = unit.expressions[index], unit.written_name(index)
    if isinstance(expression, ir.Member):
        method = name.removeprefix("Method").upper()
        if method in METHODS and unit.written_name(expression.owner) in ("http", "Method"):
            return [method]
        owners = concrete(engine, engine.evaluate(unit, expression.owner))
        classes = [v for v in owners if v.kind in values.OBJECTS_AND_CLASSES]
        read = parameter_in(unit, expression.owner)
        if read and name in ("url", "path", "method"):
            return [str(Slot(read.function, read.name, name))]
        if classes:
            return list(of_member(engine, classes[0].place, name))
        if not (name.isupper() or any(owner.kind == values.MODULE for owner in owners)):
            return []
    elif isinstance(expression, ir.Name):
        scope = expression.scope
        while scope and name not in unit.scopes[scope].names:
            scope = unit.scopes[scope].parent
        if (bound := unit.scopes[scope].names.get(name)) is not None:
            return templates(engine, unit, bound, depth)
    elif not name:
        return []
    places = variables_named(engine, name)
    places = tuple([place for place in places if place[0] == unit.path]) or places
    return list(strings_kept(engine, places[0][0], "", places[0][1])) if len(places) == 1 else []


@query
def strings_kept(engine: Engine, path: str, key: str, name: str) -> tuple[str, ...]:
    """Return the strings that a class or a file keeps under a name."""
    unit = engine.unit(path)
    scope = unit.scopes.get(key)
    bound = [kept[name] for kept in (scope.names, scope.fields) if name in kept] if scope else []
    return tuple([text for index in bound for text in _closed(templates(engine, unit, index))])


@query
def _returned(engine: Engine, path: str, key: str) -> tuple[str, ...]:
    unit = engine.unit(path)
    return tuple(templates(engine, unit, unit.scopes[key].returned)) if key in unit.scopes else ()


@query
def _default(engine: Engine, path: str, key: str, parameter: str, field: str) -> tuple[str, ...]:
    unit = engine.unit(path)
    listed = unit.scopes[key].parameters if key in unit.scopes else ()
    default = next((one.default for one in listed if one.name == parameter), None) or ir.UNKNOWN
    found = of_field(engine, unit, default, field) if field else templates(engine, unit, default)
    return tuple(_closed(found))
