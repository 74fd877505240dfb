"""The graph's files and definitions, and the edges between them."""

from collections.abc import Callable, Mapping
from functools import cache
from itertools import product
from typing import NamedTuple

from codemem.cypher.rows.code_columns import (
    DEFINITION_ROW,
    EDGE_COLUMNS,
    coverage_columns,
    file_row,
    method_columns,
    node_id,
)
from codemem.cypher.sink import GraphSink
from codemem.schema import code
from codemem.schema.code import Definition, Edge, ResolvedFile
from codemem.schema.graph import FROM, TABLE_OF, TABLES, TO, Row
from codemem.schema.memory import FILE
from codemem.store.catalog import Catalog
from codemem.store.catalog_tables.file_rows import FileRow
from codemem.sync.coverage.keeping import Coverage
from codemem.sync.imported_graph.keeping import with_imported
from codemem.workspace.gc_pause import collector_paused


class CodeNode(NamedTuple):
    table: str
    id: str
    flags: int = 0  # Its definition's.


Nodes = dict[str, dict[str, CodeNode]]  # By path, then by key; a file's own key is "".

_UNRESOLVED = ResolvedFile("", "", [], {})


class _Source(NamedTuple):
    file: FileRow
    resolved: ResolvedFile  # Without its edges.
    definitions: list[Definition]
    nodes: dict[str, CodeNode]
    by_table: dict[str, list[tuple[Definition, str, int]]]  # With their ids and all their flags.


def add_code(
    sink: GraphSink,
    catalog: Catalog,
    head: str,
    imported: Mapping[str, list[Edge]],
    coverage: Coverage,
) -> Nodes:
    """Each table is handed over as soon as it is whole, to be loaded while the next is written."""
    with collector_paused():
        sources = [_read(catalog, file) for file in catalog.files.sources()]
        for table in DEFINITION_ROW:
            _add_definitions(sink, sources, table, coverage)
            sink.flush()
        _add_files(sink, sources, head)
        _add_places(sink, sources)
        sink.flush()
        nodes = {source.file.path: source.nodes for source in sources}
        _add_edges(sink, catalog, nodes, imported)
        sink.flush()
    return nodes


def file_nodes(path: str, definitions: list[Definition]) -> dict[str, CodeNode]:
    nodes = {
        d.key: CodeNode(TABLE_OF[d.kind], node_id(path, d.key), d.flags)
        for d in definitions
        if d.kind in TABLE_OF
    }
    return nodes | {"": CodeNode(TABLE_OF[FILE], node_id(path))}


def nodes_defined(
    catalog: Catalog, file: FileRow, resolved: ResolvedFile | None
) -> list[Definition]:
    """Return a file's definitions and fields, and its routes in the same form."""
    routes = [
        Definition(
            node.kind, node.key, node.key, node.key, -1, node.line, node.line, node.last_line, 0, 0
        )
        for node in (resolved or _UNRESOLVED).nodes
    ]
    return [*catalog.files.outline(file.digest).named, *routes]


def _read(catalog: Catalog, file: FileRow) -> _Source:
    resolved = catalog.edges.get(file.path, with_edges=False) or _UNRESOLVED
    definitions = nodes_defined(catalog, file, resolved)
    nodes = file_nodes(file.path, definitions)
    source = _Source(file, resolved, definitions, nodes, {table: [] for table in DEFINITION_ROW})
    for key, definition in {d.key: d for d in definitions}.items():
        if key and (node := nodes.get(key)):
            flags = definition.flags | resolved.flags.get(key, 0)
            source.by_table[node.table].append((definition, node.id, flags))
    return source


def _add_definitions(
    sink: GraphSink, sources: list[_Source], table: str, coverage: Coverage
) -> None:
    add, row_of = sink.rows(table), DEFINITION_ROW[table]
    for source in sources:
        for definition, own_id, flags in source.by_table[table]:
            row = row_of(definition, own_id, flags, source.resolved.prefix)
            if table == "Function":
                row |= coverage_columns(coverage.get((source.file.path, definition.key)))
            add(row)


def _add_files(sink: GraphSink, sources: list[_Source], head: str) -> None:
    add = sink.rows("CodeFile")
    for source in sources:
        add(file_row(source.file, head, source.resolved.module))


def _add_places(sink: GraphSink, sources: list[_Source]) -> None:
    """Join each definition to its file, and each method to the class around it."""
    add_method = sink.rows(code.METHOD_OF)
    for table, source in product(DEFINITION_ROW, sources):
        add_defined_in = sink.rows("DEFINED_IN", (table, "CodeFile"))
        for definition, own_id, flags in source.by_table[table]:
            add_defined_in({FROM: own_id, TO: source.nodes[""].id, "line_offset": definition.line})
            if table == "Function" and definition.parent >= 0:
                owner = source.nodes.get(source.definitions[definition.parent].key)
                if owner and owner.table == "Class":
                    add_method({FROM: own_id, TO: owner.id, **method_columns(flags)})


def _add_edges(
    sink: GraphSink, catalog: Catalog, nodes: Nodes, imported: Mapping[str, list[Edge]]
) -> None:
    """Add the edges, but for those whose ends the graph has no nodes or no table for."""

    @cache
    def adder(kind: str, source: str, target: str) -> Callable[[Row], None] | None:
        return sink.rows(kind, (source, target)) if (source, target) in TABLES[kind].ends else None

    for path, own in nodes.items():
        edges = sorted([edge for _, edge in catalog.edges.leaving([path])])
        for edge in with_imported(edges, imported.get(path, [])):
            kind, source_key, target_path, target_key = edge[:4]
            source = own.get(source_key)
            target = nodes[target_path].get(target_key) if target_path in nodes else None
            if source and target and (add := adder(kind, source.table, target.table)):
                row = EDGE_COLUMNS[kind](edge, source.flags)
                row[FROM], row[TO] = source.id, target.id
                add(row)
