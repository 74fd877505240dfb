"""Writes one file's CALLS and REFERENCES: an edge for each pair of ends, with all of its lines."""

from collections.abc import Iterator

from codemem.indexer.inference import ir, values
from codemem.indexer.inference.calls import targets
from codemem.indexer.inference.classes import declaration, property_names
from codemem.indexer.inference.dispatch import (
    functions,
    guess,
    next_in_subclasses,
    overrides_reached,
)
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.functions import concrete, header
from codemem.indexer.inference.members import runs_when_read
from codemem.indexer.inference.outside_names import OutsideNames
from codemem.indexer.inference.values import Value, Values
from codemem.schema.code import CALLS, REFERENCES, Edge, symbol_of

EXACT, INFERRED, DISPATCH, GUESS = _SUREST_FIRST = "exact", "inferred", "dispatch", "guess"
_NAMED = (ir.NAME, ir.DEFINITION, ir.IMPORT, ir.SPECIAL)
_OWN_RECEIVERS = (ir.SELF, ir.SUPER)
_WITH_MEMBERS = values.OBJECTS_AND_CLASSES | {values.PARENT}
_MOST_CALLBACKS = 4

_Sites = list[ir.Site]


class Uses:
    def __init__(self, engine: Engine, unit: Unit) -> None:
        self._engine, self._unit = engine, unit
        self._calls: dict[tuple[str, str, str], tuple[str, list[int]]] = {}
        self._references: dict[tuple[str, str, str, str], list[int]] = {}
        self._held: dict[int, Values] = {}
        self.outside = OutsideNames(engine, unit)
        self.unknown_calls = 0

    def edges(self) -> Iterator[Edge]:
        engine, unit = self._engine, self._unit
        for callee, calls in unit.calls_by_callee.items():
            self._callee(callee, calls)
        for index, sites in unit.code.reads.items():
            self._read(index, sites)
        for index, sites in unit.code.writes.items() if engine.rules.has_whole_properties else ():
            if isinstance(written := unit.expressions[index], ir.Member):
                found = self._properties(written)
                own = [each for each in found if header(engine, *each.place).name == written.name]
                self._run_accessors(own, written, sites)  # Not a getter of another name.
                self._guess_property(written, sites)
        for index, sites in unit.code.annotations.items():
            self._refer(engine.evaluate(unit, index), "type_annotation", sites)
        for (caller, path, key), (label, lines) in self._calls.items():
            yield Edge(CALLS, caller, path, key, label, tuple(sorted(lines)))
        for (caller, path, key, label), lines in self._references.items():
            yield Edge(REFERENCES, caller, path, key, label, tuple(sorted(lines)))

    def _callee(self, index: int, calls: list[int]) -> None:
        engine, unit = self._engine, self._unit
        callee, held = unit.expressions[index], engine.evaluate(unit, index)
        if held and values.is_foreign(held):
            self.outside.note(index, held, unit.sites_of(calls))
            if engine.rules.guesses_behind_libraries and isinstance(callee, ir.Member):
                self._guess(callee, (), calls)
            return
        if held and held[0].kind in (values.TYPE, values.CALLABLE):
            self.outside.note_free_name(index, unit.sites_of(calls))
        called = concrete(engine, held)
        if not called:
            self.unknown_calls += len(unit.sites_of(calls))
            if isinstance(callee, ir.Member):
                self._unresolved(callee, calls)
            return
        first = called[0]
        is_one = len(called) == 1 or (engine.rules.overloads and first.kind not in _WITH_MEMBERS)
        is_exact = called is held and is_one and self._is_written(callee, first)
        # Without overloads, the arguments make no difference.
        for group in [[call] for call in calls] if engine.rules.overloads else [calls]:
            sites = unit.sites_of(group)
            found = targets(engine, unit, called, unit.call(group[0]))
            if len(found) > _MOST_CALLBACKS and not is_exact:
                # A table of functions, or plumbing. Only a matching name says that one is meant.
                found = [f for f in found if _name_of(f) == _written_name(callee)]
            label = EXACT if is_exact else INFERRED
            if engine.rules.overloads and _are_overloads(found):
                label = GUESS
            self._reach(found, label, sites, callee)
            self._refer(called, "instantiation", sites)

    def _unresolved(self, callee: ir.Member, calls: list[int]) -> None:
        engine, unit = self._engine, self._unit
        receivers, written = self._receivers(callee), unit.expressions[callee.owner].op
        if written == ir.SUPER:
            found = [
                f for parent in receivers for f in next_in_subclasses(engine, parent, callee.name)
            ]
            self._reach(found, DISPATCH, unit.sites_of(calls), callee)
        elif written != ir.SELF:
            self._guess(callee, receivers, calls)

    def _guess(self, callee: ir.Member, receivers: Values, calls: list[int]) -> None:
        """Go by names when the receiver is unknown, or was inferred to be what it cannot be."""
        engine, unit = self._engine, self._unit
        for kind, path, key, _ in receivers:
            if kind not in values.OBJECTS or declaration(engine, path, key, callee.name, 0):
                return
        for method in guess(engine, unit, callee):
            fitting = [call for call in calls if engine.rules.accepts(engine, unit, method, call)]
            self._reach([method], GUESS, unit.sites_of(fitting), callee)

    def _read(self, index: int, sites: _Sites) -> None:
        engine, expression = self._engine, self._unit.expressions[index]
        owners = self._receivers(expression) if isinstance(expression, ir.Member) else None
        if owners is None or values.MODULE in [owner.kind for owner in owners]:
            held = engine.evaluate(self._unit, index)
            self._refer(held, "usage", sites)
            if engine.rules.has_whole_properties:  # One may stand outside any class.
                self._run_accessors([v for v in held if v.kind == values.GETTER], expression, sites)
        if isinstance(expression, ir.Member):
            self._run_accessors(self._properties(expression), expression, sites)
            self._guess_property(expression, sites)

    def _guess_property(self, member: ir.Member, sites: _Sites) -> None:
        engine = self._engine
        if not engine.rules.guesses_properties:
            return
        guessed = guess(engine, self._unit, member)
        properties = [each for each in guessed if runs_when_read(engine, each, member)]
        if properties and not self._properties(member):
            self._reach(properties, GUESS, sites, member)

    def _properties(self, member: ir.Member) -> list[Value]:
        engine, name, getters = self._engine, member.name, []
        for owner in self._receivers(member):
            kind, path, key, _ = owner
            is_static_too = engine.rules.has_whole_properties or engine.rules.has_static_properties
            has_them = kind in _WITH_MEMBERS and (is_static_too or not owner.is_class)
            if has_them and name in property_names(engine, path, key):
                found = functions(engine, path, key, name, int(kind == values.PARENT))
                getters += [f.as_method_of(owner) for f in found if f.kind == values.GETTER]
        if getters or not engine.rules.has_extensions:
            return getters
        extensions = engine.rules.extensions(engine, self._unit, member)
        return [each for each in extensions if runs_when_read(engine, each, member)]

    def _run_accessors(
        self, getters: list[Value], expression: ir.Expression, sites: _Sites
    ) -> None:
        if getters:
            label = EXACT if self._is_written(expression, getters[0]) else INFERRED
            self._reach(getters, label, sites, expression)

    def _receivers(self, member: ir.Member) -> Values:
        return self.held(member.owner)

    def held(self, index: int) -> Values:
        """Return what an expression holds, with what callers pass for an untyped parameter."""
        found = self._held.get(index)
        if found is None:
            engine = self._engine
            found = self._held[index] = concrete(engine, engine.evaluate(self._unit, index))
        return found

    def _is_written(self, callee: ir.Expression, called: Value) -> bool:
        """Say whether scopes and imports lead to what is called, with no type worked out."""
        expressions = self._unit.expressions
        if isinstance(callee, ir.Member):
            owner = expressions[callee.owner]
            if isinstance(owner, ir.Unary) and owner.op == ir.TYPE_OF:
                owner = expressions[owner.operand]
            if owner.op in _OWN_RECEIVERS:
                return (
                    called.is_function and callee.name == header(self._engine, *called.place).name
                )
        while isinstance(callee, ir.Member):
            held = self._engine.evaluate(self._unit, callee.owner)
            if any(value.kind not in (values.MODULE, values.CLASS) for value in held):
                return False
            callee = expressions[callee.owner]
        is_name = callee.op in _NAMED or callee.op in self._engine.rules.operations
        return is_name and not called.is_object

    def _reach(self, found: list[Value], label: str, sites: _Sites, callee: ir.Expression) -> None:
        labels = {target.place: label for target in found}
        if not isinstance(callee, ir.Member) or self._unit.expressions[callee.owner].op != ir.SUPER:
            # A guess between overloads says too little to pass on to their overrides.
            is_choice = label == GUESS and self._engine.rules.overloads and len(labels) > 1
            stands_alone = is_choice or (
                label == GUESS and not self._engine.rules.guesses_overrides
            )
            for method in [t for t in found if t.kind == values.METHOD and not stands_alone]:
                for override in overrides_reached(self._engine, self._unit.path, method):
                    labels.setdefault(override.place, GUESS if label == GUESS else DISPATCH)
        for (path, key), how in labels.items():
            for caller, line in sites:
                surest, lines = self._calls.setdefault((caller, path, key), (how, []))
                lines.append(line)
                if how != surest and _SUREST_FIRST.index(how) < _SUREST_FIRST.index(surest):
                    self._calls[caller, path, key] = how, lines

    def _refer(self, found: Values, label: str, sites: _Sites) -> None:
        for kind, path, key, _ in found:
            if kind in values.CLASSES:
                for caller, line in sites:
                    if caller:
                        self._references.setdefault((caller, path, key, label), []).append(line)


def _are_overloads(found: list[Value]) -> bool:
    """Say whether the arguments left a choice between namesakes, of which only one runs."""
    places = {target.place for target in found}
    return len(places) > len({(path, symbol_of(key)) for path, key in places})


def _name_of(definition: Value) -> str:
    return symbol_of(definition.key).split(".")[-1]


def _written_name(callee: ir.Expression) -> str:
    if isinstance(callee, ir.Defined):
        return callee.key
    return callee.name if isinstance(callee, ir.Name | ir.Member | ir.ParameterRead) else ""
