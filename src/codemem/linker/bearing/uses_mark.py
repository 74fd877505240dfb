"""The part of an anchor that tells whether what a definition uses has changed since.

It holds four letters for each: two for the name, and two for the hash.
"""

from collections.abc import Iterable

from codemem.linker.bearing.used_code import Used
from codemem.linker.marks import mark


def written(uses: Iterable[Used]) -> str:
    return "".join(sorted({_mark_of(used) for used in uses}))


class AnchoredUses:
    def __init__(self, text: str) -> None:
        self._marks = {text[start : start + 4] for start in range(0, len(text), 4)}
        self._names = {whole[:2] for whole in self._marks}

    def had(self, name: str, hash: str) -> bool:
        return mark(name) + mark(hash) in self._marks

    def has_changed(self, used: Used) -> bool:
        """What the anchor does not know came with a change to its user, which is graded itself."""
        name = used.definition.name
        return mark(name) in self._names and not any(self.had(name, hash) for hash in used.hashes)

    def are_all_among(self, uses: Iterable[Used]) -> bool:
        return self._names <= {mark(used.definition.name) for used in uses}


def _mark_of(used: Used) -> str:
    return mark(used.definition.name) + mark(used.hashes[0])
