"""The viewer's operations."""

from dataclasses import replace
from datetime import date
from typing import Any

from codemem.api.arguments import find_entry, make_filters, positive, valid_text
from codemem.api.changes.editing import link
from codemem.api.core import Operations, operation
from codemem.api.lookups.recalling import recall
from codemem.api.lookups.searching import search
from codemem.api.memories import Memories
from codemem.graph.reader import GraphReader
from codemem.schema.findings import Finding
from codemem.schema.memory import WRITTEN_SCOPES, Filters, StoredLink
from codemem.schema.results import Memory
from codemem.schema.times import timestamp
from codemem.store.catalog import MEMORIES
from codemem.sync.need import ALL_CODE, CURRENT, NOTHING, Need
from codemem.sync.view import View
from codemem.views import browsing, counts, neighbours
from codemem.views.code_map import CodeMap
from codemem.views.memories_in_view import MemoriesInView, shown

Answer = dict[str, Any]
_ALL_CODE = Need(ALL_CODE)
_FILTERS = ("type", "category", "tags", "scope", "status", "entity")


class Viewer(Operations):
    """Its answers count and show the memories of `scopes` that are in force."""

    def __init__(self, owner: Operations, scopes: tuple[str, ...] = WRITTEN_SCOPES) -> None:
        super().__init__(owner)
        self._scopes = scopes
        self._code_map = CodeMap()
        self._last: tuple[tuple[str, str], MemoriesInView] | None = None

    @operation
    def summary(self) -> Answer:
        _, in_view = self._read()
        return counts.summary(in_view)

    @operation
    def overview(self) -> Answer:
        view, in_view = self._read()
        return counts.overview(view.catalog, in_view, date.today())

    @operation
    def map(self, folder: str, whole: bool) -> Answer:
        """`folder` is empty for the root. `whole` takes in tests and vendored code."""
        view, in_view = self._read()
        return self._code_map.survey(view.catalog, in_view, _as_folder(folder), whole)

    @operation
    def folder(self, path: str) -> list[Answer]:
        view, in_view = self._read()
        return browsing.folder_listing(view.catalog, in_view, _as_folder(path))

    @operation
    def file(self, path: str) -> Answer:
        path = valid_text(path)
        view, in_view = self._read(Need(ALL_CODE, files=[path]))
        return browsing.file_page(view.code, in_view, path)

    @operation
    def find(self, text: str) -> list[Answer]:
        if not text.strip():
            return []
        found = search(self._core, text, (), browsing.MOST_FOUND, with_source=False)
        return browsing.find_code(self._core.view(NOTHING).catalog, valid_text(text), found.results)

    @operation
    def stale(self) -> list[Memory]:
        _, in_view = self._read()
        return [shown(entry) for entry in in_view.stale()]

    @operation
    def changes(self, id: str) -> list[Finding]:
        """Like `memories.changes`, with no diff of a file that git or the settings leave out."""
        is_listed = self._core.view(_ALL_CODE).catalog.files.get
        return [
            finding if is_listed(finding.link.path) else replace(finding, diff=None, since=None)
            for finding in Memories(self).changes(id)
        ]

    @operation
    def search(self, query: str, filters: dict[str, str], limit: int) -> Answer:
        """Rank as `recall` does or, without a query, list the newest."""
        core, limit = self._core, positive("limit", limit)
        options: Answer = {name: filters.get(name) or None for name in _FILTERS}
        if query.strip():
            # It runs as someone types, which says nothing about what is useful.
            wanted = make_filters(**options)
            found = recall(core, query, None, None, (), wanted, limit + 1, counts_as_use=False)
        else:
            found = Memories(self).list(limit=limit + 1, **options)
        return {"memories": found[:limit], "has_more": len(found) > limit}

    @operation
    def relink(self, id: str, old: str, target: str) -> Memory:
        """Move the link that is stored as `old` to a target, in one write."""
        links = find_entry(self._core, id).record.links
        was = next((stored for stored in links if stored.at == old), StoredLink(old))
        return link(self._core, id, target, was.relevance, was.why, instead_of=old)

    @operation
    def entities(self, text: str) -> list[Answer]:
        _, in_view = self._read()
        return browsing.entity_listing(in_view, text)

    @operation
    def neighbours(self, node: str, limit: int) -> neighbours.Neighbourhood:
        """`node` is `code:` and a target, `memory:` and an id, or `entity:` and a name."""
        kind, _, name = valid_text(node).partition(":")
        limit = positive("limit", limit)
        if kind == "memory":
            view, in_view = self._read(Need(ALL_CODE, memory_ids=[name]))
            return neighbours.around_memory(in_view, view.entries[0], limit)
        if kind == "entity":
            _, in_view = self._read()
            return neighbours.around_entity(in_view, name, limit)
        view, in_view = self._read(Need(ALL_CODE, targets=[name], overloads=True, edges=CURRENT))
        return neighbours.around_code(GraphReader(view), in_view, view.places[0], limit)

    def _read(self, need: Need = _ALL_CODE) -> tuple[View, MemoriesInView]:
        self._core.workspace.require_project()
        view = self._core.view(need)
        now = timestamp()
        # Memories expire without anything being written, so a reading stands for a minute at most.
        version = view.catalog.version(MEMORIES), now.rpartition(":")[0]
        if not self._last or self._last[0] != version:
            self._last = (
                version,
                MemoriesInView(view.catalog, Filters(scopes=self._scopes, current_at=now)),
            )
        return view, self._last[1]


def _as_folder(path: str) -> str:
    return f"{valid_text(path).rstrip('/')}/".removeprefix("/")
