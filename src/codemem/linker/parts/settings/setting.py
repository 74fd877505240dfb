"""One node of a settings file."""

import json
import re
from bisect import bisect_left
from dataclasses import dataclass, field

from codemem.linker.parts.part import UnreadableError

DEEPEST = 60
_BARE = re.compile(r"-?[0-9]+(?:\.[0-9]+)?|true|false")
_LONGEST_GAP = 500


@dataclass
class Setting:
    """A single value, a table or a list. A root and the items of a list have no name."""

    name: str
    line: int
    last_line: int
    value: str | None = None  # Of a single value, spelled as in JSON.
    inner: list["Setting"] = field(default_factory=list)
    is_list: bool = False
    check: str = ""  # Of a secret that was dropped. See `masking.check_of`.
    tag: str = ""  # Of a table or a list, such as `!Join`; and a template's lines that bear on it.
    original: "Setting | None" = None  # What it was copied from, by an alias.


class Lines:
    def __init__(self, text: str) -> None:
        self._ends = [found.start() for found in re.finditer("\n", text)]

    def at(self, position: int) -> int:
        return bisect_left(self._ends, position) + 1


def spelled(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def spelled_untyped(value: str | None) -> str:
    """Spell a value of a format in which everything is text."""
    return value if value and _BARE.fullmatch(value) else spelled(value)


def invalid(language: str, line: int) -> UnreadableError:
    return UnreadableError(f"it is not valid {language} at line {line}")


def refuse_long_gaps(text: str) -> None:
    """The line-based parsers take quadratic time over a run of spaces."""
    if any(len(gap) > _LONGEST_GAP for gap in re.findall(r"[^\S\n]{2,}", text)):
        raise UnreadableError(f"it has more than {_LONGEST_GAP} spaces in a row")
