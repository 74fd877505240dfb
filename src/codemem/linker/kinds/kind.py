"""What each kind of target has to say."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import NamedTuple

from codemem.code.view import CodeView
from codemem.linker.anchor_text import Anchor
from codemem.schema.memory import Place, ResolvedLink, StoredLink
from codemem.schema.targets import Target


class Excerpt(NamedTuple):
    """A target in one version of its file."""

    hash: str  # As its anchor would hold it.
    text: str  # Fit to be shown.
    first_line: int
    last_line: int


def as_anchored(hashes: list[str], anchor: Anchor | None) -> str:
    """Choose among the hashes of one content the one that an anchor has, or else the first."""
    return anchor.whole_hash if anchor and anchor.whole_hash in hashes else hashes[0]


class TargetKind(ABC):
    @abstractmethod
    def find(self, target: Target, code: CodeView) -> list[Place]:
        """Return the places of this kind that a typed target names. Its file exists."""

    def find_by_name(self, name: str, code: CodeView) -> list[Place]:
        """Return the places of this kind that a name without a path can mean."""
        return []

    @abstractmethod
    def describe(self, place: Place, code: CodeView) -> Anchor:
        """Record how a place looks now."""

    @abstractmethod
    def locate(self, stored: StoredLink, anchor: Anchor, code: CodeView) -> ResolvedLink | None:
        """Find what an anchor describes. Return None if the anchor does not fit its target."""

    def may_have_moved_to(
        self, paths: Collection[str], target: Target, anchor: Anchor, code: CodeView
    ) -> bool:
        """Spare a reader of some files the cost of `locate`, where nothing points to them."""
        return True

    @abstractmethod
    def excerpts(
        self, target: Target, anchor: Anchor | None, raw: bytes, code: CodeView
    ) -> list[Excerpt]:
        """Return what stands for a target in some content of its file, the likeliest first."""
