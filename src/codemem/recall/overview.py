"""What to know before any question is asked."""

from codemem.code.view import ROOT_FOLDER
from codemem.memory.lifetimes import CORE
from codemem.memory.presenting import present
from codemem.schema.memory import DERIVED, WORKING, WRITTEN_SCOPES, Filters
from codemem.schema.results import Memory
from codemem.store.catalog import Catalog
from codemem.store.catalog_tables.candidate_rows import CandidateRows, Traits
from codemem.text.times import local_day, timestamp

_MOST_CORE, _MOST_CORE_READ = 5, 200


def overview(catalog: Catalog, filters: Filters, limit: int) -> list[Memory]:
    """Return what is core, due and in hand, and then what is important and recent.

    Derived memories come only when a filter asks for some kind of memory, and last.
    """
    if filters._replace(scopes=(), current_at=None) == Filters():
        written = tuple(scope for scope in filters.scopes or WRITTEN_SCOPES if scope != DERIVED)
        filters = filters._replace(scopes=written or filters.scopes)
    found = CandidateRows(catalog.database, filters).foremost(CORE, limit)
    entries = catalog.memories.entries(memory.number for memory in found)
    return [
        present(entry.record, entry.links, *_standing(memory, filters))
        for memory, entry in zip(found, entries, strict=True)
    ]


def core_of(catalog: Catalog, folder: str) -> list[Memory]:
    """Return the core memories that are on code in a folder, or for the root all of them."""
    found = overview(catalog, Filters(current_at=timestamp()), _MOST_CORE_READ)
    return [
        memory
        for memory in found
        if memory.importance >= CORE
        and (folder == ROOT_FOLDER or any(link.path.startswith(folder) for link in memory.links))
    ][:_MOST_CORE]


def _standing(memory: Traits, filters: Filters) -> tuple[float, str]:
    if memory.scope == DERIVED:
        return 0.2 * memory.importance, "read from the repository"
    if memory.importance >= CORE:
        return memory.importance, "core knowledge"
    if memory.due_at and memory.due_at <= (filters.current_at or ""):
        return 0.7 + 0.2 * memory.importance, f"due since {local_day(memory.due_at)}"
    if memory.type == WORKING:
        return 0.5 + 0.2 * memory.importance, "the work in hand"
    why = f"about {filters.entity}" if filters.entity else "among the most important and recent"
    return 0.3 + 0.2 * memory.importance, why
