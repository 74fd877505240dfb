"""Resolves the code as a commit had it, as one more edit of what is known. Nothing is kept."""

from collections.abc import Iterator, Mapping

from codemem.code.source_file import SourceFile
from codemem.indexer.registry import dialect_of
from codemem.schema.code import Edge, FileFacts, Node
from codemem.store.catalog import Catalog
from codemem.store.catalog_tables.edge_rows import PackedFiles
from codemem.store.catalog_tables.file_rows import FileRow, pack_facts, unpack_code
from codemem.store.database import unpack
from codemem.sync.borrowing import borrow
from codemem.sync.edges import has_borders, manifests_of
from codemem.sync.family_tree import RESOLVED_INPUTS, EditedTree
from codemem.workspace.root import Workspace


class EarlierEdges:
    """`versions` are the files that differed. One that was not there is given as empty."""

    def __init__(
        self, workspace: Workspace, catalog: Catalog, versions: Mapping[str, SourceFile]
    ) -> None:
        self._catalog = catalog
        self._files: PackedFiles = {}  # Those whose edges may have been other than they are.
        for family in sorted({file.dialect.family for file in versions.values()}):
            manifests = manifests_of(workspace, catalog, family)
            with catalog.reading():
                tree = _EarlierTree(family, catalog, manifests, versions)
                borrowed = None if tree.has_few_changes else borrow(catalog, tree)
                self._files |= (borrowed or tree.resolve())[0]

    def routes(self) -> list[tuple[str, Node]]:
        same = [each for each in self._catalog.routes.every() if each[0] not in self._files]
        files = self._files.items()
        return same + [(path, Node._make(node)) for path, file in files for node in file.nodes]

    def entering(self, path: str) -> Iterator[tuple[str, Edge]]:
        """Yield each edge with the path in which it started. Requests are not among them."""
        yield from (e for e in self._catalog.edges.entering([path]) if e[0] not in self._files)
        for source, file in self._files.items():
            if path in file.edges:
                yield from ((source, Edge._make(edge)) for edge in unpack(file.edges[path]))

    def leaving(self, path: str) -> list[Edge]:
        if path not in self._files:
            return [edge for _, edge in self._catalog.edges.leaving([path])]
        packed = self._files[path].edges.values()
        return [Edge._make(edge) for edges in packed for edge in unpack(edges)]


class _EarlierTree(EditedTree):
    def __init__(
        self,
        family: str,
        catalog: Catalog,
        manifests: dict[str, str],
        versions: Mapping[str, SourceFile],
    ) -> None:
        self._versions = versions
        rows = {row.path: row for row in catalog.files.sources()}
        for path, file in versions.items():
            rows[path] = FileRow(path, 0, file.digest, file.dialect.language)
        own = [
            row
            for path, row in sorted(rows.items())
            if (dialect := dialect_of(path, row.language)) and dialect.family == family
        ]
        super().__init__(family, catalog.files, own, manifests, has_borders(catalog))
        self.start_from(catalog.note(RESOLVED_INPUTS, {}).get(family), catalog.edges)

    def facts(self, path: str) -> FileFacts:
        if path not in self._versions:
            return super().facts(path)
        facts = self._versions[path].facts
        return unpack_code(pack_facts(facts)[1], facts.namespace)
