"""Resolves each language family's facts into edges."""

from contextlib import suppress
from hashlib import blake2b
from typing import Any

from codemem.indexer.manifests import LARGEST_MANIFEST, names_extended
from codemem.indexer.registry import FAMILIES, dialect_of, load_family
from codemem.schema.errors import CodememError, Progress
from codemem.store.catalog import CODE, EXTENDED, RESOLVED, WritableCatalog
from codemem.store.catalog_tables.edge_rows import PackedFiles, PackedNotes, pack_resolved
from codemem.store.catalog_tables.file_rows import FileRow
from codemem.sync.family_tree import FamilyTree
from codemem.sync.requests import join_requests
from codemem.text.decoding import decode
from codemem.workspace.root import Workspace

_RESOLVED_VERSION = f"{RESOLVED} version"
_RESOLVED_INPUTS = "edges: digest of each family's input"
_HAS_BORDERS = "edges: with borders"
_MANY_CHANGES = 0.2  # Past this part of a family's files, a fresh start on all cores is quicker.

_Inputs = tuple[str, dict[str, str]]  # A digest of the manifests, and one of each file.


def resolved_version(catalog: WritableCatalog) -> str | None:
    """Return the code version that the edges belong to, or None when there are none yet."""
    version: str | None = catalog.note(_RESOLVED_VERSION)
    return version


def want_borders(catalog: WritableCatalog) -> None:
    """From now on, resolve with what a hub needs. Other projects do not pay for that."""
    if not catalog.note(_HAS_BORDERS):
        with catalog.writing():
            catalog.set_note(_HAS_BORDERS, True)
            catalog.set_note(_RESOLVED_VERSION, None)


def update_edges(workspace: Workspace, catalog: WritableCatalog, progress: Progress) -> None:
    """Resolve what edits may have affected. Other processes can write meanwhile."""
    while not _try_update(workspace, catalog, progress):
        continue


def _try_update(workspace: Workspace, catalog: WritableCatalog, progress: Progress) -> bool:
    """Return False if another process resolved first: our changes apply only to what we read."""
    with catalog.reading():
        version = catalog.version(CODE)
        before, has_borders = catalog.note(_RESOLVED_INPUTS, {}), catalog.note(_HAS_BORDERS)
        trees = _source_trees(workspace, catalog, before)
        stale = [tree for tree in trees if tree.changed is None or tree.changed]
        resolved = [_resolve(tree, progress) for tree in stale]
    inputs = {tree.family: tree.inputs for tree in trees}
    with catalog.writing():
        if (catalog.note(_RESOLVED_INPUTS, {}), catalog.note(_HAS_BORDERS)) != (
            before,
            has_borders,
        ):
            return False
        routes = catalog.routes.every()
        for family in before.keys() - {tree.family for tree in trees if tree.changed is not None}:
            catalog.edges.drop_family(family)
        for tree, (files, notes) in zip(stale, resolved, strict=True):
            catalog.edges.remove(tree.removed)
            catalog.edges.put(tree.family, files, notes)
        join_requests(catalog, {path for files, _ in resolved for path in files}, routes)
        catalog.set_note(_RESOLVED_INPUTS, inputs)
        texts = {path: text for tree in trees for path, text in tree.manifests.items()}
        catalog.set_note(EXTENDED, sorted(names_extended(texts)))
        catalog.set_note(_RESOLVED_VERSION, version)
    return True


def _resolve(tree: "_CatalogTree", progress: Progress) -> tuple[PackedFiles, PackedNotes]:
    progress(f"Resolving {tree.family}", 0, 0)
    if tree.changed is None or len(tree.changed) > _MANY_CHANGES * len(tree.languages):
        from codemem.sync.parallel_resolving import divide, resolve_shards

        if len(shards := divide(tree.rows.values())) > 1:
            tree.drop_notes()
            # If a worker dies we do without, and if it met an error we shall meet it too.
            with suppress(CodememError):
                return resolve_shards(tree.catalog.database.path, tree.family, tree, shards)
    resolved = load_family(tree.family).resolve(tree)
    return {path: pack_resolved(file) for path, file in resolved}, tree.new_notes


class _CatalogTree(FamilyTree):
    """It knows what has changed since the last run, and has that run's notes."""

    def __init__(
        self,
        catalog: WritableCatalog,
        family: str,
        rows: list[FileRow],
        manifests: dict[str, str],
        before: _Inputs | None,
    ) -> None:
        super().__init__(catalog.files, rows, manifests, bool(catalog.note(_HAS_BORDERS)))
        self.catalog, self.family = catalog, family
        digests = {row.path: row.digest for row in rows}
        settings = blake2b(repr((manifests, self.has_borders)).encode(), digest_size=12).hexdigest()
        self.inputs: _Inputs = settings, digests
        settings_before, digests_before = before or ("", {})
        self.removed = digests_before.keys() - digests.keys()
        self.paths_differ = digests_before.keys() != digests.keys()
        changed = {path for path, _ in digests_before.items() ^ digests.items()}
        self.changed = changed if settings == settings_before else None

    def notes(self, name: str) -> list[Any]:
        return [] if self.changed is None else self.catalog.edges.notes(self.family, name)


def _source_trees(
    workspace: Workspace, catalog: WritableCatalog, before: dict[str, _Inputs]
) -> list[_CatalogTree]:
    families: dict[str, list[FileRow]] = {}
    for row in catalog.files.sources():
        if dialect := dialect_of(row.path, row.language):
            families.setdefault(dialect.family, []).append(row)
    return [
        _CatalogTree(catalog, name, rows, _manifests(workspace, catalog, name), before.get(name))
        for name, rows in families.items()
    ]


def _manifests(workspace: Workspace, catalog: WritableCatalog, family: str) -> dict[str, str]:
    patterns = FAMILIES[family].manifests
    waiting = {path for name in patterns for path in catalog.files.paths_matching(name)}
    texts: dict[str, str] = {}
    tried: set[str] = set()
    while waiting := waiting - tried:
        tried |= waiting
        for path in waiting:
            with suppress(OSError):
                texts[path] = decode(workspace.read(path, LARGEST_MANIFEST))
        waiting = {p for name in names_extended(texts) for p in catalog.files.paths_named(name)}
    return dict(sorted(texts.items()))
