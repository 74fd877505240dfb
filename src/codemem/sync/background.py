"""The process that scans a project for a hook, which cannot wait for that itself."""

import sys
from contextlib import closing, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from codemem.store.state import LocalState
from codemem.sync.freshness import Freshness
from codemem.sync.need import CURRENT, EVERY_FILE, MAY_LAG, NOTHING
from codemem.workspace.root import Workspace

_PATIENCE = 3  # In seconds. By then the hook that waits has ended.


def scan(root: Path, edges: str = MAY_LAG) -> None:
    workspace = Workspace(root, print)
    state = LocalState(workspace.state_folder, workspace.prepare, print, None)
    freshness = Freshness(workspace, state)

    for_rules = edges == CURRENT

    def work() -> None:
        lock_file = freshness.view(NOTHING).catalog.folder / "scan.lock"
        # If the lock is taken, an earlier hook has started the same work, before some edit.
        with suppress(Timeout), FileLock(lock_file, timeout=_PATIENCE if for_rules else 0):
            freshness.view(EVERY_FILE._replace(derived=MAY_LAG, edges=edges, spellings=for_rules))

    with closing(state), closing(freshness):
        freshness.retrying(work)


if __name__ == "__main__":
    scan(Path(sys.argv[1]), *sys.argv[2:])
