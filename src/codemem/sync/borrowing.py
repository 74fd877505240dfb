"""Spares a new checkout its cold resolving, by taking the differences from another's.

The resolver's notes tell of the other checkout's files, so they are read where they are and never
copied. The edges that come out are this checkout's own. Each later edit borrows again, until the
two have grown too far apart.
"""

from contextlib import closing, suppress
from copy import copy
from pathlib import Path

from codemem.schema.errors import CodememError
from codemem.store.catalog import LENDER, Catalog, note_in
from codemem.store.catalog_tables.edge_rows import EdgeRows
from codemem.store.catalog_tables.route_rows import RouteRows
from codemem.store.database import Database
from codemem.sync.family_tree import RESOLVED_INPUTS, EditedTree, Resolved

_MOST_CHANGES_WHEN_EDITING = 30  # Each edit resolves them again, so notes of its own soon pay.


def borrow(catalog: Catalog, tree: EditedTree) -> Resolved | None:
    """Return every file of the family, or None if that needs a fresh start."""
    path = catalog.note(LENDER)
    if not (path and Path(path).is_file()):
        return None
    with suppress(CodememError), closing(Database(Path(path))) as lender, lender.reading():
        edges, beside_lender = EdgeRows(lender, RouteRows(lender)), copy(tree)
        beside_lender.start_from(note_in(lender, RESOLVED_INPUTS, {}).get(tree.family), edges)
        is_editing = tree.family in catalog.note(RESOLVED_INPUTS, {})
        is_far = is_editing and len(beside_lender.changed or ()) > _MOST_CHANGES_WHEN_EDITING
        if is_far or (beside_lender.is_stale and not beside_lender.has_few_changes):
            return None
        beside_lender.new_notes = {}
        fresh, notes = beside_lender.resolve() if beside_lender.is_stale else ({}, {})
        tree.drop_notes()
        if not beside_lender.keeps_edges:  # The resolver chose to start afresh.
            return fresh, notes
        same = {path: file for path, file in edges.packed(tree.family).items() if path in tree.rows}
        tree.keeps_notes = False
        return same | fresh, {}
    return None
