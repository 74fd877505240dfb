"""The anchor: one line in a memory file, from which code is recognised and found again."""

import re
from functools import lru_cache
from typing import NamedTuple

SCHEME = "v1"
READING = "2"  # It knows more secrets, and more of what a key's value is made of.
_FIELDS = {
    "hash": "[0-9a-f]{12}",
    "commit": "[0-9a-f]{7,64}",
    "sketch": r"[0-9]{1,7}\.[\w+]{32}",
    "between": r"[\w+]{4}",
    "within": r"[\w+]{4}",
    "unlike": r"(?:[\w+]{2})+",
    "namesakes": "[0-9]{1,7}",
    "lines": "[0-9]{1,7}",
    "setting": r"[\w+]{2}",
    "uses": r"(?:[\w+]{4})+",
    "mods": "[0-9a-f]{1,6}",
    "reading": "[0-9]",
}


class Anchor(NamedTuple):
    """Written as `v1 function hash=… commit=…`, without the fields that are empty."""

    kind: str
    hash: str = ""  # Of the normal form, or of a file's content.
    commit: str = ""  # What was checked out. The code may not have been committed yet.
    sketch: str = ""  # Tells how alike other code is.
    between: str = ""  # Marks of the definitions before and after it.
    unlike: str = ""  # Marks of its look-alikes at the time, which it cannot have become.
    namesakes: str = ""  # How many others bore its name, if they were too many to mark.
    within: str = (
        ""  # The mark of what holds a part, or the marks of a range's first and last line.
    )
    lines: str = ""  # How many lines of a range are not blank.
    setting: str = ""  # The mark of the lines around a range that has copies in its file.
    uses: str = ""  # Marks of the constants and helpers that it used, as they were.
    mods: str = ""  # The mark of its modifiers, such as a `private` above it.
    reading: str = ""  # By which rules a part or a range was read. The first had no number.

    @property
    def whole_hash(self) -> str:
        """It changes with the code's meaning. `hash` alone tells whether it is the same code."""
        return self.hash + self.mods

    def __str__(self) -> str:
        fields = (f"{name}={value}" for name in _FIELDS if (value := getattr(self, name)))
        return " ".join([SCHEME, self.kind, *fields])


@lru_cache(maxsize=16)
def read_anchor(line: str) -> Anchor | None:
    """Return None for another scheme. Fields that are unknown or damaged are passed over."""
    words = line.split()
    if len(words) < 2 or words[0] != SCHEME:
        return None
    pairs = (word.partition("=")[::2] for word in words[2:])
    fields = {
        name: value
        for name, value in pairs
        if name in _FIELDS and re.fullmatch(_FIELDS[name], value, re.ASCII)
    }
    return Anchor(words[1], **fields)
