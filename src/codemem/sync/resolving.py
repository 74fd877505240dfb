"""Chooses how each family is resolved: from another checkout's edges, by workers, or here."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from codemem.schema.errors import CodememError, Progress
from codemem.store.catalog import Catalog
from codemem.sync.borrowing import borrow
from codemem.sync.family_tree import EditedTree, Resolved

if TYPE_CHECKING:
    from codemem.sync.parallel_resolving import ShardedRuns


class Resolving:
    def __init__(self, catalog: Catalog, progress: Progress, *, uses_workers: bool) -> None:
        self._catalog, self._progress, self._uses_workers = catalog, progress, uses_workers
        self._done: dict[EditedTree, Resolved] = {}
        self._awaited: dict[EditedTree, Callable[[], Resolved]] = {}
        self._workers: ShardedRuns | None = None

    def begin(self, trees: list[EditedTree]) -> None:
        """Set workers on the large families, and resolve the rest while they work."""
        own = []
        for tree in trees:
            if tree.has_few_changes or not self._hand_over(tree):
                own.append(tree)
        for tree in own:
            self._progress(f"Resolving {tree.family}", 0, 0)
            self._done[tree] = tree.resolve()

    def finish(self) -> dict[EditedTree, Resolved] | None:
        """Return None if a worker died or met an error."""
        for tree, result in self._awaited.items():
            self._progress(f"Resolving {tree.family}", 0, 0)
            try:
                self._done[tree] = result()
            except CodememError:
                return None
        return self._done

    def close(self) -> None:
        if self._workers:
            self._workers.close()

    def _hand_over(self, tree: EditedTree) -> bool:
        """Say whether another checkout or workers spare this process a fresh start."""
        from codemem.sync.parallel_resolving import ShardedRuns, divide

        if borrowed := borrow(self._catalog, tree):
            self._done[tree] = borrowed
        elif self._uses_workers and len(shards := divide(tree.rows.values())) > 1:
            tree.drop_notes()
            self._workers = self._workers or ShardedRuns(self._catalog.database.path)
            self._awaited[tree] = self._workers.start(tree, shards)
        return tree in self._done or tree in self._awaited
