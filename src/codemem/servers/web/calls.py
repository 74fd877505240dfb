"""The calls that the page can make, by name. They are private to it, and may change."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Self

from codemem.project import Project
from codemem.schema.errors import CodememError
from codemem.servers.web.attachments import without_attach
from codemem.servers.web.messages import hold_for_page
from codemem.servers.web.slow_calls import slow_calls
from codemem.views.bookmarks import Bookmarks
from codemem.views.tidying import Tidying
from codemem.views.viewer import Viewer

_MOST_ROWS = 500


class PageCalls:
    def __init__(self, root: Path) -> None:
        warn, bookmarks = hold_for_page(root), Bookmarks()
        self._opened = ExitStack()

        def open_project() -> Project:
            return self._opened.enter_context(Project(root, on_warning=warn))

        self._project = open_project()
        self._viewer = Viewer(self._project, bookmarks=bookmarks)
        # With a lock of its own, a query, a history or a rebuild of the graph holds up no view.
        self._slow_project = open_project()
        self._slow_viewer = Viewer(self._slow_project, bookmarks=bookmarks)
        self._slow_calls = slow_calls(open_project)

    def by_name(self) -> dict[str, Callable[..., Any]]:
        viewer, memories = self._viewer, self._project.memories
        tidying = Tidying(self._project)
        calls: list[Callable[..., Any]] = [
            *(viewer.summary, viewer.overview, viewer.map, viewer.folder, viewer.file),
            *(viewer.follow, viewer.find, viewer.search, viewer.show, viewer.entities),
            *(viewer.stale, viewer.minor, viewer.changes, viewer.contradicted, viewer.carry),
            *(self._slow_viewer.neighbours, self._slow_viewer.routes, self.query, self.history),
            *(self._project.remember, memories.edit, tidying.share, tidying.supersede),
            *(tidying.confirm, tidying.done, tidying.forget, tidying.undo),
            *(tidying.link, tidying.unlink, tidying.relink, tidying.restore),
            *(tidying.attachment, tidying.attach, tidying.detach),
            *(tidying.add_exception, tidying.drop_exception, tidying.accept, tidying.reject),
            *(viewer.branches, *self._slow_calls),
        ]
        return {call.__name__: without_attach(call) for call in calls}

    def query(self, cypher: str) -> dict[str, Any]:
        rows = self._slow_project.query(cypher)
        return {"rows": rows[:_MOST_ROWS], "count": len(rows)}

    def history(self, target: str, limit: int) -> dict[str, Any]:
        from codemem.wording.history import commit_notes

        history = self._slow_project.history(target, limit=limit)
        return history.to_dict() | {"notes": list(commit_notes(history))}

    def warm_up(self) -> None:
        """Do the slow part of the first map, graph and search while the browser starts."""
        with suppress(CodememError):
            self._viewer.map("", whole=False)
            self._slow_project.query("RETURN 1")
            self._slow_viewer.find("main")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()
