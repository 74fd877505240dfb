"""The searches that recall makes in the catalog."""

from collections.abc import Iterable
from typing import NamedTuple

from codemem.schema.memory import DERIVED, WORKING, Filters
from codemem.store.catalog_tables.memory_rows import filter_sql
from codemem.store.database import LISTED, PAIRS, Database, json_list, prefix_bounds


class LinkHit(NamedTuple):
    memory: int
    path: str
    key: str
    relevance: float
    explicit: bool
    missing: bool
    is_commit: bool
    files: str  # Those of `StoredLink`, one to a line.


class Traits(NamedTuple):
    """What ranking needs to know of a memory, without its text."""

    number: int
    id: str
    scope: str
    type: str
    category: str
    importance: float
    created_at: str
    due_at: str | None
    touched_at: str  # When it was last written or confirmed.
    doubt: str  # See `schema.review.doubt_of`.
    length: int  # In searched words.


class CandidateRows:
    def __init__(self, database: Database, filters: Filters) -> None:
        self._database = database
        self._now = filters.current_at
        self._condition, self._parameters = filter_sql(filters)

    def linked_to(self, paths: Iterable[str]) -> list[LinkHit]:
        return self._links(f"path IN {LISTED}", json_list(paths))

    def linked_under(self, folder: str) -> list[LinkHit]:
        return self._links("path > ? AND path < ?", *prefix_bounds(folder))

    def notes_on(self, places: Iterable[tuple[str, str]]) -> list[LinkHit]:
        """Return the links to these paths and keys, less those of commits and to missing code."""
        where = f"(path, key) IN {PAIRS} AND NOT missing AND NOT is_commit"
        return self._links(where, json_list(places))

    def _links(self, where: str, *parameters: str) -> list[LinkHit]:
        sql = f"SELECT {', '.join(LinkHit._fields)} FROM links WHERE {where}"
        return list(map(LinkHit._make, self._database.run(sql, *parameters)))

    def traits(self, numbers: Iterable[int]) -> list[Traits]:
        """Describe those of the memories that pass the filters."""
        wanted = list(numbers)
        return self._described(f"AND number IN {LISTED}", json_list(wanted)) if wanted else []

    def best_of(self, numbers: Iterable[int], limit: int) -> list[Traits]:
        """Describe a few of many memories that match equally well."""
        order = f"scope = '{DERIVED}', importance DESC, length, touched_at DESC, id"
        rest = f"AND number IN {LISTED} ORDER BY {order} LIMIT ?"
        return self._described(rest, json_list(numbers), limit)

    def foremost(self, core_importance: float, limit: int) -> list[Traits]:
        """Describe what is core, then due, then working, each by importance and then age."""
        order = (
            f"CASE WHEN scope = '{DERIVED}' THEN 4 WHEN importance >= ? THEN 0"
            f" WHEN due_at <= ? THEN 1 WHEN type = '{WORKING}' THEN 2 ELSE 3 END,"
            " importance DESC, created_at DESC, id"
        )
        return self._described(f"ORDER BY {order} LIMIT ?", core_importance, self._now, limit)

    def _described(self, rest: str, *parameters: object) -> list[Traits]:
        sql = f"SELECT {', '.join(Traits._fields)} FROM memories WHERE {self._condition} {rest}"
        return list(map(Traits._make, self._database.run(sql, *self._parameters, *parameters)))
