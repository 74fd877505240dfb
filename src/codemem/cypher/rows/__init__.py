"""Turns the catalog into the rows of the graph's tables."""

from hashlib import blake2b

from codemem.cypher.rows.code import Nodes, add_code
from codemem.cypher.rows.memories import add_memories
from codemem.cypher.sink import GraphSink
from codemem.store.catalog import CODE
from codemem.store.state import LocalState
from codemem.store.state_tables.imported_edges import load_imported
from codemem.sync.imported_graph.keeping import content_hasher
from codemem.sync.view import View


class CatalogRows:
    """The graph in two halves, to be made and used within one reading of the catalog."""

    def __init__(self, view: View, state: LocalState) -> None:
        self._view, self._state = view, state
        self._imported = load_imported(state, content_hasher(view.workspace))
        self._coverage = view.coverage()
        self._nodes: Nodes = {}
        versions = view.catalog.version(CODE), view.edges_version
        # They differ whenever the rows of `add_code` would.
        inputs = repr((versions, view.head, self._imported, self._coverage))
        self.code_inputs = blake2b(inputs.encode(), digest_size=16).hexdigest()

    def add_code(self, sink: GraphSink) -> None:
        view = self._view
        self._nodes = add_code(sink, view.catalog, view.head, self._imported, self._coverage)

    def add_memories(self, sink: GraphSink) -> None:
        add_memories(sink, self._view, self._state, self._nodes)

    def add_all(self, sink: GraphSink) -> None:
        self.add_code(sink)
        self.add_memories(sink)
