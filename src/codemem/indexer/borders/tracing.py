"""Finds the trails from outside imports that lead to what an expression holds."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, cast

from codemem.indexer.facets.borders import BORDERS, Ecosystem
from codemem.indexer.facets.registry import registry_of
from codemem.indexer.generic import operations
from codemem.indexer.generic.resolution.modules import module_at
from codemem.indexer.generic.resolution.packages import PackageRules
from codemem.indexer.generic.resolution.rules import rules_of
from codemem.indexer.generic.spelling import enclosing, qualify
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.calls import callees, targets
from codemem.indexer.inference.classes import declaration, lineage, member_names
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.functions import concrete
from codemem.indexer.inference.memo import query
from codemem.indexer.inference.values import Value, Values
from codemem.indexer.registry import BY_LANGUAGE
from codemem.schema import trails
from codemem.schema.code import CLASS
from codemem.schema.trails import ELEMENT, INSTANCE, VALUE, Trail, Trails, into, out_of

_MOST_TRAILS, _LONGEST_TRAIL = 8, 24


def ecosystem_of(engine: Engine, path: str) -> Ecosystem | None:
    language = engine.tree.languages.get(path)
    ecosystem = BORDERS.if_any(BY_LANGUAGE[language].family) if language else None
    return ecosystem if ecosystem and language not in ecosystem.left_out else None


class Tracer:
    """It lasts for one query, or for one file's own border."""

    def __init__(self, engine: Engine, unit: Unit) -> None:
        self.engine, self.unit = engine, unit
        self.ecosystem = cast(Ecosystem, ecosystem_of(engine, unit.path))
        self._traced: dict[int, Trails] = {}

    def trace(self, index: int | None) -> Trails:
        if index is None or ir.is_plain(index):
            return ()
        if index not in self._traced:
            self._traced[index] = ()  # For a name that is bound to itself.
            expression = self.unit.expressions[index]
            if operation := _OPERATIONS.get(expression.op):
                found = dict.fromkeys(operation(self, expression))
                self._traced[index] = tuple(found) if len(found) <= _MOST_TRAILS else ()
        return self._traced[index]

    def each(self, indexes: Iterable[int]) -> list[Trail]:
        return [trail for index in indexes for trail in self.trace(index)]

    def objects(self, type_index: int) -> Trails:
        return then(self.trace(type_index), INSTANCE)

    def returned(self, scope: ir.Scope) -> Trails:
        return self.objects(scope.declared) or self.trace(scope.returned)

    def imported(self, specifier: str) -> Iterable[Trail]:
        if taken := self.ecosystem.taken_from(self.engine, self.unit, specifier):
            return self._in_module(*taken)
        return filter(None, [self.ecosystem.outside(self.engine, self.unit, specifier)])

    def call_step(self, call: ir.Call) -> str:
        is_spread = any(self.unit.expressions[a].op == operations.SPREAD for a in call.arguments)
        is_counted = self.engine.rules.overloads and not is_spread
        return f"({len(call.given)})" if is_counted else trails.CALL

    def bound_name(self, key: str, name: str) -> Iterable[Trail]:
        while key:
            scope = self.unit.scopes[key]
            if scope.kind != CLASS and name in scope.names:
                return self.trace(scope.names[name])
            key = scope.parent
        names = self.unit.scopes[""].names
        return self.trace(names[name]) if name in names else self._from_wildcards(name)

    def _global(self, name: operations.Global) -> Iterable[Trail]:
        engine, unit = self.engine, self.unit
        for namespace in enclosing(name.namespace):
            if (index := unit.scopes[""].names.get(qualify(namespace, name.name))) is not None:
                return self.trace(index)
        if isinstance(engine.rules, PackageRules):
            package = module_at(unit.path, engine.rules.package_of(unit))
            if siblings := self._in_module(package, name.name):
                return siblings
        if any(value.path and value.kind != values.MODULE for value in engine.compute(unit, name)):
            return ()
        free = self.ecosystem.free_name(engine, unit, name.name)
        return filter(None, [free, *self._from_wildcards(name.name)])

    def _from_wildcards(self, name: str) -> Trails:
        wanted = self.ecosystem.wildcards(self.unit) if self.ecosystem.may_be_wildcard(name) else ()
        return then(self.each(wanted), name)

    def _in_module(self, module: Value, name: str) -> list[Trail]:
        binders = self.ecosystem.binders(self.engine, module, name)
        return [trail for binder in binders for trail in _top_trails(self.engine, *binder)]

    def _member(self, member: ir.Member) -> Iterator[Trail]:
        engine, name = self.engine, member.name
        if any(value.is_class for value in engine.compute(self.unit, member)):
            return
        yield from then(self.trace(member.owner), name)
        for owner in concrete(engine, engine.evaluate(self.unit, member.owner)):
            if owner.kind == values.MODULE:
                yield from self._in_module(owner, name)
            elif owner.kind in values.OBJECTS_AND_CLASSES or owner.kind == values.PARENT:
                yield from _member_trails(engine, *owner.place, name, owner.kind == values.PARENT)

    def _call(self, call: ir.Call) -> Iterator[Trail]:
        engine, unit = self.engine, self.unit
        yield from then(self.trace(call.callee), self.call_step(call))
        called, cast_function = callees(engine, unit, call), self.ecosystem.cast_function
        if cast_function and call.arguments and Value(values.EXTERNAL, "", cast_function) in called:
            yield from self.objects(call.arguments[0])
        functions = tuple(value for value in called if value.is_function)
        for function in targets(engine, unit, functions, call):
            yield from _result_trails(engine, *function.place)

    def _parameter(self, read: ir.ParameterRead) -> Iterable[Trail]:
        for one in self.unit.scopes[read.function].parameters:
            if one.name == read.name and one.mode not in (ir.REST, ir.KEYWORD_REST):
                return self.objects(one.declared) or self.trace(one.default)
        return ()

    def _subscript(self, subscript: ir.Subscript) -> Iterator[Trail]:
        arguments, position = subscript.arguments, subscript.position
        subject = self.trace(subscript.subject)
        for value in self.engine.evaluate(self.unit, subscript.subject):
            if value.kind == values.EXTERNAL and arguments and position is None:
                applied = self.engine.rules.external_type(value.key, _markers(arguments))
                yield from subject or self._marked(applied)
                return
        yield from then(subject, out_of(ELEMENT, VALUE, str(position)))

    def _applied(self, generic: operations.Applied) -> Iterable[Trail]:
        applied = rules_of(self.engine).library.generic(generic.name, _markers(generic.arguments))
        return self.trace(generic.base) if applied is None else self._marked(applied)

    def _marked(self, applied: Values) -> Iterator[Trail]:
        """Put the trails of a generic type's arguments where their markers have ended up."""
        for value, steps in unpacked(applied):
            if value.kind == values.VARIABLE:
                yield from then(self.objects(int(value.key)), *steps)

    def _special(self, special: ir.Special) -> Iterable[Trail]:
        first, *others = special.operands
        if special.name == "entered":
            return then(self.trace(first), trails.ENTER)
        if special.name in ("declared", "caught"):
            return self.objects(first) or self.each(others)
        return ()

    def _first(self, first: operations.First) -> Trails:
        for candidate in first.candidates:
            found = self.trace(candidate)
            if found or any(value.path for value in self.engine.evaluate(self.unit, candidate)):
                return found
        return ()


def then(found: Iterable[Trail], *steps: str) -> Trails:
    """Take further steps, and leave out the trails that they cannot follow."""
    for step in steps:
        found = [longer for trail in found if (longer := _extended(trail, step))]
    return tuple(found)


def _extended(trail: Trail, step: str) -> Trail:
    slot = trails.slot_entered(trail[-1])
    if step == INSTANCE and (slot or trail[-1] == INSTANCE):
        return trail
    if slot and (slots := trails.slots_left(step)):
        return trail[:-1] if slot in slots else ()
    if slot and not step.startswith("<") and step not in registry_of(trail[0]).pickers:
        return ()
    return (*trail, step) if len(trail) < _LONGEST_TRAIL else ()


def unpacked(found: Values, steps: Trail = ()) -> Iterator[tuple[Value, Trail]]:
    """Yield values and what their containers hold, each with the steps that put it there."""
    for value in found:
        if value.kind == values.TUPLE:
            for position, group in enumerate(value.contents):
                yield from unpacked(group, (into(str(position)), *steps))
        elif value.kind in values.CONTAINERS:
            slot = VALUE if value.kind == values.MAPPING else ELEMENT
            yield from unpacked(value.last, (into(slot), *steps))
        elif value.kind == values.TYPE:
            yield from unpacked(value.first, steps)
        else:
            yield value, steps


def _markers(arguments: Iterable[int]) -> list[Values]:
    return [(Value(values.VARIABLE, "", str(argument)),) for argument in arguments]


def inherited(engine: Engine, path: str, key: str) -> list[Trail]:
    """Return the trails of a class's outside ancestors."""
    return [trail for entry in lineage(engine, path, key) for trail in _base_trails(engine, *entry)]


def _tracer(engine: Engine, path: str) -> Tracer:
    return Tracer(engine, engine.unit(path))


@query
def _top_trails(engine: Engine, path: str, name: str) -> Trails:
    if not ecosystem_of(engine, path):
        return ()
    tracer = _tracer(engine, path)
    if (index := tracer.unit.scopes[""].names.get(name)) is not None:
        return tracer.trace(index)
    passed_on = tracer.ecosystem.passed_on(tracer.unit).get("", ())
    return then(tracer.each(passed_on), name.rpartition(".")[2])


@query
def _result_trails(engine: Engine, path: str, key: str) -> Trails:
    scope = engine.unit(path).scopes.get(key)
    return _tracer(engine, path).returned(scope) if scope else ()


@query
def _base_trails(engine: Engine, path: str, key: str) -> Trails:
    scope = engine.unit(path).scopes.get(key)
    return tuple(_tracer(engine, path).each(scope.bases)) if scope else ()


@query
def _own_trails(engine: Engine, path: str, key: str, name: str) -> Trails:
    scope = engine.unit(path).scopes.get(key)
    held = [names[name] for names in (scope.names, scope.fields) if name in names] if scope else []
    return tuple(_tracer(engine, path).each(held))


@query
def _member_trails(engine: Engine, path: str, key: str, name: str, is_super: bool) -> Trails:
    skipped = 1 if is_super else 0
    declared = declaration(engine, path, key, name, skipped)
    if declared is None:
        return then(dict.fromkeys(inherited(engine, path, key)), INSTANCE, name)
    found = [
        trail
        for getter in declared.bound
        if getter.kind == values.GETTER
        for trail in _result_trails(engine, *getter.place)
    ]
    for entry in lineage(engine, path, key)[skipped:]:
        names = member_names(engine, *entry)
        if name in names.bound or name in names.fields:
            found += _own_trails(engine, *entry, name)
        if name in names.bound:
            break
    return tuple(found)


_OPERATIONS: dict[int, Callable[[Tracer, Any], Iterable[Trail]]] = {
    ir.NAME: lambda t, e: t.bound_name(e.scope, e.name),
    ir.PARAMETER: Tracer._parameter,
    ir.IMPORT: lambda t, e: t.imported(e.specifier),
    ir.MEMBER: Tracer._member,
    ir.CALL: Tracer._call,
    ir.EITHER: lambda t, e: t.each(e.alternatives),
    ir.INSTANCE: lambda t, e: t.objects(e.operand),
    ir.INDEX: Tracer._subscript,
    ir.ELEMENT: lambda t, e: then(t.trace(e.operand), out_of(ELEMENT)),
    ir.SEQUENCE: lambda t, e: then(t.trace(e.operand), into(ELEMENT)),
    ir.MAPPING: lambda t, e: then(t.trace(e.value), into(VALUE)),
    ir.TUPLE: lambda t, e: [
        trail for n, item in enumerate(e.items) for trail in then(t.trace(item), into(str(n)))
    ],
    ir.NARROWED: lambda t, e: t.objects(e.tested),
    ir.SPECIAL: Tracer._special,
    operations.GLOBAL: Tracer._global,
    operations.FIRST: Tracer._first,
    operations.APPLIED: Tracer._applied,
    operations.NTH_RESULT: lambda t, e: then(t.trace(e.results), out_of(str(e.position))),
    operations.PAYLOAD: lambda t, e: then(t.trace(e.subject), out_of(ELEMENT)),
}
