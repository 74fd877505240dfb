"""The list of memories: those in force, as the sidebar counts them, or else the retired."""

from codemem.api.arguments import make_filters
from codemem.api.core import Core
from codemem.api.lookups.recalling import recall
from codemem.schema.memory import DERIVED, WRITTEN_SCOPES
from codemem.schema.results import Memory
from codemem.store.catalog import Catalog
from codemem.views.memories_in_view import MemoriesInView, shown

_FILTERS = ("type", "category", "tags", "scope", "status", "entity")


def listed(
    core: Core,
    catalog: Catalog,
    in_view: MemoriesInView,
    query: str,
    chosen: dict[str, str],
    limit: int,
) -> list[Memory]:
    """Rank as `recall` does or, without a query, list the newest."""
    type, category, tags, scope, status, entity = (chosen.get(name) or None for name in _FILTERS)
    filters = make_filters(type, category, tags, scope, status, entity=entity)
    wants_retired, words = chosen.get("standing") == "retired", query.casefold().split()
    if words and not wants_retired:
        # It runs as someone types, which says nothing about what is useful.
        return recall(core, query, None, None, (), filters, limit, counts_as_use=False)
    rows = catalog.memories
    if scope == DERIVED and not wants_retired:
        return [shown(entry) for entry in rows.entries(rows.newest(filters, limit))]
    passing = set(rows.newest(filters._replace(scopes=filters.scopes or WRITTEN_SCOPES)))
    entries = [
        entry
        for entry in (in_view.retired if wants_retired else in_view.entries)
        if entry.number in passing
        and all(word in entry.record.titled_text.casefold() for word in words)
    ]
    return [shown(entry) for entry in entries[:limit]]
