"""What one file adds to the project's tables: members, subclasses, arguments and fields."""

from collections.abc import Iterator

from codemem.indexer.inference import ir, values
from codemem.indexer.inference.calls import callees, runnable
from codemem.indexer.inference.classes import lineage
from codemem.indexer.inference.engine import Engine, Entry, Unit
from codemem.indexer.inference.functions import concrete, passed
from codemem.indexer.inference.memo import query
from codemem.indexer.inference.values import Value
from codemem.indexer.inference.variables import variables_declared
from codemem.schema.code import CLASS, TEST

LEARNING_ROUNDS = 2
FRAMEWORKS = ("frameworks",)
_DETACHED = {values.THIS: values.DECLARED, values.THIS_CLASS: values.SUBCLASS}


def declarations(engine: Engine, unit: Unit) -> list[Entry]:
    """Return the rows that need no other file."""
    rows = list(engine.rules.declarations(unit))
    rows += [(FRAMEWORKS, module) for module in engine.rules.frameworks(unit)]
    rows += variables_declared(unit)
    for key, scope in unit.scopes.items():
        if scope.owner:
            rows.append((("attached", scope.name), (unit.path, key)))
        if scope.kind == CLASS and ir.is_nameless(key):
            # Most object literals are data, and those of tests are doubles.
            functions = () if engine.rules.is_test(unit.path) else unit.defined_in(key)
            rows += [(("member", name), (unit.path, key)) for name in functions]
        elif scope.kind == CLASS:
            place = unit.path, key
            if engine.rules.common_methods is not None:
                rows.append((("class", scope.name.strip("_").lower()), place))
            for name in scope.names | scope.fields:
                inner = unit.scopes.get(f"{key}.{name}")
                if inner is None or not inner.flags & TEST:
                    rows.append((("member", name), place))
    return rows


def gather(engine: Engine, unit: Unit, unsettled: dict[str, list[int]]) -> list[Entry]:
    """Return this round's rows. `unsettled` keeps callees that a later round may know better."""
    rows = list(_lineages(engine, unit)) if engine.round == 1 else []
    every = unit.calls_by_callee if engine.rules.follows_arguments else {}
    again: list[int] = []
    for callee in unsettled.get(unit.path, every):
        if not (calls := _with_arguments(unit, every[callee])):
            continue
        engine.provisional = False
        found = _passed_arguments(engine, unit, calls)
        if engine.provisional:
            again.append(callee)
        if engine.provisional or engine.round == 1:
            rows += found
    unsettled[unit.path] = again
    if engine.round == LEARNING_ROUNDS:
        rows += engine.frameworks.rows(engine, unit)
    return list(dict.fromkeys([*rows, *_fields(engine, unit)]))


def _with_arguments(unit: Unit, calls: list[int]) -> list[ir.Call]:
    """Keep the calls that pass more than literals."""
    return [call for call in map(unit.call, calls) if not all(map(ir.is_plain, call.given))]


def _lineages(engine: Engine, unit: Unit) -> Iterator[Entry]:
    for key, scope in unit.scopes.items():
        if scope.bases:
            line = lineage(engine, unit.path, key)
            for ancestor in line[1:]:
                yield ("lineages", *ancestor), line


def _passed_arguments(engine: Engine, unit: Unit, calls: list[ir.Call]) -> list[Entry]:
    """Follow the arguments of calls that share a callee."""
    rows: list[Entry] = []
    for target in runnable(engine, callees(engine, unit, calls[0])):
        wanted = _open_parameters(engine, target.path, target.key)
        for call in calls if wanted else ():
            for name, argument in passed(engine, target, call):
                if name in wanted and not ir.is_plain(argument):
                    topic = "argument", target.path, target.key, name
                    rows += [(topic, _detached(v)) for v in engine.evaluate(unit, argument)]
    return rows


def _fields(engine: Engine, unit: Unit) -> Iterator[Entry]:
    for owner, name, assigned in unit.code.stores:
        for kind, path, key, _ in concrete(engine, engine.evaluate(unit, owner)):
            if kind in values.OBJECTS_AND_CLASSES:
                for value in engine.evaluate(unit, assigned):
                    yield ("field", name), ((path, key), _detached(value))


@query
def _open_parameters(engine: Engine, path: str, key: str) -> tuple[str, ...]:
    """Return the parameters whose declared type, if any, does not say what they hold."""
    unit = engine.unit(path)
    listed = unit.scopes[key].parameters if key in unit.scopes else ()
    return tuple(
        name
        for name, mode, declared, _ in listed
        if mode in ir.BY_NAME
        and (
            not declared
            or _is_open(engine.compute(unit, ir.ParameterRead(ir.PARAMETER, key, name)))
        )
    )


def _is_open(held: values.Values) -> bool:
    return any(value.kind == values.ARGUMENT for value in held)


def _detached(value: Value) -> Value:
    """Prepare a value to leave its function, where `self` would mean another object."""
    if value.kind in _DETACHED:
        return value.as_kind(_DETACHED[value.kind])
    return Value(values.OPAQUE) if value.kind == values.EXTERNAL else value
