"""Notes where a file calls what is known to be a library's, and so no namesake in the project."""

from codemem.indexer.inference import ir, values
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.handed import base_name
from codemem.indexer.inference.values import Values
from codemem.schema.code import OF_CONTAINER, OF_DECLARED_TYPE

_DECLARED = (ir.PARAMETER, ir.INSTANCE)


class OutsideNames:
    def __init__(self, engine: Engine, unit: Unit) -> None:
        self._engine, self._unit = engine, unit
        self._lines: dict[str, set[int]] = {}

    def note(self, index: int, held: Values, sites: list[ir.Site]) -> None:
        """`held` is what the expression holds, none of which is the project's."""
        if name := self._dotted_name(index, held):
            self._lines.setdefault(name, set()).update([line for _, line in sites])

    def note_free_name(self, index: int, sites: list[ir.Site]) -> None:
        """Some languages take every name that is not the project's for an outside type."""
        unit, head = self._unit, getattr(self._unit.expressions[index], "owner", index)
        is_name = unit.expressions[head].op in self._engine.rules.operations
        held = self._engine.evaluate(unit, head) if is_name else ()
        if held and all(map(base_name, held)):
            name = f"{unit.written_name(head)}.{unit.written_name(index)}"
            self._lines.setdefault(name, set()).update([line for _, line in sites])

    def lines(self) -> dict[str, list[int]]:
        return {name: sorted(lines) for name, lines in sorted(self._lines.items())}

    def _dotted_name(self, index: int, held: Values) -> str:
        """What a library's function returns may be one of ours, so its members are left out."""
        unit = self._unit
        name, expression = unit.written_name(index), unit.expressions[index]
        dotted = held[0].key if held[0].kind == values.EXTERNAL else ""
        if not isinstance(expression, ir.Member):
            is_imported = expression.op in (ir.NAME, ir.IMPORT) and dotted.endswith(f".{name}")
            return dotted if is_imported else ""
        if dotted and self._is_written_out(index, dotted):
            return dotted
        owners = self._engine.evaluate(unit, expression.owner)
        if owners and all(owner.kind in values.CONTAINERS for owner in owners):
            return f"{OF_CONTAINER}.{name}"
        is_declared = unit.expressions[expression.owner].op in _DECLARED and values.is_foreign(
            owners
        )
        return f"{OF_DECLARED_TYPE}.{name}" if is_declared else ""

    def _is_written_out(self, index: int, dotted: str) -> bool:
        """As `os.path.join` is. A member of a variable has the name of its type instead."""
        unit, names = self._unit, []
        while isinstance(member := unit.expressions[index], ir.Member):
            names.append(unit.written_name(index))
            index = member.owner
        path = ".".join([unit.written_name(index), *reversed(names)])
        return not isinstance(member, ir.Call) and f".{dotted}".endswith(f".{path}")
