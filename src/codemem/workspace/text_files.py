"""Reads a file that may or may not be text."""

import re

from codemem.text.decoding import decode, is_binary
from codemem.workspace.root import DATA_FOLDER, Workspace

_LARGEST_TEXT = 2_000_000
_SAMPLE_BYTES = 1_000
# Most binary files show it early, which saves a search for their encoding.
_BINARY = re.compile(rb"\0\0\0|\A%PDF|\A\xff\xd8")


def text_of(workspace: Workspace, path: str) -> bytes:
    """Return a file's text as UTF-8. What is binary, huge, unreadable or our own has none."""
    if DATA_FOLDER in path.split("/"):
        return b""
    try:
        raw = workspace.read(path, _LARGEST_TEXT + 1)
    except OSError:
        return b""
    return b"" if len(raw) > _LARGEST_TEXT else as_text(raw).encode(errors="replace")


def as_text(raw: bytes) -> str:
    """Return nothing for what is binary."""
    text = "" if _BINARY.search(raw, 0, _SAMPLE_BYTES) else decode(raw)
    return "" if is_binary(text) else text
