"""Keeps the edges and the graph snapshot current. One process builds; the others wait for it."""

from typing import TYPE_CHECKING, Any

from codemem.store.catalog import CODE, MEMORIES
from codemem.store.graph.snapshots import Snapshot, SnapshotGoneError, Snapshots
from codemem.sync.edges import resolved_version, update_edges
from codemem.sync.engine import Sync
from codemem.workspace.disk import locked

if TYPE_CHECKING:
    from codemem.store.graph.loading import GraphRows, GraphSink

_BYTES_PER_CATALOG_BYTE = 4
_MOST_ATTEMPTS = 5


class GraphSync:
    def __init__(self, sync: Sync) -> None:
        self._sync = sync
        self._lock_file = sync.catalog.folder / "build.lock"
        self.snapshots = Snapshots(sync.catalog.folder)

    def ensure_edges(self) -> None:
        """Resolve calls if that was never done. After that they may lag behind edits."""
        if resolved_version(self._sync.catalog) is None:
            self.refresh_edges()

    def refresh_edges(self) -> None:
        """Resolve calls in the code as the catalog has it, without building a snapshot."""
        if resolved_version(self._sync.catalog) != self._sync.catalog.version(CODE):
            with locked(self._lock_file):
                self._update_edges()

    def refresh(self) -> Snapshot:
        """Return a snapshot of the catalog."""
        if snapshot := self.current():
            return snapshot
        with locked(self._lock_file):
            return self.current() or self._build()

    def current(self) -> Snapshot | None:
        snapshot = self.snapshots.current()
        if not snapshot or snapshot.code_version != self._sync.catalog.version(CODE):
            return None
        return snapshot if snapshot.version == self._version() else None

    def query(self, cypher: str, parameters: dict[str, Any]) -> list[dict[str, Any]]:
        for attempts_left in reversed(range(_MOST_ATTEMPTS)):
            try:
                snapshot = self.refresh()
                columns, rows = self.snapshots.query(snapshot, cypher, parameters)
                break
            except SnapshotGoneError:
                if not attempts_left:
                    raise
        return [dict(zip(columns, row, strict=True)) for row in rows]

    def tidy(self) -> None:
        """Remove what a killed build, or another version of codemem, left behind."""
        self._sync.catalog.remove_other_builds()
        if self.snapshots.unused():
            with locked(self._lock_file):
                self.snapshots.remove_unused()

    def export(self, sink: "GraphSink") -> None:
        """Give a sink every row that a snapshot would hold."""
        with locked(self._lock_file):
            self._update_edges()
        with self._sync.catalog.reading():
            rows = self._rows()
            rows.add_code(sink)
            rows.add_memories(sink)

    def _rows(self) -> "GraphRows":
        from codemem.sync.graph_rows.halves import CatalogRows

        return CatalogRows(self._sync)

    def _version(self) -> str:
        sync = self._sync
        return f"{sync.catalog.version(MEMORIES)} {sync.head} {sync.state.graph_version()}"

    def _update_edges(self) -> None:
        sync = self._sync
        if resolved_version(sync.catalog) != sync.catalog.version(CODE):
            update_edges(sync.workspace, sync.catalog, sync.progress)

    def _build(self) -> Snapshot:
        catalog = self._sync.catalog
        self._update_edges()
        self._sync.progress("Building the graph", 0, 0)
        with catalog.reading():
            # If code changed while it was being resolved, this version says that it is behind.
            code_version = resolved_version(catalog) or ""
            size_hint = catalog.database.path.stat().st_size * _BYTES_PER_CATALOG_BYTE
            return self.snapshots.build(code_version, self._version(), size_hint, self._rows())
