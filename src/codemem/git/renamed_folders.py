"""Asks git what a folder used to be called."""

from collections import Counter
from typing import NamedTuple

from codemem.git.running import GitError, Repository, run_git, split_paths

_NO_PROGRAMS = ("--no-ext-diff", "--no-textconv")
_RENAMES = ("-z", "-M", "--name-status", "--diff-filter=R", *_NO_PROGRAMS)
_MOST_RENAMES = 20


class FolderName(NamedTuple):
    path: str  # From the top of the repository.
    namesakes: int  # How many folders had that path before this one.


def names_of_folder(repository: Repository, path: str) -> list[FolderName]:
    """Return a folder's name and then its earlier ones, as far as this clone's history goes."""
    names: list[FolderName] = []
    revision = "HEAD"
    if not _holds(repository, revision, path):
        staged = _ask(repository, "diff-index", "--cached", *_RENAMES, revision, "--")
        names.append(FolderName(path, len(_creations(repository, revision, path))))
        path = _source(repository, staged, revision, path)
    while path and len(names) < _MOST_RENAMES:
        created, *earlier = _creations(repository, revision, path) or [""]
        names.append(FolderName(path, len(earlier)))
        revision = f"{created}^"
        renames = _ask(repository, "diff-tree", "-r", *_RENAMES, revision, created, "--")
        path = _source(repository, renames, revision, path)
    return names


def _creations(repository: Repository, revision: str, path: str) -> list[str]:
    """Return the commits that brought a folder into being, newest first."""
    walk = ("--first-parent", "-m", "--root", "--no-follow", "--no-show-signature", "--no-renames")
    shown = ("--format=%H", "-t", "--name-only", "--diff-filter=A", "-z", *_NO_PROGRAMS)
    commits, commit = [], ""
    for field in _ask(repository, "log", *walk, *shown, revision, "--", path):
        name = field.removeprefix("\n")
        if name == path:
            commits.append(commit)
        elif len(name) in (40, 64) and not name.strip("0123456789abcdef"):
            commit = name
    return commits


def _source(repository: Repository, renames: list[str], before: str, path: str) -> str:
    """Return the folder of which most files were moved to `path`, or else ""."""
    votes: Counter[str] = Counter()
    for old, new in zip(renames[1::3], renames[2::3], strict=True):
        if new.startswith(path + "/") and old.endswith(inside := new.removeprefix(path)):
            votes[old.removesuffix(inside)] += 1
    for folder, moved in votes.most_common(1):
        if 2 * moved > len(_ask(repository, "ls-tree", "-rz", "--name-only", before, "--", folder)):
            return folder
    return ""


def _holds(repository: Repository, revision: str, path: str) -> bool:
    return bool(_ask(repository, "ls-tree", "-z", revision, "--", path))


def _ask(repository: Repository, *arguments: str) -> list[str]:
    try:
        return split_paths(run_git(repository.top, "--literal-pathspecs", *arguments))
    except GitError:
        return []
