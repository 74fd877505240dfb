"""Reads the diffs that made one file, from the newest back. Only git's plumbing runs."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codemem.git.commits import DIFF_TREE, OLD_PATH, one_to_a_line
from codemem.git.diffs import NEW_PATH, unquoted
from codemem.git.running import Checkout, run_git, split_paths

_LITERAL = "--literal-pathspecs"
_PATCH = ("-p", "-U0", "--full-index", "--no-prefix")
_COMMIT = re.compile(rb"^commit ([0-9a-f ]+)$", re.MULTILINE)
_BLOBS = re.compile(rb"^index ([0-9a-f]+)\.\.([0-9a-f]+)", re.MULTILINE)
_HUNK = re.compile(rb"\n@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@.*((?:\n-.*)*)")
_FIRST_BATCH = 40  # Young code is explained by a few diffs, and old code by thousands.


class Replacement(NamedTuple):
    """Lines of the older version, and those that took their place. Both count from 0."""

    old: range
    new: range
    removed: list[bytes]


class FileDiff(NamedTuple):
    old_path: str
    old_blob: str  # Empty for a new file.
    blob: str
    replacements: list[Replacement]


class Revision(NamedTuple):
    commit: str
    diffs: dict[str, FileDiff]  # By parent, which is "" for the first commit.


def read_blob(checkout: Checkout, name: str) -> tuple[str, bytes] | None:
    """Return the hash and content of a blob, which may be named as `commit:./path`."""
    answer = run_git(checkout.root, "cat-file", "--batch", stdin=one_to_a_line([name]))
    header, _, content = answer.partition(b"\n")
    found = re.fullmatch(rb"([0-9a-f]+) blob \d+", header)
    return (found[1].decode(), content[:-1]) if found else None


def commits_under(checkout: Checkout, start: str, path: str, *options: str) -> list[str]:
    """Return the commits that changed a file or folder, newest first."""
    listed = run_git(checkout.root, _LITERAL, "rev-list", *options, start, "--", path)
    return listed.decode().split()


def revisions(
    checkout: Checkout, starts: Sequence[str], path: str, *, as_text: bool
) -> Iterator[Revision]:
    """Yield the commits that changed a file, back to where it got its path."""
    first, *others = starts
    commits = commits_under(checkout, first, path, "--remove-empty", *others)
    options = ("-m", "--no-renames", "--format=commit %H %P", *_PATCH, *["--text"] * as_text)
    size = _FIRST_BATCH
    while commits:
        batch, commits, size = commits[:size], commits[size:], size * 2
        arguments = (_LITERAL, *DIFF_TREE, *options, "--", path)
        yield from _revisions(run_git(checkout.root, *arguments, stdin=one_to_a_line(batch)))


def renamed_from(checkout: Checkout, parent: str, commit: str, path: str) -> str | None:
    options = ("--no-commit-id", "--name-status", "--diff-filter=R", "-z")
    return _source_of(
        path, run_git(checkout.root, *DIFF_TREE, *options, stdin=_pair(parent, commit))
    )


def staged_rename_from(checkout: Checkout, head: str, path: str) -> str | None:
    options = ("--cached", "--relative", "-M", "--name-status", "--diff-filter=R", "-z")
    return _source_of(path, run_git(checkout.root, "diff-index", *options, head))


def diff_of_rename(
    checkout: Checkout, parent: str, commit: str, old_path: str, path: str
) -> FileDiff | None:
    """Return None when the file has only a new path."""
    arguments = (_LITERAL, *DIFF_TREE, *_PATCH, "--text", "--", old_path, path)
    patch = run_git(checkout.root, *arguments, stdin=_pair(parent, commit))
    return next((diff._replace(old_path=old_path) for diff in _diffs(patch)), None)


def diffs_that_remove(
    checkout: Checkout, parent: str, commit: str, suffixes: Sequence[str]
) -> list[FileDiff]:
    """Return a commit's diffs of the files that were there before it."""
    options = ("--no-renames", "--diff-filter=DM", *_PATCH, "--", *(f"*{s}" for s in suffixes))
    return list(_diffs(run_git(checkout.root, *DIFF_TREE, *options, stdin=_pair(parent, commit))))


def _pair(parent: str, commit: str) -> bytes:
    return one_to_a_line([f"{commit} {parent}"])


def _source_of(path: str, listed: bytes) -> str | None:
    fields = split_paths(listed)
    return dict(zip(fields[2::3], fields[1::3], strict=True)).get(path)


def _revisions(printed: bytes) -> Iterator[Revision]:
    """A merge is printed once for each parent, in their order."""
    _, *parts = _COMMIT.split(printed)
    patches: dict[bytes, list[bytes]] = {}
    for header, patch in zip(parts[::2], parts[1::2], strict=True):
        patches.setdefault(header, []).append(patch)
    for header, by_parent in patches.items():
        commit, *parents = header.decode().split()
        pairs = zip(parents or [""], by_parent, strict=False)
        yield Revision(commit, {parent: diff for parent, patch in pairs for diff in _diffs(patch)})


def _diffs(printed: bytes) -> Iterator[FileDiff]:
    for patch in (b"\n" + printed).split(b"\ndiff --git ")[1:]:
        if blobs := _BLOBS.search(patch):
            old_blob, blob = (name.decode() if name.strip(b"0") else "" for name in blobs.groups())
            named = (OLD_PATH if old_blob else NEW_PATH).search(patch)
            replacements = [_replacement(*hunk) for hunk in _HUNK.findall(patch)]
            yield FileDiff(unquoted(named[1]) if named else "", old_blob, blob, replacements)


def _replacement(
    old: bytes, old_count: bytes, new: bytes, new_count: bytes, removed: bytes
) -> Replacement:
    return Replacement(_range(old, old_count), _range(new, new_count), removed.split(b"\n-")[1:])


def _range(start: bytes, length: bytes) -> range:
    """Git names an empty range by the line before it."""
    count = int(length or 1)
    first = int(start) - bool(count)
    return range(first, first + count)
