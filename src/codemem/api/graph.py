"""`project.graph`: questions about code."""

from pathlib import Path
from typing import TYPE_CHECKING

from codemem.api.arguments import OneOrMore, positive, several, valid_text
from codemem.api.core import Operations, operation
from codemem.schema.errors import CodememError
from codemem.schema.frozen import replace
from codemem.schema.memory import FOLDER, Place
from codemem.sync.need import ALL_CODE, CURRENT, Need
from codemem.workspace.user_settings import looks_everywhere

if TYPE_CHECKING:
    from os import PathLike

    from codemem.graph.leftovers import Leftovers
    from codemem.graph.reader import GraphReader
    from codemem.schema.answers import (
        Calls,
        Dependencies,
        Hierarchy,
        Hotspots,
        Impact,
        Outline,
        Unused,
    )
    from codemem.schema.reports import CoverageReport, GraphExportReport, GraphImportReport

    Target = str | PathLike[str]

_DEEPEST_TREE = 50


class Graph(Operations):
    """Reached as `project.graph`. Each answer also holds the written memories that it met.

    `everywhere` says whether to look in the hub too. Without it, the user's setting decides.
    """

    @operation
    def outline(self, file: "Target | None" = None) -> "Outline":
        """Return the definitions of a file or class, or where to start reading a folder."""
        from codemem.graph.outline import outline

        reader, places = self._read(file or self._core.workspace.root)
        if places[0].kind != FOLDER:
            return outline(reader, places[0])
        from codemem.graph.overview.folder import outline_folder
        from codemem.recall.overview import core_of

        found = outline_folder(reader, places[0])
        core = {memory.id: memory for memory in core_of(reader.catalog, places[0].path)}
        return replace(found, memories=list((core | {m.id: m for m in found.memories}).values()))

    @operation
    def callers(
        self,
        target: "Target",
        *,
        depth: int = 1,
        limit: int = 100,
        everywhere: bool | None = None,
        from_: "Target | None" = None,
    ) -> "Calls":
        """Return what calls a function, or calls into a class, file or folder.

        With `from_`, return only the callers on the shortest ways from there, at any depth.
        """
        from codemem.graph.trees import calls

        origins = self._read(from_)[1] if from_ else []
        reader, places = self._read(target, spellings=True)
        bounds = _depth(depth), positive("limit", limit)
        if origins:
            from codemem.graph.ways import shortest_ways

            return shortest_ways(reader, places, origins, limit)
        found = calls(reader, places, *bounds, backward=True)
        if not looks_everywhere(everywhere):
            return found
        from codemem.hub.answers import with_callers

        return with_callers(reader, found, places, *bounds)

    @operation
    def callees(
        self, target: "Target", *, depth: int = 1, limit: int = 100, everywhere: bool | None = None
    ) -> "Calls":
        """Return what a function, class, file or folder calls."""
        from codemem.graph.trees import calls

        everywhere = looks_everywhere(everywhere)
        reader, places = self._read(target, borders=everywhere)
        bounds = _depth(depth), positive("limit", limit)
        found = calls(reader, places, *bounds, backward=False)
        if not everywhere:
            return found
        from codemem.hub.answers import with_callees

        return with_callees(reader, found, places, *bounds)

    @operation
    def hierarchy(self, target: "Target", *, limit: int = 100) -> "Hierarchy":
        """Return a class's bases and subclasses, or a method's overrides both ways."""
        from codemem.graph.trees import hierarchy

        return hierarchy(*self._read(target), positive("limit", limit))

    @operation
    def deps(
        self,
        target: "Target | None" = None,
        *,
        depth: int = 1,
        limit: int = 100,
        everywhere: bool | None = None,
    ) -> "Dependencies":
        """Return the imports of a file or folder, both ways, and the import cycles through it."""
        from codemem.graph.dependencies import dependencies

        everywhere = looks_everywhere(everywhere)
        reader, places = self._read(target or self._core.workspace.root, borders=everywhere)
        bounds = _depth(depth), positive("limit", limit)
        found = dependencies(reader, places[0], *bounds)
        if not everywhere:
            return found
        from codemem.hub.answers import with_dependencies

        return with_dependencies(reader, found, places[0], *bounds)

    @operation
    def impact(
        self,
        target: OneOrMore = None,
        *,
        diff: str | None = None,
        depth: int = 10,
        limit: int = 20,
        everywhere: bool | None = None,
    ) -> "Impact":
        """Return what a change to some code, or this branch's changes since `diff`, can affect."""
        from codemem.graph.impact import impact

        reader, changed, left = self._changed(target, diff)
        found = impact(reader, changed, left, positive("depth", depth), positive("limit", limit))
        if not (changed and looks_everywhere(everywhere)):
            return found
        from codemem.hub.answers import with_impact

        return with_impact(reader, found, changed, depth, limit)

    @operation
    def tests(self, target: OneOrMore = None, *, diff: str | None = None) -> list[str]:
        """Return the tests to run after a change, as a runner in the starting folder takes them.

        Where it cannot tell, it returns them all, and a warning says why.
        """
        from codemem.graph.choice.choosing import choose_tests

        choice = choose_tests(*self._changed(target, diff))
        for warning in choice.warnings():
            self._core.warn(warning)
        return choice.arguments

    def _changed(
        self, target: OneOrMore, diff: str | None
    ) -> "tuple[GraphReader, list[Place], Leftovers]":
        from codemem.graph.leftovers import leftovers

        if not (target or diff):
            raise CodememError("Name the code that changes, or give --diff REV.")
        reader, places = self._read(target, valid_text(diff) if diff else None, spellings=True)
        changed = [inner for place in places for inner in reader.within(place) or [place]]
        changed += (each.place for each in reader.view.changes if each.can_be_followed)
        return reader, list(dict.fromkeys(changed)), leftovers(reader)

    @operation
    def unused(self, folder: "Target | None" = None) -> "Unused":
        """Return the definitions that nothing can be seen to need, and those that only tests do."""
        from codemem.graph.unused.needs import unused

        reader, places = self._read(folder or self._core.workspace.root, spellings=True)
        if places[0].key:
            raise CodememError(f"{places[0].name} is a {places[0].kind}. Name a folder or a file.")
        return unused(reader, places[0])

    @operation
    def hotspots(self, target: "Target | None" = None, *, limit: int = 15) -> "Hotspots":
        """Return the riskiest functions of the project, or of a part of it; tests aside."""
        from codemem.graph.hotspots import hotspots

        reader, places = self._read(target or self._core.workspace.root)
        return hotspots(reader, places[0], positive("limit", limit))

    @operation
    def import_(self, file: "str | PathLike[str]") -> "GraphImportReport":
        """Add the edges of a blarify graph. They last until their files change."""
        from codemem.api.transfer.graph_exchange import import_graph

        return import_graph(self._core, Path(file))

    @operation
    def import_coverage(
        self, file: "str | PathLike[str]", *, content: bytes | None = None
    ) -> "CoverageReport":
        """Give files and functions their coverage from a report. It replaces what its files had.

        With `content`, the report is not read from `file`, which only says where it belongs.
        """
        from codemem.api.transfer.coverage_import import import_coverage

        return import_coverage(self._core, Path(file), content)

    @operation
    def export(self, folder: "str | PathLike[str]") -> "GraphExportReport":
        """Write the graph, without private memories, as CSV for Neo4j's bulk importer."""
        from codemem.api.transfer.graph_exchange import export_graph

        return export_graph(self._core, Path(folder))

    def _read(
        self,
        targets: OneOrMore,
        diff: str | None = None,
        *,
        borders: bool = False,
        spellings: bool = False,
    ) -> "tuple[GraphReader, list[Place]]":
        from codemem.graph.reader import GraphReader
        from codemem.linker.extents import as_definitions

        self._core.workspace.require_project()
        need = Need(ALL_CODE, targets=several(targets), overloads=True, diff=diff, edges=CURRENT)
        view = self._core.view(need._replace(borders=borders, spellings=spellings))
        return GraphReader(view), as_definitions(view.places, view.code)


def _depth(depth: int) -> int:
    return min(positive("depth", depth), _DEEPEST_TREE)
