"""Resolves each language family's facts into edges."""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from itertools import count

from codemem.indexer.manifests import LARGEST_MANIFEST, names_extended
from codemem.indexer.registry import FAMILIES, dialect_of
from codemem.schema.errors import Progress
from codemem.store.catalog import CODE, EXTENDED, RESOLVED_VERSION, Catalog, WritableCatalog
from codemem.store.catalog_tables.file_rows import FileRow
from codemem.sync.family_tree import RESOLVED_INPUTS, EditedTree, Inputs
from codemem.sync.requests import join_requests
from codemem.sync.resolving import Resolving
from codemem.text.decoding import decode
from codemem.workspace.root import Workspace

Chore = Callable[[], object]

_HAS_BORDERS = "edges: with borders"


def has_borders(catalog: Catalog) -> bool:
    return bool(catalog.note(_HAS_BORDERS))


def want_borders(catalog: WritableCatalog) -> None:
    """From now on, resolve with what a hub needs. Other projects do not pay for that."""
    if not has_borders(catalog):
        with catalog.writing():
            catalog.set_note(_HAS_BORDERS, True)
            catalog.set_note(RESOLVED_VERSION, None)


def update_edges(
    workspace: Workspace, catalog: WritableCatalog, progress: Progress, meanwhile: Chore
) -> None:
    """Resolve what edits may have affected. Other processes can write meanwhile.

    `meanwhile` is other work for this process, which would be idle while workers resolve.
    """
    # A second try does without workers: one may have died, or lost a file's facts to an edit.
    for attempt in count():
        with closing(Resolving(catalog, progress, uses_workers=not attempt)) as resolving:
            if _try_update(workspace, catalog, resolving, meanwhile):
                return


def _try_update(
    workspace: Workspace, catalog: WritableCatalog, resolving: Resolving, meanwhile: Chore
) -> bool:
    """It fails if another process resolved first, since our changes apply only to what we read."""
    with catalog.reading():
        version = catalog.version(CODE)
        before, had_borders = catalog.note(RESOLVED_INPUTS, {}), has_borders(catalog)
        trees = list(_source_trees(workspace, catalog, before))
        resolving.begin([tree for tree in trees if tree.is_stale])
    meanwhile()
    if (resolved := resolving.finish()) is None:
        return False
    inputs = {tree.family: tree.inputs for tree in trees}
    with catalog.writing():
        if (catalog.note(RESOLVED_INPUTS, {}), has_borders(catalog)) != (before, had_borders):
            return False
        routes = catalog.routes.every()
        for family in before.keys() - {tree.family for tree in trees if tree.keeps_edges}:
            catalog.edges.drop_family(family)
        for tree, (files, notes) in resolved.items():
            catalog.edges.remove(tree.removed)
            catalog.edges.put(tree.family, files, notes)
        join_requests(catalog, {path for files, _ in resolved.values() for path in files}, routes)
        catalog.set_note(RESOLVED_INPUTS, inputs)
        texts = {path: text for tree in trees for path, text in tree.manifests.items()}
        catalog.set_note(EXTENDED, sorted(names_extended(texts)))
        catalog.set_note(RESOLVED_VERSION, version)
    return True


def _source_trees(
    workspace: Workspace, catalog: WritableCatalog, before: dict[str, Inputs]
) -> Iterator[EditedTree]:
    families: dict[str, list[FileRow]] = {}
    for row in catalog.files.sources():
        if dialect := dialect_of(row.path, row.language):
            families.setdefault(dialect.family, []).append(row)
    for name, rows in families.items():
        manifests = manifests_of(workspace, catalog, name)
        tree = EditedTree(name, catalog.files, rows, manifests, has_borders(catalog))
        tree.start_from(before.get(name), catalog.edges)
        yield tree


def manifests_of(workspace: Workspace, catalog: Catalog, family: str) -> dict[str, str]:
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
