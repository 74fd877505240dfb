"""Reads commits. Only plumbing runs, so no diff driver or textconv that a repository names does."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from codemem.git.diffs import NEW_PATH, unquoted
from codemem.git.running import Checkout, GitError, Repository, run_git

DIFF_TREE = (
    *("-c", "core.bigFileThreshold=5m", "-c", "protocol.allow=never", "diff-tree", "--stdin"),
    *("-r", "--root", "--relative", "-M", "-l1000", "--no-ext-diff", "--no-textconv"),
)
_HEADER = "--format=%H%x00%P%x00%an%x00%ae%x00%at%x00%B"
_LATEST_TIME = 2**35
_REGULAR_FILE = "100"
_PATCH_START = re.compile(rb"^([0-9a-f]{40,64})\n|^diff --git ", re.MULTILINE)
_HUNK = re.compile(rb"^@@ -\S+ \+(\d+)(?:,(\d+))? @@.*\n((?:-.*\n)*)", re.MULTILINE)
OLD_PATH = re.compile(rb"^--- (.*?)\t?$", re.MULTILINE)


class FileChange(NamedTuple):
    old_path: str
    path: str
    blob: str  # Empty when the file went, or is not a regular one.


class Commit(NamedTuple):
    hash: str
    is_merge: bool
    author: str
    email: str
    time: int
    message: str
    files: list[FileChange]


class Header(NamedTuple):
    """The author is named as `.mailmap` says."""

    author: str
    email: str
    time: int
    committed: int
    subject: str


class Edit(NamedTuple):
    """Lines that a commit took out, and where in its own version of the file it put others."""

    removed: list[bytes]
    added: range  # From 0.


BlobReader = Callable[[str], bytes]


def newest_hashes(checkout: Checkout, head: str, count: int) -> list[str]:
    """Return the newest commits, less those that end a shallow clone and seem to add every file."""
    listed = run_git(checkout.root, "rev-list", f"--max-count={count}", head, "--").decode()
    cut_off = checkout.repository.cut_off_at() if checkout.repository else []
    return [name for name in listed.split() if name not in cut_off]


def read_commits(checkout: Checkout, hashes: Sequence[str]) -> Iterator[Commit]:
    """Yield each commit, with the files that it changed in the project."""
    options = ("--always", "--raw", "-z", "--no-abbrev", "--encoding=UTF-8", _HEADER)
    listed = run_git(checkout.root, *DIFF_TREE, *options, stdin=one_to_a_line(hashes))
    fields = listed.decode(errors="replace").split("\0")[::-1]
    while len(fields) > 1:
        name, parents, author, email, time, message = (fields.pop() for _ in range(6))
        files = []
        while fields[-1].lstrip("\n").startswith(":"):
            _, mode, _, blob, status = fields.pop().split()
            old_path = fields.pop()
            path = fields.pop() if status.startswith("R") else old_path
            files.append(FileChange(old_path, path, blob * mode.startswith(_REGULAR_FILE)))
        yield Commit(name.strip(), " " in parents, author, email, _seconds(time), message, files)


def read_headers(checkout: Checkout, hashes: Sequence[str]) -> dict[str, Header]:
    if not hashes:
        return {}
    options = ("--no-walk=unsorted", "--stdin", "--format=%H%x00%aN%x00%aE%x00%at%x00%ct%x00%s")
    listed = run_git(checkout.root, "rev-list", *options, stdin=one_to_a_line(hashes))
    rows = (
        line.split("\0") for line in listed.decode(errors="replace").split("\n") if "\0" in line
    )
    return {
        name: Header(author, email, _seconds(written), _seconds(committed), subject)
        for name, author, email, written, committed, subject in rows
    }


def read_edits(
    checkout: Checkout, hashes: Sequence[str], suffixes: Sequence[str]
) -> dict[str, dict[str, list[Edit]]]:
    """Return what is more than a change of white space, by commit and path."""
    if not hashes:
        return {}
    options = ("-p", "-U0", "-w", "--no-prefix", "--", *(f"*{suffix}" for suffix in suffixes))
    parts = _PATCH_START.split(
        run_git(checkout.root, *DIFF_TREE, *options, stdin=one_to_a_line(hashes))
    )
    edits: dict[str, dict[str, list[Edit]]] = {}
    files: dict[str, list[Edit]] = {}
    for name, patch in zip(parts[1::2], parts[2::2], strict=True):
        if name:
            files = edits.setdefault(name.decode(), {})
        elif (old := OLD_PATH.search(patch)) and (new := NEW_PATH.search(patch)):
            path = old[1] if new[1] == b"/dev/null" else new[1]
            files[unquoted(path)] = [_edit(*hunk) for hunk in _HUNK.findall(patch)]
    return edits


@contextmanager
def blob_reader(repository: Repository) -> Iterator[BlobReader]:
    """Read files' old contents one at a time, through one git process."""
    from subprocess import PIPE

    try:
        from git import Git
    except ImportError as error:
        raise GitError(f"GitPython cannot start ({str(error).splitlines()[0]})") from None

    git = Git(repository.top)
    git.update_environment(GIT_DIR=os.fspath(repository.git_dir), GIT_NO_LAZY_FETCH="1")

    # GitPython's own reader of objects refuses the longer names of SHA-256.
    process = git.cat_file(batch=True, istream=PIPE, as_process=True)

    def read(blob: str) -> bytes:
        process.stdin.write(f"{blob}\n".encode())
        process.stdin.flush()
        size = process.stdout.readline().rpartition(b" ")[-1].strip()
        if not size.isdigit():
            raise GitError(f"the object {blob} is not in this clone")
        return bytes(process.stdout.read(int(size) + 1)[:-1])

    try:
        yield read
    finally:
        process.communicate()


def _seconds(time: str) -> int:
    return min(int(time), _LATEST_TIME) if time.isdigit() else 0


def _edit(start: bytes, length: bytes, removed: bytes) -> Edit:
    count = int(length or 1)
    first = int(start) - bool(count)
    return Edit([line[1:] for line in removed.split(b"\n")[:-1]], range(first, first + count))


def one_to_a_line(hashes: Sequence[str]) -> bytes:
    return "".join(f"{name}\n" for name in hashes).encode()
