"""The process that scans a project for a hook or an early answer, which do not wait for that."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from codemem.store.database import Database
from codemem.store.state import LocalState
from codemem.sync.freshness import Freshness
from codemem.sync.need import CURRENT, EVERY_FILE, MAY_LAG, NOTHING
from codemem.workspace.root import Workspace

_PATIENCE = 3  # In seconds. By then the hook that waits has ended.
_SECONDS_BETWEEN_LOOKS = 0.05


def scan(root: Path, edges: str = MAY_LAG) -> None:
    workspace = Workspace(root, print)
    state = LocalState(workspace.state_folder, workspace.prepare, print, None)
    freshness = Freshness(workspace, state)

    for_rules = edges == CURRENT

    def work() -> None:
        catalog = freshness.view(NOTHING).catalog
        lock = FileLock(catalog.folder / "scan.lock", timeout=_PATIENCE if for_rules else 0)
        # If the lock is taken, an earlier hook has started the same work, before some edit.
        with _ending_without(catalog.database), suppress(Timeout), lock:
            freshness.view(EVERY_FILE._replace(derived=MAY_LAG, edges=edges, spellings=for_rules))

    with closing(state), closing(freshness):
        freshness.retrying(work)


@contextmanager
def _ending_without(database: Database) -> Iterator[None]:
    """End this process once its catalog is deleted, before it can make the folder again."""
    is_done = threading.Event()

    def watch() -> None:
        while not database.was_removed:
            if is_done.is_set():
                return
            is_done.wait(_SECONDS_BETWEEN_LOOKS)
        os._exit(0)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield
    finally:
        is_done.set()
        watcher.join()


if __name__ == "__main__":
    root, catalog_file, edges = sys.argv[1:]
    if os.path.exists(catalog_file):  # A script may be deleting its clone already.
        scan(Path(root), edges)
