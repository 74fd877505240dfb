"""Reads which files a change added, removed and renamed, and tells where a folder went."""

from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from codemem.git.running import run_git

RAW = ("-r", "--relative", "-M", "-l1000", "--raw", "-z", "--no-abbrev")
_REGULAR_FILE = "100"


class FileChange(NamedTuple):
    old_path: str
    path: str
    blob: str  # Empty when the file went, or is not a regular one.


def take_changes(fields: list[str]) -> Iterator[FileChange]:
    """Take the files off what git printed for `RAW`. The next field is the last of the list."""
    while fields[-1].lstrip("\n").startswith(":"):
        _, mode, _, blob, status = fields.pop().split()
        old_path = fields.pop()
        path = fields.pop() if status.startswith("R") else old_path
        yield FileChange(old_path, path, blob if mode.startswith(_REGULAR_FILE) else "")


def fates(folder: Path, before: str, after: str | None = None) -> dict[str, str]:
    """Return where each file went that left its path between two commits, or else "".

    Without `after`, that is between a commit and what is staged.
    """
    command = ("diff-tree", before, after) if after else ("diff-index", "--cached", before)
    listed = run_git(folder, *command, *RAW, "--diff-filter=DR", "--")
    changes = take_changes(listed.decode(errors="replace").split("\0")[::-1])
    return {old: "" if new == old else new for old, new, _ in changes}


def origins(folder: Path, before: str, after: str | None = None) -> dict[str, str]:
    """Return the path that each renamed file had."""
    return {new: old for old, new in fates(folder, before, after).items() if new}


def counterpart_of_folder(folder: str, pairs: Mapping[str, str]) -> tuple[str, int]:
    """Return the folder that most of one's files are paired with, and how many are."""
    votes: Counter[str] = Counter()
    for own, other in pairs.items():
        inside = own.removeprefix(folder)
        if own.startswith(folder) and other.endswith(f"/{inside}"):
            votes[other.removesuffix(inside)] += 1
    return votes.most_common(1)[0] if votes else ("", 0)
