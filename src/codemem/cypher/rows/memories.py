"""The graph's memories, and their links to code."""

import os

from codemem.cypher.rows.code import CodeNode, Nodes, file_nodes, nodes_defined
from codemem.cypher.rows.code_columns import file_row
from codemem.cypher.rows.conversations import add_conversations
from codemem.cypher.rows.knowledge import add_entities, add_lineage
from codemem.cypher.rows.memory_columns import columns_of
from codemem.cypher.sink import GraphSink
from codemem.schema.graph import FROM, MEMORY_TABLE, TO, link_table
from codemem.schema.memory import DERIVED, FOLDER, MISSING, Place, Record, Use
from codemem.store.catalog_tables.file_rows import FileRow
from codemem.store.catalog_tables.memory_rows import Entry
from codemem.store.state import LocalState
from codemem.store.state_tables.use_rows import UseRows
from codemem.sync.view import View

NOT_SOURCE = "other"  # The language of a file that has a node only for its memories.
_LARGEST_COUNTED_FILE = 20_000_000


def add_memories(sink: GraphSink, view: View, state: LocalState, nodes: Nodes) -> None:
    """`nodes` has those that are known so far, and gains those of the other linked files."""
    uses = UseRows(state).all()
    records: dict[str, Record] = {}
    for entry in view.catalog.memories.all_entries():
        record = entry.record
        sink.rows(MEMORY_TABLE[record.type])(columns_of(entry, uses.get(record.id, Use())))
        for link in entry.links:
            if link.status != MISSING and link.place.kind != FOLDER:
                _ensure_file(sink, view, nodes, link.place.path)
        _add_links(sink, entry, nodes)
        records[record.id] = record
    written = [record for record in records.values() if record.scope != DERIVED]
    add_lineage(sink, written, {record.id: record.type for record in records.values()})
    add_entities(sink, written)
    add_conversations(sink, view.workspace, state, records)


def _add_links(sink: GraphSink, entry: Entry, nodes: Nodes) -> None:
    joined = set()
    for link in entry.links:
        node = None if link.status == MISSING else _node_of(link.place, nodes)
        if node and node not in joined:
            joined.add(node)
            row = {"relevance_score": link.relevance, "context": link.why, "status": link.status}
            add = sink.rows(link_table(node.table, entry.record.type))
            add({FROM: entry.record.id, TO: node.id, **row})


def _node_of(place: Place, nodes: Nodes) -> CodeNode | None:
    """What has no node of its own is stood for by its file."""
    in_file = nodes.get(place.path, {})
    return in_file.get(place.key) or in_file.get("")


def _ensure_file(sink: GraphSink, view: View, nodes: Nodes, path: str) -> None:
    """Look up a linked file's nodes, or give it one if it is not source code."""
    if path in nodes:
        return
    files, workspace = view.catalog.files, view.workspace
    if (source := files.get(path)) and source.digest:
        resolved = view.catalog.edges.get(path, with_edges=False)
        nodes[path] = file_nodes(path, nodes_defined(view.catalog, source, resolved))
        return
    try:
        content = workspace.read(path, _LARGEST_COUNTED_FILE)
        stat = os.stat(workspace.root / path)
    except OSError:
        return
    lines = len(content.splitlines())
    file = FileRow(path, 0, "", NOT_SOURCE, stat.st_size, lines, stat.st_mtime)
    sink.rows("CodeFile")(file_row(file, view.head))
    nodes[path] = file_nodes(path, [])
