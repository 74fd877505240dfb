"""Asks git what a folder used to be called."""

from typing import NamedTuple

from codemem.git.renames import counterpart_of_folder, origins
from codemem.git.running import NO_PROGRAMS, GitError, Repository, run_git, split_paths

_MOST_RENAMES = 20


class FolderName(NamedTuple):
    path: str  # From the top of the repository.
    namesakes: int  # How many folders had that path before this one.


def names_of_folder(repository: Repository, path: str) -> list[FolderName]:
    """Return a folder's name and then its earlier ones, as far as this clone's history goes."""
    names: list[FolderName] = []
    revision = "HEAD"
    if not _ask(repository, "ls-tree", "-z", revision, "--", path):
        names.append(FolderName(path, len(_creations(repository, revision, path))))
        path = _source(repository, path, revision)
    while path and len(names) < _MOST_RENAMES:
        created, *earlier = _creations(repository, revision, path) or [""]
        names.append(FolderName(path, len(earlier)))
        revision = f"{created}^"
        path = _source(repository, path, revision, created)
    return names


def _creations(repository: Repository, revision: str, path: str) -> list[str]:
    """Return the commits that brought a folder into being, newest first."""
    walk = ("--first-parent", "-m", "--root", "--no-follow", "--no-show-signature", "--no-renames")
    shown = ("--format=%H", "-t", "--name-only", "--diff-filter=A", "-z", *NO_PROGRAMS)
    commits, commit = [], ""
    for field in _ask(repository, "log", *walk, *shown, revision, "--", path):
        name = field.removeprefix("\n")
        if name == path:
            commits.append(commit)
        elif len(name) in (40, 64) and not name.strip("0123456789abcdef"):
            commit = name
    return commits


def _source(repository: Repository, path: str, before: str, after: str | None = None) -> str:
    """Return the folder of which most files were moved to `path`, or else ""."""
    try:
        folder, moved = counterpart_of_folder(f"{path}/", origins(repository.top, before, after))
    except GitError:
        return ""
    held = _ask(repository, "ls-tree", "-rz", "--name-only", before, "--", folder) if moved else []
    return folder.removesuffix("/") if 2 * moved > len(held) else ""


def _ask(repository: Repository, *arguments: str) -> list[str]:
    try:
        return split_paths(run_git(repository.top, "--literal-pathspecs", *arguments))
    except GitError:
        return []
