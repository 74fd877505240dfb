"""`relate`: a relation between two entities, stored as a memory."""

from codemem.api.changes.remembering import draft, linked, store
from codemem.api.core import Core
from codemem.memory.entities import STANDARD_RELATIONS, spelled_relation, standard_name_for
from codemem.memory.presenting import present
from codemem.schema.memory import SEMANTIC
from codemem.schema.results import Memory
from codemem.store.catalog_tables.memory_rows import text_label
from codemem.sync.need import MEMORY_FILES


def relate(
    core: Core, subject: str, verb: str, object: str, scope: str | None, *, allow_secrets: bool
) -> Memory:
    relation = spelled_relation(subject, verb, object)
    options = {"type": SEMANTIC, "relation": relation, "allow_secrets": allow_secrets}
    record = draft(core, relation.sentence, scope, options)
    if relation.name not in STANDARD_RELATIONS:
        close = standard_name_for(relation.name)
        advice = (
            f"Did you mean {close}?" if close else f"Those are: {', '.join(STANDARD_RELATIONS)}."
        )
        core.warn(f"{relation.name} is stored, but is not one of the standard relations. {advice}")
    record = linked(core, record, ())
    for twin in core.view(MEMORY_FILES).catalog.memories.labelled(text_label(record.content)):
        if twin.record.relation and twin.record.scope == record.scope:
            core.warn(f"That is known already, as memory {twin.record.id}. No duplicate is made.")
            return present(twin.record, twin.links)
    return store(core, record)
