"""Reads commits. Only plumbing runs, so no diff driver or textconv that a repository names does."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from codemem.git.patches import PATCH, FileDiff, read_patch
from codemem.git.renames import RAW, FileChange, take_changes
from codemem.git.running import NO_PROGRAMS, Checkout, one_to_a_line, run_git
from codemem.text.masking import masked

_DIFF_TREE = (
    *("-c", "core.bigFileThreshold=5m", "-c", "protocol.allow=never", "diff-tree", "--stdin"),
    *("-r", "--root", "--relative", "-M", "-l1000", *NO_PROGRAMS),
)
_HEADER = "--format=%H%x00%P%x00%an%x00%ae%x00%at%x00%B"
_WORTH_A_PROCESS, _MOST_PROCESSES = 20, 4
_LATEST_TIME = 2**35
_COMMIT = re.compile(rb"^commit ([0-9a-f ]+)$", re.MULTILINE)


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


def newest_hashes(checkout: Checkout, head: str, count: int) -> list[str]:
    """Return the newest commits, less those that end a shallow clone and seem to add every file."""
    listed = run_git(checkout.root, "rev-list", f"--max-count={count}", head, "--").decode()
    cut_off = checkout.repository.cut_off_at() if checkout.repository else []
    return [name for name in listed.split() if name not in cut_off]


def hashes_since(checkout: Checkout, base: str) -> list[str]:
    """Return the commits that HEAD has and another commit lacks."""
    return run_git(checkout.root, "rev-list", f"{base}..HEAD", "--").decode().split()


def read_commits(checkout: Checkout, hashes: Sequence[str]) -> Iterator[Commit]:
    """Yield each commit, with the files that it changed in the project."""
    options = ("--always", *RAW, "--encoding=UTF-8", _HEADER)
    listed = run_git(checkout.root, *_DIFF_TREE, *options, stdin=one_to_a_line(hashes))
    fields = listed.decode(errors="replace").split("\0")[::-1]
    while len(fields) > 1:
        name, parents, author, email, time, message = (fields.pop() for _ in range(6))
        files = list(take_changes(fields))
        yield Commit(name.strip(), " " in parents, author, email, _seconds(time), message, files)


def newest_messages(checkout: Checkout, head: str, count: int) -> dict[str, str]:
    """Return what the newest commits say, by hash. No file is read, so it is quick."""
    options = (
        f"--max-count={count}",
        "--no-merges",
        "--encoding=UTF-8",
        "--format=%x00%H%x00%B%x00",
    )
    fields = (
        run_git(checkout.root, "rev-list", *options, head, "--")
        .decode(errors="replace")
        .split("\0")
    )
    return dict(zip(fields[1::3], fields[2::3], strict=False))


def read_headers(checkout: Checkout, hashes: Sequence[str]) -> dict[str, Header]:
    if not hashes:
        return {}
    options = ("--no-walk=unsorted", "--stdin", "--format=%H%x00%aN%x00%aE%x00%at%x00%ct%x00%s")
    listed = run_git(checkout.root, "rev-list", *options, stdin=one_to_a_line(hashes))
    rows = (
        line.split("\0") for line in listed.decode(errors="replace").split("\n") if "\0" in line
    )
    return {
        name: Header(author, email, _seconds(written), _seconds(committed), masked(subject))
        for name, author, email, written, committed, subject in rows
    }


def read_patches(
    checkout: Checkout, hashes: Sequence[str], paths: Sequence[str], *options: str
) -> Iterator[tuple[str, str, FileDiff]]:
    """Yield each diff of some paths, with its commit and parent. `-m` adds those of merges."""
    arguments = (*_DIFF_TREE, *PATCH, "--format=commit %H %P", *options, "--", *paths)
    printed = _on_several_cores(partial(run_git, checkout.root, *arguments), hashes)
    _, *parts = _COMMIT.split(printed)
    patches: dict[bytes, list[bytes]] = {}
    for header, patch in zip(parts[::2], parts[1::2], strict=True):
        patches.setdefault(header, []).append(patch)
    for header, by_parent in patches.items():
        commit, *parents = header.decode().split()
        for parent, patch in zip(parents or [""], by_parent, strict=False):
            yield from ((commit, parent, diff) for diff in read_patch(patch))


def _on_several_cores(run: Callable[..., bytes], hashes: Sequence[str]) -> bytes:
    """Git makes one diff at a time, and a long file takes milliseconds for each."""
    count = min(len(hashes) // _WORTH_A_PROCESS, os.cpu_count() or 1, _MOST_PROCESSES)
    if count < 2:
        return run(stdin=one_to_a_line(hashes)) if hashes else b""
    from concurrent.futures import ThreadPoolExecutor

    bounds = pairwise(len(hashes) * part // count for part in range(count + 1))
    with ThreadPoolExecutor(count) as threads:
        parts = [threads.submit(run, stdin=one_to_a_line(hashes[a:b])) for a, b in bounds]
        return b"".join(part.result() for part in parts)


def _seconds(time: str) -> int:
    return min(int(time), _LATEST_TIME) if time.isdigit() else 0
