"""The whole graph, as the two halves that a snapshot is loaded in."""

from codemem.store.catalog import CODE
from codemem.store.graph.loading import GraphSink
from codemem.store.state_tables.imported_edges import load_imported
from codemem.sync.coverage.keeping import coverage_now
from codemem.sync.edges import resolved_version
from codemem.sync.engine import Sync
from codemem.sync.graph_rows.code import add_code
from codemem.sync.graph_rows.memories import add_memories
from codemem.sync.imported_graph.keeping import content_hasher


class CatalogRows:
    """`GraphRows`, to be made and used within one reading of the catalog."""

    def __init__(self, sync: Sync) -> None:
        self._sync = sync
        self._imported = load_imported(sync.state, content_hasher(sync.workspace))
        self._coverage = coverage_now(sync.state, sync.code())
        versions = sync.catalog.version(CODE), resolved_version(sync.catalog)
        self.code_inputs = repr((versions, sync.head, self._imported, self._coverage))

    def add_code(self, sink: GraphSink) -> None:
        add_code(sink, self._sync.catalog, self._sync.head, self._imported, self._coverage)

    def add_memories(self, sink: GraphSink) -> None:
        add_memories(sink, self._sync)
