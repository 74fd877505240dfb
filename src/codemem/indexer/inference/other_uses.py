"""Writes one file's USES: what it passes, stores, reads and writes, and what its syntax runs."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import filterfalse

from codemem.indexer.inference import ir, values
from codemem.indexer.inference.dispatch import functions
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.uses import Uses
from codemem.indexer.inference.values import Location, Value
from codemem.indexer.inference.variables import (
    SETTER,
    members_by_name,
    variable_of_module,
    variable_seen,
)
from codemem.schema.code import CALLS, FIELD, FUNCTION, IMPORTS, RUNS_WHEN_LOADED, USES, Edge

_REGISTERS = r"(?i)^(?:on|once|use|connect|atexit)$|register|subscribe|^handle|^add\w*(?:er|back)$"
_MOST_FUNCTIONS = 4
_WITH_MEMBERS = values.OBJECTS_AND_CLASSES | {values.PARENT}


class OtherUses:
    def __init__(self, engine: Engine, unit: Unit, uses: Uses, edges: list[Edge]) -> None:
        """`edges` are the file's imports and calls."""
        self._engine, self._unit, self._edges = engine, unit, edges
        self._owners = uses.held
        self._lines: dict[tuple[str, str, str, str], set[int]] = {}
        self._imports = {edge.path: set(edge.names) for edge in edges if edge.kind == IMPORTS}

    def edges(self) -> Iterator[Edge]:
        code = self._unit.code
        for index, sites in code.reads.items():
            self._read(index, sites)
        for index, sites in code.annotations.items():
            self._variable(index, "annotation", sites)
        for index, sites in code.writes.items():
            self._write(index, sites)
        for (index, operation), sites in code.implied.items():
            self._implied(index, operation, sites)
        self._calls_outside_functions()
        for (source, path, key, label), lines in self._lines.items():
            yield Edge(USES, source, path, key, label, tuple(sorted(lines)))

    def _add(self, place: Location, label: str, sites: Iterable[ir.Site]) -> None:
        unit, (path, key) = self._unit, place
        for site in sites:
            if (source := unit.holder(site)) != key or path != unit.path:
                self._lines.setdefault((source, path, key, label), set()).add(site[1])

    def _read(self, index: int, sites: list[ir.Site]) -> None:
        engine, unit = self._engine, self._unit
        expression = unit.expressions[index]
        if isinstance(expression, ir.Member):
            owners = self._owners(expression.owner)
            for owner in owners:
                if owner.kind in _WITH_MEMBERS:
                    self._member(owner, expression.name, index, sites)
            # An object literal has no definitions of its own, only those that it holds.
            if not any(v.kind == values.MODULE or ir.is_nameless(v.key) for v in owners):
                return
        held = engine.evaluate(unit, index)
        held = tuple([value for value in held if value.kind != values.GETTER])
        name = unit.written_name(index)
        named = [value for value in held if _is_called(value, name)]
        renamed = [value for value in held if len(held) == 1 and value.is_function]
        for value in named[:_MOST_FUNCTIONS] or renamed:
            # In a function, a class has a REFERENCES edge.
            own = sites if value.is_function else [site for site in sites if not site[0]]
            self._named(value.place, index, own)
        if not named and not (held and held[0].kind == values.MODULE):
            self._variable(index, "read", sites)

    def _variable(self, index: int, label: str, sites: list[ir.Site]) -> None:
        engine, unit = self._engine, self._unit
        expression, name = unit.expressions[index], unit.written_name(index)
        held = engine.evaluate(unit, index)
        if held and (_is_called(held[0], name) or _is_imported_from_outside(held[0], name)):
            return
        if isinstance(expression, ir.Member):
            modules = (v for v in self._owners(expression.owner) if v.kind == values.MODULE)
            found = next(filter(None, (variable_of_module(engine, m, name) for m in modules)), None)
        else:
            found = variable_seen(engine, unit, name, self._imports) if name else None
        if found:
            self._add(found, label, sites)

    def _member(self, owner: Value, name: str, index: int, sites: list[ir.Site]) -> None:
        found = members_by_name(self._engine, owner.path, owner.key).get(name)
        if found and found.kind == FIELD:
            self._add(found[1:], "read", sites)
        elif found:
            self._named(found[1:], index, sites)
        elif self._engine.rules.detached_methods:
            for method in functions(self._engine, owner.path, owner.key, name, 0):
                self._named(method.place, index, sites)

    def _write(self, index: int, sites: list[ir.Site]) -> None:
        member = self._unit.expressions[index]
        if not isinstance(member, ir.Member):
            return
        for owner in self._owners(member.owner):
            if owner.kind in _WITH_MEMBERS:
                known = members_by_name(self._engine, owner.path, owner.key)
                if setter := known.get(f"{member.name} {SETTER}"):
                    self._add(setter[1:], "implicit", sites)
                elif (field := known.get(member.name)) and field.kind == FIELD:
                    self._add(field[1:], "written", sites)
            elif owner.kind == values.MODULE:
                self._variable(index, "written", sites)

    def _implied(self, index: int, operation: str, sites: list[ir.Site]) -> None:
        for owner in self._owners(index):
            # `raise Error` makes an object of a class. The rest work on objects.
            if owner.is_class if operation == "raise" else owner.is_object:
                known = members_by_name(self._engine, owner.path, owner.key)
                for name in self._engine.rules.implied_methods.get(operation, ()):
                    if (method := known.get(name)) and method.kind == FUNCTION:
                        self._add(method[1:], "implicit", sites)

    def _calls_outside_functions(self) -> None:
        """CALLS gives them to the file. They are also a class's, a constant's or a decoration's."""
        unit = self._unit
        found = [
            ((edge.path, edge.target), line)
            for edge in self._edges
            if edge.kind == CALLS and not edge.source
            for line in edge.lines
        ]
        for call, sites in unit.code.calls.items():
            for caller, line in sites:
                if not caller:
                    called = self._engine.evaluate(unit, unit.call(call).callee)
                    found += [(value.place, line) for value in called if value.is_class]
        for place, line in found:
            if holder := unit.holder(("", line)):
                label = "decorator" if line < self._name_lines[holder] else RUNS_WHEN_LOADED
                self._add(place, label, [(holder, line)])

    def _named(self, place: Location, index: int, sites: list[ir.Site]) -> None:
        """Add the uses of a function or class that is named and not called.

        An expression does not know its lines, so each call that takes it claims the next of them.
        """
        if not sites:
            return
        unit = self._unit
        calls = sorted(
            (line, caller, unit.written_name(call))
            for call in self._receivers.get(index, ())
            for caller, line in unit.code.calls[call]
        )
        for site in sorted(sites, key=lambda site: site[1]):
            label = "referenced" if index in self._having_members else "stored"
            if begun := [call for call in calls if call[0] <= site[1] and call[1] == site[0]]:
                calls.remove(begun[-1])
                label = "registered" if re.search(_REGISTERS, begun[-1][2]) else "passed"
            self._add(place, label, [site])

    @cached_property
    def _name_lines(self) -> dict[str, int]:
        return {span.key: span.line for span in self._unit.spans}

    @cached_property
    def _receivers(self) -> dict[int, list[int]]:
        """The calls that each expression is passed to."""
        unit, reads = self._unit, self._unit.code.reads
        found: dict[int, list[int]] = defaultdict(list)
        for call in unit.code.calls:
            for argument in filterfalse(ir.is_plain, unit.call(call).given):
                for item in [argument] if argument in reads else unit.items(argument):
                    found[item].append(call)
        return found

    @cached_property
    def _having_members(self) -> set[int]:
        return {each.owner for each in self._unit.expressions if isinstance(each, ir.Member)}


def _is_called(value: Value, name: str) -> bool:
    """Say whether a value is the definition itself, and not what some variable holds."""
    if not (value.is_function or value.is_class):
        return False
    return value.key.partition("#")[0].rpartition(".")[2] == name


def _is_imported_from_outside(value: Value, name: str) -> bool:
    return value.kind == values.EXTERNAL and value.key.rpartition(".")[2] == name
