"""The viewer's operations."""

import os
from datetime import date
from typing import Any

from codemem.api.arguments import positive, valid_text
from codemem.api.changes.contradictions import contradicted_by
from codemem.api.core import Operations, operation
from codemem.api.lookups.rule_checks import RULES_NEED, checker_of
from codemem.api.lookups.searching import search
from codemem.api.memories import Memories
from codemem.git.diffs import current_branch, default_branch, recent_branches
from codemem.graph.reader import GraphReader
from codemem.rules.checking import Checker
from codemem.schema.errors import NotFoundError
from codemem.schema.frozen import replace
from codemem.schema.memory import WRITTEN_SCOPES
from codemem.schema.results import Memory
from codemem.schema.targets import Target
from codemem.store.catalog import CODE, MEMORIES
from codemem.sync.need import ALL_CODE, CURRENT, Need
from codemem.sync.view import View
from codemem.text.times import timestamp
from codemem.views import browsing, counts, finding, memory_lists, neighbours
from codemem.views.bookmarks import Bookmarks
from codemem.views.code_map import CodeMap
from codemem.views.memories_in_view import MemoriesInView, shown
from codemem.views.neighbours import Neighbourhood
from codemem.views.open_files import OpenFiles
from codemem.views.outside_nodes import add_outside
from codemem.views.rule_list import rule_list
from codemem.views.selections import carried
from codemem.workspace.user_settings import looks_everywhere

Answer = dict[str, Any]
_ALL_CODE = Need(ALL_CODE)
_MOST_BRANCHES = 50


class Viewer(Operations):
    """Its answers count and show the memories of `scopes` that are in force."""

    def __init__(
        self,
        owner: Operations,
        scopes: tuple[str, ...] = WRITTEN_SCOPES,
        *,
        only_source: bool = False,
        bookmarks: Bookmarks | None = None,
    ) -> None:
        super().__init__(owner)
        self._scopes, self._only_source = scopes, only_source
        self._bookmarks = bookmarks or Bookmarks()
        self._code_map = CodeMap()
        self._last: tuple[tuple[str, ...], MemoriesInView] | None = None

    @operation
    def summary(self) -> Answer:
        view, in_view = self._read()
        root = f"{view.workspace.root}{os.sep}"
        skipped = [
            f"{row.path.removeprefix(root)} is skipped, because {row.problem.rstrip('.')}."
            for row in view.catalog.memories.files_with_problems()
            if self._core.folders.scope_of(row.path) in self._scopes
        ]
        return counts.summary(in_view) | {"skipped": skipped}

    @operation
    def overview(self) -> Answer:
        view, in_view = self._read()
        return counts.overview(view.catalog, in_view, date.today())

    @operation
    def map(self, folder: str, whole: bool) -> Answer:
        """`folder` is empty for the root. `whole` takes in tests and vendored code."""
        view, in_view = self._read()
        imports = self._core.state.graph_version()
        return self._code_map.survey(view, imports, in_view, _as_folder(folder), whole)

    @operation
    def folder(self, path: str) -> list[Answer]:
        view, in_view = self._read()
        return browsing.folder_listing(self._files(view, in_view), in_view, _as_folder(path))

    @operation
    def file(self, path: str) -> Answer:
        path = valid_text(path)
        view, in_view = self._read(Need(ALL_CODE, files=[path]))
        if view.catalog.routes.places(path):  # Their lines are only as new as the edges.
            view, in_view = self._read(Need(ALL_CODE, edges=CURRENT))
        return browsing.file_page(view, self._files(view, in_view), in_view, path)

    @operation
    def routes(self, path: str) -> list[str]:
        """A file is shown without waiting for the edges, which may bring its first route."""
        view, _ = self._read(Need(ALL_CODE, edges=CURRENT))
        return [route.key for route in view.catalog.routes.places(valid_text(path))]

    @operation
    def follow(self, target: str) -> Answer | None:
        """Return where some code is now, if it was renamed or moved since it was last in view."""
        place = self._bookmarks.follow(valid_text(target), self._core.view(_ALL_CODE).code)
        return place._asdict() | {"target": place.target} if place else None

    @operation
    def carry(self, target: str, text: str, line: int) -> str:
        """Return today's target for what was chosen at a line, when its file had this text."""
        view, in_view = self._read()
        files, chosen = self._files(view, in_view), Target.parse(valid_text(target))
        return carried(chosen, text, line, view.code, files, self._bookmarks)

    @operation
    def find(self, text: str, by_words: bool = True) -> list[Answer]:
        """Without `by_words`, only what has the text in its name is found."""
        if not text.strip():
            return []
        found = by_words and search(self._core, text, (), finding.MOST_FOUND, with_source=False)
        view, in_view = self._read()
        files = self._files(view, in_view)
        return finding.find_code(view.code, files, valid_text(text), found.results if found else [])

    @operation
    def stale(self) -> list[Memory]:
        _, in_view = self._read()
        return [shown(entry) for entry in in_view.stale()]

    @operation
    def minor(self) -> list[Memory]:
        _, in_view = self._read()
        return [shown(entry) for entry in in_view.with_minor_changes()]

    @operation
    def changes(self, id: str) -> Answer:
        """Return a memory and its findings, with no diff of a file that is ignored or excluded."""
        # In this order the memory is never newer than the diff that it is confirmed by.
        view, _ = self._read(Need(ALL_CODE, memory_ids=[id]))
        memory, is_listed = shown(view.entries[0]), view.catalog.files.get
        findings = [
            found if is_listed(found.link.path) else replace(found, diff=None, since=None, lines=[])
            for found in Memories(self).changes(id)
        ]
        return {"memory": memory, "findings": findings}

    @operation
    def contradicted(self, id: str) -> list[Memory]:
        """Return the memories in force that seem to say otherwise."""
        view, in_view = self._read(Need(ALL_CODE, memory_ids=[id]))
        others = {other.id for other in contradicted_by(view, view.entries[0].record)}
        return [shown(entry) for entry in in_view.entries if entry.record.id in others]

    @operation
    def search(self, query: str, filters: dict[str, str], limit: int) -> Answer:
        (view, in_view), limit = self._read(), positive("limit", limit)
        if filters.get("standing") == memory_lists.FORGOTTEN:
            return memory_lists.forgotten(self._core, query, limit)
        found = memory_lists.listed(self._core, view.catalog, in_view, query, filters, limit)
        return found | {"memories": self.with_standing(found["memories"])}

    @operation
    def show(self, id: str) -> Answer:
        return self.with_standing([Memories(self).show(id)])[0]

    @operation
    def with_standing(self, memories: list[Memory]) -> list[Answer]:
        _, in_view = self._read()
        return [in_view.with_standing(memory) for memory in memories]

    @operation
    def entities(self, text: str) -> list[Answer]:
        _, in_view = self._read()
        return browsing.entity_listing(in_view, text)

    @operation
    def neighbours(self, node: str, limit: int) -> Neighbourhood:
        """`node` is `code:` and a target, `memory:` and an id, or `entity:` and a name."""
        kind, _, name = valid_text(node).partition(":")
        limit = positive("limit", limit)
        if kind == "memory":
            view, in_view = self._read(Need(ALL_CODE, memory_ids=[name]))
            return neighbours.around_memory(in_view, view.entries[0], limit)
        if kind == "entity":
            _, in_view = self._read()
            return neighbours.around_entity(in_view, name, limit)
        try:
            return self._around_code(name, limit)
        except NotFoundError:  # It may have moved since it was followed.
            return self._around_code(name, limit)

    def _around_code(self, name: str, limit: int) -> Neighbourhood:
        if place := self._bookmarks.follow(name, self._core.view(_ALL_CODE).code):
            name = place.target
        need = Need(ALL_CODE, targets=[name], overloads=True, edges=CURRENT, spellings=True)
        view, in_view = self._read(need._replace(borders=(everywhere := looks_everywhere())))
        found = neighbours.around_code(GraphReader(view), in_view, view.places[0], limit)
        if everywhere:
            add_outside(found, GraphReader(view), view.places[0])
        return found

    @operation
    def rules(self) -> list[Answer]:
        """Cypher can read every memory, so it is not run where some are out of view."""
        _, in_view = self._read()
        if not (entries := [entry for entry in in_view.entries if entry.record.rule]):
            return []
        sees_all = self._scopes == WRITTEN_SCOPES
        checker = checker_of(self._core) if sees_all else Checker(self._core.view(RULES_NEED))
        return rule_list(checker, entries)

    @operation
    def branches(self) -> Answer:
        workspace = self._core.workspace
        bases = default_branch(workspace), "HEAD", *recent_branches(workspace, _MOST_BRANCHES)
        return {"current": current_branch(workspace), "bases": list(dict.fromkeys(bases))}

    def _files(self, view: View, in_view: MemoriesInView) -> OpenFiles:
        return OpenFiles(view.code, in_view, with_others=not self._only_source)

    def _read(self, need: Need = _ALL_CODE) -> tuple[View, MemoriesInView]:
        self._core.workspace.require_project()
        view = self._core.view(need)
        now = timestamp()
        # Memories expire without anything being written, so a reading stands for a minute at most.
        version = (*map(view.catalog.version, (MEMORIES, CODE)), now.rpartition(":")[0])
        if not self._last or self._last[0] != version:
            self._last = version, MemoriesInView(view.code, self._scopes, now)
        return view, self._last[1]


def _as_folder(path: str) -> str:
    return f"{valid_text(path).rstrip('/')}/".removeprefix("/")
