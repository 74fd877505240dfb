"""The calls that the page can make, by name. They are private to it, and may change."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self

from codemem.project import Project
from codemem.schema.errors import CodememError
from codemem.views.viewer import Viewer

_MOST_ROWS = 500


class PageCalls:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._viewer = Viewer(project)
        # With a lock of its own, a slow query or a rebuild of the graph holds up no other view.
        self._graph_project = Project(project.root, on_warning=lambda _: None)
        self._graph_viewer = Viewer(self._graph_project)

    def by_name(self) -> dict[str, Callable[..., Any]]:
        viewer, memories = self._viewer, self._project.memories
        calls: list[Callable[..., Any]] = [
            *(viewer.summary, viewer.overview, viewer.map, viewer.folder, viewer.file),
            *(viewer.find, viewer.search, viewer.stale, viewer.entities, viewer.relink),
            *(self._graph_viewer.neighbours, self.query),
            *(self._project.remember, memories.show, memories.edit, memories.share),
            *(memories.link, memories.unlink, memories.forget, memories.restore),
            *(viewer.changes, self.confirm, memories.done),
        ]
        return {call.__name__: call for call in calls}

    def confirm(self, id: str) -> None:
        self._project.memories.confirm(id)

    def query(self, cypher: str) -> dict[str, Any]:
        rows = self._graph_project.query(cypher)
        return {"rows": rows[:_MOST_ROWS], "count": len(rows)}

    def warm_up(self) -> None:
        """Do the slow part of the first map and the first graph while the browser starts."""
        with suppress(CodememError):
            self._viewer.map("", whole=False)
            self._graph_project.query("RETURN 1")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._graph_project.close()
