"""Works out which files, and which lines of them, a tool has shown to the agent."""

import os
import re
from typing import Any

_VIEWER = r"(?:^|[;&|(\n])[ \t]*(cd|cat|head|tail|sed|nl|bat|Get-Content)\s([^;&|<>)\n]*)"
_WORD = r"""'([^']*)'|"([^"]*)"|([^\s'"]+)"""
_SED_LINES = r"""\bsed -n ['"]?(\d{1,9}),(\d{1,9})p['"]?(?!;\d)"""
_HEAD_LINES = r"^\s*head -(?:n ?)?(\d{1,9})\b"
_LAST_LINE = 2**31


def files_viewed(command: str, folder: str) -> list[str]:
    """Return the files that a shell command prints."""
    viewed = []
    for program, arguments in re.findall(_VIEWER, command[:10_000]):
        words = ["".join(groups) for groups in re.findall(_WORD, arguments)]
        if program == "cd":
            folder = os.path.join(folder, *words[-1:])
        else:
            viewed += existing(words, folder)
    return viewed


def existing(names: list[str], folder: str) -> list[str]:
    return list(filter(os.path.isfile, (os.path.join(folder, name) for name in names)))


def lines_viewed(command: str) -> range | None:
    """Return the lines of a command that prints one part of one file, or None."""
    if len(parts := re.findall(_SED_LINES, command[:10_000])) == 1:
        return range(int(parts[0][0]), int(parts[0][1]) + 1)
    head = re.match(_HEAD_LINES, command[:100])
    return range(1, int(head[1]) + 1) if head else None


def lines_read(tool_input: Any) -> range | None:
    """Return the lines that a reading tool was asked for, or None for the whole file."""
    given = tool_input if isinstance(tool_input, dict) else {}
    match given.get("view_range"):
        case [int(start), int(end)]:
            given = {"start_line": start, "end_line": end if end > 0 else _LAST_LINE}
    numbers = {name: value for name, value in given.items() if type(value) is int}
    first = numbers.get("start_line") or numbers.get("offset") or 1
    last = numbers.get("end_line") or first + numbers.get("limit", _LAST_LINE)
    return range(first, last + 1) if first > 1 or last < _LAST_LINE else None
