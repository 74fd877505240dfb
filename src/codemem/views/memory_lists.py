"""The list of memories: those in force, as the sidebar counts them, or the retired or forgotten."""

from typing import Any

from codemem.api.arguments import make_filters
from codemem.api.changes.restoring import restorable
from codemem.api.core import Core
from codemem.api.lookups.recalling import recall
from codemem.schema.memory import DERIVED, WRITTEN_SCOPES
from codemem.schema.results import Memory
from codemem.store.catalog import Catalog
from codemem.views.memories_in_view import MemoriesInView, shown
from codemem.views.statuses import statuses_of

FORGOTTEN = "forgotten"
_FILTERS = ("type", "category", "tags", "scope", "entity", "since")
_MOST_SIFTED = 1000  # Of recall's matches, for those of one status.


def listed(
    core: Core,
    catalog: Catalog,
    in_view: MemoriesInView,
    query: str,
    chosen: dict[str, str],
    limit: int,
) -> dict[str, Any]:
    """Rank as `recall` does or, without a query, list the newest."""
    type, category, tags, scope, entity, since = (chosen.get(name) or None for name in _FILTERS)
    filters = make_filters(type, category, tags, scope, entity=entity, since=since)
    wants_retired, status = chosen.get("standing") == "retired", chosen.get("status")
    rows = catalog.memories

    def sifted(found: list[Memory]) -> list[Memory]:
        return [m for m in found if not status or status in statuses_of(m, in_view.why_retired(m))]

    if query.strip() and not wants_retired:
        most = limit + (_MOST_SIFTED if status else 1)
        # It runs as someone types, which says nothing about what is useful.
        found = sifted(recall(core, query, None, None, (), filters, most, counts_as_use=False))
        return _page(found, limit, len(found) if len(found) <= limit else None)
    passing = rows.newest(filters._replace(scopes=filters.scopes or WRITTEN_SCOPES))
    if scope != DERIVED or wants_retired:
        entries, numbers = in_view.retired if wants_retired else in_view.entries, set(passing)
        passing = [
            entry.number
            for entry in entries
            if entry.number in numbers and _has_words(entry.record.titled_text, query)
        ]
    found = sifted([shown(entry) for entry in rows.entries(passing if status else passing[:limit])])
    return _page(found, limit, len(found if status else passing))


def forgotten(core: Core, query: str, limit: int) -> dict[str, Any]:
    """List what `restore` can bring back, the last to go first."""
    found = [m for m in restorable(core) if _has_words(f"{m.title or ''} {m.content}", query)]
    return _page([memory.to_dict() | {"retired": FORGOTTEN} for memory in found], limit, len(found))


def _page(found: list[Any], limit: int, count: int | None) -> dict[str, Any]:
    """`count` is None if all that is known is that there are more."""
    return {"memories": found[:limit], "count": count, "has_more": count is None or count > limit}


def _has_words(text: str, query: str) -> bool:
    return all(word in text.casefold() for word in query.casefold().split())
