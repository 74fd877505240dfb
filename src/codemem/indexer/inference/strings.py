"""Works out how a string is spelled, through the constants and fields that it is made of."""

import re
from itertools import product

from codemem.indexer.inference import ir, values
from codemem.indexer.inference.classes import lineage
from codemem.indexer.inference.engine import Engine, Unit, declared
from codemem.indexer.inference.functions import concrete
from codemem.indexer.inference.members import member
from codemem.indexer.inference.memo import query
from codemem.indexer.inference.names import file_member
from codemem.indexer.inference.variables import variables_named
from codemem.text.routes import HOLE

_MOST_SPELLINGS = 12
_DEEPEST = 12
_FORMATTERS = ("Sprintf", "format")


def spellings(engine: Engine, unit: Unit, index: int, depth: int = 0) -> list[str]:
    """Return what a string may be, with HOLE for each part that is not known."""
    found = _spellings(engine, unit, index, depth + 1) if depth < _DEEPEST else []
    return list(dict.fromkeys(found))[:_MOST_SPELLINGS]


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


def with_holes(template: str) -> str:
    """Spell the placeholders of `format`, `%` and `Sprintf` alike."""
    return re.sub(r"\{[^{}]*\}|%(?:\(\w+\))?[sdv]", HOLE, template)


def _spellings(engine: Engine, unit: Unit, index: int, depth: int) -> list[str]:
    expression = unit.expressions[index]

    def each_of(*indexes: int) -> list[str]:
        return [text for one in indexes for text in spellings(engine, unit, one, depth)]

    if isinstance(expression, ir.Text):
        return [expression.text]
    if isinstance(expression, ir.Items) and expression.op == ir.JOINED:
        parts = [each_of(part)[:3] or [HOLE] for part in expression.items[:_MOST_SPELLINGS]]
        return [
            "".join(one) for one, _ in zip(product(*parts), range(_MOST_SPELLINGS), strict=False)
        ]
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
    if isinstance(expression, ir.Call):
        if unit.written_name(index) in _FORMATTERS:
            return [with_holes(text) for text in each_of(*expression.arguments[:1])]
        return [
            text
            for place in _functions(engine, unit, expression)
            for text in _returned(engine, *place)
        ]
    return _of_name(engine, unit, index, depth)


def _of_name(engine: Engine, unit: Unit, index: int, depth: int) -> list[str]:
    expression, name = unit.expressions[index], unit.written_name(index)
    if isinstance(expression, ir.Member):
        owners = concrete(engine, engine.evaluate(unit, expression.owner))
        if classes := [v for v in owners if v.kind in values.OBJECTS_AND_CLASSES]:
            line = lineage(engine, *classes[0].place)
            return list(
                next(filter(None, (strings_kept(engine, *each, name) for each in line)), ())
            )
        if not (name.isupper() or any(owner.kind == values.MODULE for owner in owners)):
            return []
    elif isinstance(expression, ir.Name):
        scope = expression.scope
        while scope and name not in unit.scopes[scope].names:
            scope = unit.scopes[scope].parent
        if (bound := unit.scopes[scope].names.get(name)) is not None:
            return spellings(engine, unit, bound, depth)
    elif isinstance(expression, ir.ParameterRead) or not name:
        return []
    places = variables_named(engine, name)
    places = tuple([place for place in places if place[0] == unit.path]) or places
    return list(strings_kept(engine, places[0][0], "", places[0][1])) if len(places) == 1 else []


def _functions(engine: Engine, unit: Unit, call: ir.Call) -> list[tuple[str, str]]:
    return [value.place for value in engine.evaluate(unit, call.callee) if value.is_function][:1]


@query
def strings_kept(engine: Engine, path: str, key: str, name: str) -> tuple[str, ...]:
    """Return the strings that a class or a file keeps under a name."""
    unit = engine.unit(path)
    scope = unit.scopes.get(key)
    bound = [kept[name] for kept in (scope.names, scope.fields) if name in kept] if scope else []
    return tuple([text for index in bound for text in spellings(engine, unit, index)])


@query
def _returned(engine: Engine, path: str, key: str) -> tuple[str, ...]:
    unit = engine.unit(path)
    return tuple(spellings(engine, unit, unit.scopes[key].returned)) if key in unit.scopes else ()
