"""Keeps imported edges for as long as their files stay as they were."""

from functools import cache

from codemem.schema.code import INHERITS, Edge
from codemem.store.catalog import Catalog
from codemem.store.state import LocalState
from codemem.store.state_tables.imported_edges import ContentHash, load_imported
from codemem.text.decoding import decode
from codemem.workspace.root import Workspace


def content_hasher(workspace: Workspace) -> ContentHash:
    """The catalog's digests will not do: they may change with a release, and these are kept."""

    @cache
    def content(path: str) -> str:
        from hashlib import sha256

        try:
            return sha256(decode(workspace.read(path)).encode(errors="replace")).hexdigest()[:24]
        except OSError:
            return ""

    return content


def with_imported(own: list[Edge], imported: list[Edge]) -> list[Edge]:
    """Add to a file's edges the imported ones that we did not find ourselves."""
    edges = list(own)
    known = {edge[:4] for edge in own} if imported else set()
    for edge in imported:
        if edge[:4] not in known:
            known.add(edge[:4])
            if edge.kind == INHERITS:
                edge = edge._replace(order=sum(other[:2] == edge[:2] for other in edges))
            edges.append(edge)
    return edges


def only_imported(
    state: LocalState, workspace: Workspace, catalog: Catalog
) -> list[tuple[str, Edge]]:
    found = []
    for path, imported in load_imported(state, content_hasher(workspace)).items():
        own = [edge for _, edge in catalog.edges.leaving([path])]
        found += [(path, edge) for edge in with_imported(own, imported)[len(own) :]]
    return found
