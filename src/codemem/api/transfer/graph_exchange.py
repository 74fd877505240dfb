"""Graphs in from blarify, and out to Neo4j."""

import json
from pathlib import Path

from codemem.api.core import Core
from codemem.cypher.neo4j_export import ARGUMENTS_FILE, Neo4jExport
from codemem.cypher.rows import CatalogRows
from codemem.cypher.rows.shareable import Shareable
from codemem.schema.errors import CodememError
from codemem.schema.reports import GraphExportReport, GraphImportReport
from codemem.sync.imported_graph.blarify import is_graph, read_graph
from codemem.sync.imported_graph.mapping import map_graph
from codemem.sync.need import CURRENT, EVERY_FILE
from codemem.text.decoding import decode

_LARGEST_GRAPH = 1_000_000_000
_TELLING_BYTES = 65_536


def holds_graph(file: Path) -> bool:
    if not file.is_file():  # Looking into a pipe would use it up.
        return False
    with open(file, "rb") as stream:
        return is_graph(decode(stream.read(_TELLING_BYTES)))


def import_graph(core: Core, file: Path) -> GraphImportReport:
    core.workspace.require_project()
    try:
        if file.stat().st_size > _LARGEST_GRAPH:
            raise CodememError(f"it is larger than {_LARGEST_GRAPH // 10**9} GB")
        text = decode(file.read_bytes())
        if not is_graph(text):
            raise CodememError("it has neither `functions` and `relationships`, nor `nodes`")
        graph = read_graph(json.loads(text))
    except (CodememError, ValueError, RecursionError) as error:
        raise CodememError(f"Nothing was imported from {file}: {error}.") from None
    mapped = map_graph(graph, core.view(EVERY_FILE).code)
    core.freshness.keep_imported_edges(mapped.edges)
    edges = sum(map(len, mapped.edges.values()))
    return GraphImportReport(entities=mapped.entities, edges=edges, unmapped=mapped.unmapped)


def export_graph(core: Core, folder: Path) -> GraphExportReport:
    core.workspace.require_project()
    if folder.is_file():
        raise CodememError(f"{folder} is a file. The graph is written into a folder.")
    if any(folder.glob("*.csv")) and not (folder / ARGUMENTS_FILE).exists():
        raise CodememError(f"{folder} holds other CSV files. Name a new or empty folder.")
    view = core.view(EVERY_FILE._replace(derived=CURRENT, edges=CURRENT))
    folder.mkdir(parents=True, exist_ok=True)
    with Neo4jExport(folder, core.workspace.root.name) as export:
        shareable = Shareable(export)
        with view.catalog.reading():
            CatalogRows(view, core.state).add_all(shareable)
        shareable.finish()
        export.write_arguments()
    return GraphExportReport(folder=str(folder), nodes=export.nodes, edges=export.edges)
