"""Keeps a snapshot of the catalog, and queries it. One process builds; the others wait for it."""

import json
from collections.abc import Mapping
from typing import Any

from codemem.cypher.snapshots import Snapshot, SnapshotGoneError, Snapshots
from codemem.schema.errors import CodememError, Progress
from codemem.store.catalog import CODE, MEMORIES
from codemem.store.state import LocalState
from codemem.sync.freshness import Freshness
from codemem.sync.need import ALL_CODE, CURRENT, NOTHING, Need
from codemem.sync.view import View
from codemem.workspace.disk import locked
from codemem.workspace.task import report_step

_BYTES_PER_CATALOG_BYTE = 4
_MOST_ATTEMPTS = 5
_EVERYTHING = Need(ALL_CODE, derived=CURRENT, edges=CURRENT)


class Graph:
    def __init__(self, freshness: Freshness, state: LocalState) -> None:
        self._freshness, self._state = freshness, state
        self._opened: Snapshots | None = None

    def query(self, cypher: str, parameters: Mapping[str, Any]) -> list[dict[str, Any]]:
        from codemem.cypher.guard import check_read_only
        from codemem.cypher.query_text import named_as_typed, parameters_used

        runnable = check_read_only(cypher)
        used = parameters_used(runnable, parameters)
        try:
            values = json.loads(json.dumps(used, ensure_ascii=False).encode())
        except (TypeError, ValueError) as error:
            raise CodememError(f"A query's parameters must be JSON values: {error}.") from None
        self._snapshots.warm_up()
        for attempts_left in reversed(range(_MOST_ATTEMPTS)):
            try:
                snapshot = self.refresh(self._freshness.view(_EVERYTHING))
                columns, rows = self._snapshots.query(snapshot, runnable, values)
                break
            except SnapshotGoneError:
                if not attempts_left:
                    raise
        return named_as_typed(runnable, [dict(zip(columns, row, strict=True)) for row in rows])

    def refresh(self, view: View, progress: Progress | None = None) -> Snapshot:
        """Return a snapshot of a view whose edges are current."""
        if (snapshot := self.current(view)) and not self._snapshots.unused():
            return snapshot
        with locked(view.catalog.folder / "snapshot.lock"):
            self._snapshots.remove_unused()
            return self.current(view) or self._build(view, progress or report_step)

    def current(self, view: View) -> Snapshot | None:
        snapshot = self._snapshots.current()
        if not snapshot or snapshot.code_version != view.catalog.version(CODE):
            return None
        return snapshot if snapshot.version == self._version(view) else None

    @property
    def _snapshots(self) -> Snapshots:
        if not self._opened:
            self._opened = Snapshots(self._freshness.view(NOTHING).catalog.folder)
            self._freshness.close_with_cache(self._close)
        return self._opened

    def _close(self) -> None:
        if self._opened:
            self._opened.close()
        self._opened = None

    def _version(self, view: View) -> str:
        return f"{view.catalog.version(MEMORIES)} {view.head} {self._state.graph_version()}"

    def _build(self, view: View, progress: Progress) -> Snapshot:
        from codemem.cypher.rows import CatalogRows

        progress("Building the graph", 0, 0)
        with view.catalog.reading():
            size_hint = view.catalog.database.path.stat().st_size * _BYTES_PER_CATALOG_BYTE
            rows = CatalogRows(view, self._state)
            # If code changed while it was being resolved, this version says that it is behind.
            return self._snapshots.build(view.edges_version, self._version(view), size_hint, rows)
