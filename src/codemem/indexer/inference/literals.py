"""Reads what one file's expressions spell out, for frameworks."""

from collections.abc import Iterator

from codemem.indexer.inference import ir
from codemem.indexer.inference.engine import Unit


def items(unit: Unit, index: int) -> Iterator[int]:
    """Yield each thing that a collection lists, or else the expression itself."""
    expression = unit.expressions[index]
    if isinstance(expression, ir.Either):
        inner = expression.alternatives + expression.ignored
    elif isinstance(expression, ir.Items) and expression.op == ir.TUPLE:
        inner = expression.items
    elif isinstance(expression, ir.Unary) and expression.op in (ir.SEQUENCE, ir.ELEMENT):
        inner = (expression.operand,)
    else:
        yield index
        return
    for one in inner:
        yield from items(unit, one)


def texts(unit: Unit, index: int) -> list[str]:
    """Return a string, or the strings of a collection."""
    found = (unit.expressions[one] for one in items(unit, index))
    return [expression.text for expression in found if isinstance(expression, ir.Text)]
