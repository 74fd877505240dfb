"""Notes where a file calls what is known to be a library's, and so no namesake in the project."""

from codemem.indexer.inference import ir, values
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.values import Values

_DECLARED = (ir.PARAMETER, ir.INSTANCE)


class OutsideNames:
    def __init__(self, engine: Engine, unit: Unit) -> None:
        self._engine, self._unit = engine, unit
        self._lines: dict[str, set[int]] = {}

    def note(self, index: int, held: Values, sites: list[ir.Site]) -> None:
        """`held` is what the expression holds, none of which is the project's."""
        if name := self._dotted_name(index, held):
            self._lines.setdefault(name, set()).update([line for _, line in sites])

    def lines(self) -> dict[str, list[int]]:
        return {name: sorted(lines) for name, lines in sorted(self._lines.items())}

    def _dotted_name(self, index: int, held: Values) -> str:
        """Return `re.sub` for what is imported, and `.append` for a member of a library's type."""
        name, expression = self._unit.written_name(index), self._unit.expressions[index]
        if held[0].kind == values.EXTERNAL and held[0].key.endswith(f".{name}"):
            return held[0].key
        if not isinstance(expression, ir.Member):
            return ""
        owners = self._engine.evaluate(self._unit, expression.owner)
        if (
            owners == values.OUTSIDE
            and self._unit.expressions[expression.owner].op not in _DECLARED
        ):
            return ""  # What a library gives may be one of ours.
        return "" if any(owner.kind in values.OBJECTS for owner in owners) else f".{name}"
