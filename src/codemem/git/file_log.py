"""Reads the diffs that made one file, from the newest back. Only git's plumbing runs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codemem.git.commits import read_patches
from codemem.git.patches import FileDiff
from codemem.git.running import Checkout, run_git

_FIRST_BATCH = 40  # Young code is explained by a few diffs, and old code by thousands.


class Revision(NamedTuple):
    commit: str
    diffs: dict[str, FileDiff]  # By parent, which is "" for the first commit.


def commits_under(checkout: Checkout, start: str, path: str, *options: str) -> list[str]:
    """Return the commits that changed a file or folder, newest first."""
    listed = run_git(checkout.root, "rev-list", *options, start, "--", _literal(path))
    return listed.decode().split()


def revisions(
    checkout: Checkout, starts: Sequence[str], path: str, *, as_text: bool
) -> Iterator[Revision]:
    """Yield the commits that changed a file, back to where it got its path."""
    first, *others = starts
    commits = commits_under(checkout, first, path, "--remove-empty", *others)
    options = ["-m", "--no-renames", "--text"] if as_text else ["-m", "--no-renames"]
    size = _FIRST_BATCH
    while commits:
        batch, commits, size = commits[:size], commits[size:], size * 2
        by_commit: dict[str, dict[str, FileDiff]] = {}
        for commit, parent, diff in read_patches(checkout, batch, [_literal(path)], *options):
            by_commit.setdefault(commit, {})[parent] = diff
        yield from map(Revision._make, by_commit.items())


def diff_of_rename(
    checkout: Checkout, parent: str, commit: str, old_path: str, path: str
) -> FileDiff | None:
    """Return None when the file has only a new path."""
    paths = [_literal(old_path), _literal(path)]
    found = read_patches(checkout, [f"{commit} {parent}"], paths, "--text")
    return next((diff._replace(old_path=old_path) for _, _, diff in found), None)


def diffs_that_remove(
    checkout: Checkout, parent: str, commit: str, suffixes: Sequence[str]
) -> list[FileDiff]:
    """Return a commit's diffs of the files that were there before it."""
    paths, options = [f"*{suffix}" for suffix in suffixes], ("--no-renames", "--diff-filter=DM")
    return [diff for _, _, diff in read_patches(checkout, [f"{commit} {parent}"], paths, *options)]


def _literal(path: str) -> str:
    return f":(literal){path}"
