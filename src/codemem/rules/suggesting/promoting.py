"""Offers a memory that was derived from a commit, a comment or a doc, to be kept for good."""

from codemem.schema.memory import MISSING
from codemem.schema.suggestions import Suggestion
from codemem.store.catalog_tables.memory_rows import Entry

_MOST_LINKS = 3


def promoted(entry: Entry) -> Suggestion:
    record = entry.record
    targets = [link.place.target for link in entry.links if link.status != MISSING]
    return Suggestion(
        id=record.id,
        text=record.titled_text.strip(),
        at=targets[:_MOST_LINKS],
        evidence=f"Quoted from {record.source}.",
        source=record.source,
    )
