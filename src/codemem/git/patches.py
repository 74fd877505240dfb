"""Reads the patches that git prints, when it is given the options `PATCH`."""

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple

PATCH = ("-p", "-U0", "--full-index", "--no-prefix")

_BLOBS = re.compile(rb"^index ([0-9a-f]+)\.\.([0-9a-f]+)", re.MULTILINE)
_RENAME = re.compile(rb"^rename from (.*)\nrename to (.*)", re.MULTILINE)
_HUNK = re.compile(rb"\n@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@.*((?:\n-.*)*)")


class Hunk(NamedTuple):
    """Lines of the older version, and those that took their place. Both count from 0."""

    old: range
    new: range
    removed: list[bytes]


class FileDiff(NamedTuple):
    old_path: str
    path: str
    old_blob: str  # Empty for a new file.
    blob: str  # Empty for one that went.
    hunks: list[Hunk]  # A binary file has none.


def read_patch(printed: bytes) -> Iterator[FileDiff]:
    """Yield the files whose content differs."""
    for patch in (b"\n" + printed).split(b"\ndiff --git ")[1:]:
        header = patch.partition(b"\n@@ ")[0]
        if blobs := _BLOBS.search(header):
            old_blob, blob = (name.decode() if name.strip(b"0") else "" for name in blobs.groups())
            hunks = [_hunk(*found) for found in _HUNK.findall(patch)]
            yield FileDiff(*_paths(header), old_blob, blob, hunks)


def split_lines(content: bytes) -> list[bytes]:
    """Return the lines that a hunk counts."""
    return content.removesuffix(b"\n").split(b"\n") if content else []


def _paths(header: bytes) -> tuple[str, str]:
    if renamed := _RENAME.search(header):
        return _unquoted(renamed[1]), _unquoted(renamed[2])
    twice = header.partition(b"\n")[0]
    path = _unquoted(twice[: len(twice) // 2])
    return path, path


def _unquoted(path: bytes) -> str:
    if path.startswith(b'"'):
        path = codecs.decode(path[1:-1], "unicode_escape").encode("latin-1")
    return path.decode(errors="replace")


def _hunk(old: bytes, old_count: bytes, new: bytes, new_count: bytes, removed: bytes) -> Hunk:
    return Hunk(_range(old, old_count), _range(new, new_count), removed.split(b"\n-")[1:])


def _range(start: bytes, length: bytes) -> range:
    """Git names an empty range by the line before it."""
    count = int(length or 1)
    first = int(start) - 1 if count else int(start)
    return range(first, first + count)
