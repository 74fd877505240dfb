"""The graph's entities, and the edges from one memory to another."""

from collections.abc import Sequence

from codemem.cypher.sink import GraphSink
from codemem.memory.entities import entities_of, known_entities, names_in, relations_of
from codemem.memory.ids import derived_id
from codemem.schema.graph import FROM, MEMORY_TABLE, TO, Row
from codemem.schema.memory import (
    EPISODIC,
    LINEAGE,
    PROCEDURAL,
    SEMANTIC,
    WORKING,
    Record,
)


def add_lineage(sink: GraphSink, records: Sequence[Record], types: dict[str, str]) -> None:
    """`types` holds the type of every memory in the graph, by id."""
    for record in records:
        for how in LINEAGE:
            for other in getattr(record, how):
                if edge := _lineage_edge(record, how, types.get(other)):
                    ends = (MEMORY_TABLE[record.type], MEMORY_TABLE[types[other]])
                    table, properties = edge
                    sink.rows(table, ends)({FROM: record.id, TO: other, **properties})


def _lineage_edge(record: Record, how: str, other_type: str | None) -> tuple[str, Row] | None:
    """Return the table that joins these two types, if one does, and the edge's properties."""
    edges: dict[tuple[str, str | None], tuple[str, Row]] = {
        (PROCEDURAL, PROCEDURAL): ("BUILDS_ON", {"relationship_type": how}),
        (EPISODIC, EPISODIC): ("RECALLS", {"recall_reason": how}),
    }
    if how != "supersedes":  # These have no property that could say so.
        edges |= {
            (SEMANTIC, EPISODIC): ("DERIVES_FROM", {"extraction_method": "stated"}),
            (PROCEDURAL, SEMANTIC): ("REFERENCES", {"reference_type": "usage", "context": how}),
            (WORKING, SEMANTIC): ("ACTIVATES", {"timestamp": record.created_at}),
        }
    return edges.get((record.type, other_type))


def add_entities(sink: GraphSink, records: Sequence[Record]) -> None:
    known = known_entities(records)
    for entity in known.values():
        sink.rows("Entity")(
            {"entity_id": _entity_id(entity.name), "name": entity.name, "kind": entity.kind}
        )
    superseded = {other for record in records for other in record.supersedes}
    for record in records if known else ():
        roles = dict.fromkeys(sorted(names_in(record) & known.keys()), "mention")
        roles |= {entity.name.casefold(): entity.role for entity in entities_of(record)}
        for name, role in roles.items():
            ends = (MEMORY_TABLE[record.type], "Entity")
            sink.rows("MENTIONS", ends)({FROM: record.id, TO: _entity_id(name), "role": role})
        for subject, name, object in () if record.id in superseded else relations_of(record):
            row = {FROM: _entity_id(subject), TO: _entity_id(object), "relation_type": name}
            sink.rows("RELATED")(row | {"memory_id": record.id})


def _entity_id(name: str) -> str:
    return derived_id("entity", name.casefold())
