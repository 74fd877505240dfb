"""A team memory as the hub keeps it. What is read back was written by others, and is checked."""

import json
from collections.abc import Iterator
from hashlib import blake2b
from typing import Any

from codemem.indexer.terms import terms_of
from codemem.memory.presenting import present
from codemem.schema import hub
from codemem.schema.memory import (
    STATUSES,
    TEAM,
    Filters,
    Grade,
    Place,
    Record,
    ResolvedLink,
    StoredLink,
)
from codemem.schema.results import Memory
from codemem.store.catalog_tables.memory_rows import Entry
from codemem.text.secrets import redact
from codemem.text.times import local_day

_TEXTS = (
    *("id", "content", "type", "category", "title", "key", "author", "agent", "created_at"),
    *("updated_at", "confirmed_at", "confirmed_by", "due_at", "expires_at"),
)
_MOST_TERMS = 200


def _without_secrets(record: Record) -> Record:
    """A file that was written by hand has passed no guard, and the hub has other readers."""
    return record._replace(content=redact(record.content), title=redact(record.title or "") or None)


def note_of(entry: Entry) -> hub.Note:
    record = _without_secrets(entry.record)
    fields = {name: value for name in _TEXTS if (value := getattr(record, name))}
    links = [(*link.place, link.status, link.stored.mention, link.doubtful) for link in entry.links]
    fields |= {"tags": record.tags, "importance": record.importance, "context": record.context}
    body = json.dumps(fields | {"links": links}, sort_keys=True)
    return hub.Note(record.id, blake2b(body.encode(), digest_size=8).hexdigest(), body)


def rows_of(entry: Entry) -> Iterator[hub.NoteRows]:
    record = _without_secrets(entry.record)
    yield note_of(entry)
    for path, key in dict.fromkeys(link.place[:2] for link in entry.links):
        yield hub.NoteLink(record.id, path, key)
    names = (link.place.name for link in entry.links)
    text = " ".join((record.titled_text, *record.tags, *names))
    for term in list(dict.fromkeys(terms_of(text.encode(errors="replace"))))[:_MOST_TERMS]:
        yield hub.NoteTerm(record.id, term[:100])


def memory_from(body: str) -> Memory | None:
    try:
        fields = json.loads(body)
        texts: dict[str, Any] = {name: str(fields[name]) for name in _TEXTS if name in fields}
        record = Record(
            **texts,
            tags=tuple(map(str, fields["tags"])),
            importance=float(fields["importance"]),
            context={str(name): str(value) for name, value in fields["context"].items()},
        )
        for time in filter(None, (record.created_at or "?", record.due_at, record.expires_at)):
            local_day(time)
        return present(record, [_link(*link) for link in fields["links"]])
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
        return None


def _link(
    path: str, key: str, kind: str, line: int, status: str, mention: str, doubtful: bool
) -> ResolvedLink:
    """The reason for a doubt is not published, since it may quote code."""
    place = Place(str(path), str(key), str(kind), int(line))
    stored = StoredLink(place.target, mention=str(mention))
    return ResolvedLink(
        stored, place, STATUSES[STATUSES.index(status)], grade=Grade(bool(doubtful), "")
    )


def is_admitted(memory: Memory, filters: Filters) -> bool:
    """Do for an outside note what the catalog does for the project's own."""
    wanted = (filters.types, filters.categories, filters.scopes, filters.statuses)
    own = (memory.type, memory.category, TEAM, memory.status)
    return (
        all(value in values for value, values in zip(own, wanted, strict=True) if values)
        and {tag.casefold() for tag in filters.tags} <= {tag.casefold() for tag in memory.tags}
        and filters.key in (None, memory.key)
        and filters.context.items() <= memory.context.items()
        and (filters.entity or "").casefold() in memory.content.casefold()
        and (filters.since or "") <= memory.created_at <= (filters.until or memory.created_at)
        and (memory.expires_at or "~") > (filters.current_at or "")
    )
