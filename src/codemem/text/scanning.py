"""Looks for many words in one text, more quickly than a pattern of them all would."""

import re
from functools import cached_property


class Scanner:
    """The words are in lower case, and several are parted by `|`."""

    def __init__(self, text: str) -> None:
        self.lower = text.encode("ascii", "replace").decode().lower()  # As long as the text.

    def has(self, words: str) -> bool:
        for word in words.split("|"):
            if word.split()[0] in self._vocabulary and word in self.lower:
                return True
        return False

    def find(self, words: str) -> list[tuple[int, int]]:
        """Return where each stands, in order."""
        present = filter(self.has, words.split("|"))
        return sorted(found.span() for word in present for found in re.finditer(word, self.lower))

    @cached_property
    def _vocabulary(self) -> str:
        """Code repeats itself, so this is far shorter than the text."""
        return " ".join(set(self.lower.split()))
