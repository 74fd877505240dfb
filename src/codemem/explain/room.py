"""Keeps count of what is left of a budget, and of what did not fit. Sizes are in bytes."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from codemem.recall.render import BYTES_PER_TOKEN
from codemem.text.display import inert

Item = TypeVar("Item")
_AROUND_TEXT = 4  # For a mark, an indent or a line end.
_HEADINGS = 420  # With the counts of what is left out.
_NAMES = 0.02  # The share for each of the two lists that close an answer.


def size_of(*texts: object) -> int:
    """Return no less than the texts take once they are worded."""
    return sum(len(inert(str(text)).encode(errors="replace")) + _AROUND_TEXT for text in texts)


class Room:
    def __init__(self, budget: int) -> None:
        self._whole = budget * BYTES_PER_TOKEN
        self.left = self._whole - _HEADINGS - 2 * self.share(_NAMES)
        self.left_out: Counter[str] = Counter()

    def share(self, part: float) -> int:
        return int(self._whole * part)

    def take(
        self, what: str, items: Sequence[Item], size: Callable[[Item], int], share: float
    ) -> list[Item]:
        """Return those of the items that fit in a share of the budget, and count the others."""
        taken = _fitting(items, size, min(self.share(share), self.left))
        self.left -= sum(map(size, taken))
        self.left_out[what] += len(items) - len(taken)
        return taken

    def names(self, names: Iterable[str]) -> list[str]:
        """Their room is set aside from the start."""
        return _fitting(dict.fromkeys(names), size_of, self.share(_NAMES))


def _fitting(items: Iterable[Item], size: Callable[[Item], int], most: int) -> list[Item]:
    taken = []
    for item in items:
        if (cost := size(item)) <= most:
            taken.append(item)
            most -= cost
    return taken
