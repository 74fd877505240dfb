"""Follows the code that a reader has in view, as a memory's link would."""

from codemem.code.view import CodeView
from codemem.linker.anchors import locate
from codemem.linker.links import new_link
from codemem.linker.targets import candidates
from codemem.schema.memory import MISSING, Place, StoredLink


class Bookmarks:
    def __init__(self) -> None:
        self._last_seen: dict[str, StoredLink] = {}

    def follow(self, target: str, code: CodeView) -> Place | None:
        """Return the place with this very target, or where it has gone since it was last asked."""
        named = candidates(target, code, from_root=True)
        place = next((place for place in named if place.target == target), None)
        if not place and (seen := self._last_seen.get(target)):
            found = locate(seen, code)
            place = None if found.status == MISSING else found.place
        if place:
            link = new_link(place, code)
            if code.workspace.root.joinpath(place.path).exists():  # Or it has just been moved.
                self._last_seen[place.target] = link
        return place
