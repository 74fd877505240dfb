"""Reads `.git-blame-ignore-revs`."""

from codemem.workspace.root import Workspace

_IGNORE_FILE = ".git-blame-ignore-revs"
_LARGEST_IGNORE_FILE = 1_000_000


def ignored_commits(workspace: Workspace) -> set[str]:
    """Return the commits that the project tells `git blame` to pass over."""
    if not workspace.repository:
        return set()
    path = workspace.repository.top / _IGNORE_FILE
    if path.is_symlink() or not path.is_file():
        return set()
    with path.open(encoding="ascii", errors="replace") as file:
        lines = file.read(_LARGEST_IGNORE_FILE).lower().splitlines()
    return {name for line in lines for name in line.partition("#")[0].split()}
