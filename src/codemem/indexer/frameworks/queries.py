"""What an ORM's query is to inference: a sequence of its model's objects, with a key of its own."""

from collections.abc import Collection

from codemem.indexer.inference import values
from codemem.indexer.inference.values import OUTSIDE, Value, Values, holding


def query_of(orm: str, rows: Values) -> Values:
    objects = tuple([row.with_detail() for row in values.instances(rows) or rows if row.is_object])
    return (Value(values.SEQUENCE, "", orm, (objects,)),) if objects else ()


def query_method(query: Values, name: str, one: Collection[str], plain: Collection[str]) -> Values:
    """`one` are the methods that give a row, and `plain` those that give none. The rest refine."""
    rows = values.union([each.first for each in query if each.kind == values.SEQUENCE])
    if name in plain:
        return OUTSIDE
    return holding(values.CALLABLE, rows if name in one else query)
