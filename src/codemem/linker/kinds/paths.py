"""Whole files and folders."""

from codemem.code.view import CodeView
from codemem.linker.anchor_text import Anchor
from codemem.linker.describing import content_hashes, describe_path, hashes_of
from codemem.linker.kinds.kind import Excerpt, TargetKind, as_anchored
from codemem.linker.masking import masked_lines
from codemem.schema.memory import CHANGED, FRESH, MISSING, MOVED, Place, ResolvedLink, StoredLink
from codemem.schema.targets import Target


class PathKind(TargetKind):
    def find(self, target: Target, code: CodeView) -> list[Place]:
        return [] if target.key else [Place(target.path)]

    def describe(self, place: Place, code: CodeView) -> Anchor:
        return describe_path(place, code)

    def locate(self, stored: StoredLink, anchor: Anchor, code: CodeView) -> ResolvedLink | None:
        status, place = FRESH, code.at_path(stored.at)
        if not place:
            if Target.parse(stored.at).key:
                return None
            from codemem.linker.following.paths import follow

            verdict = follow(stored.at, anchor, code)
            status, place = MOVED, code.at_path(verdict.path) if verdict.is_found else None
            if not place:
                last_seen = Place(verdict.path, kind=anchor.kind)
                return ResolvedLink(stored, last_seen, MISSING, verdict.candidates)
        hashes = content_hashes(place.path, code)
        is_same = not hashes or anchor.hash in hashes
        return ResolvedLink(stored, place, status if is_same else CHANGED)

    def excerpts(
        self, target: Target, anchor: Anchor | None, raw: bytes, code: CodeView
    ) -> list[Excerpt]:
        text = "\n".join(masked_lines(target.path, raw, code))
        hash = as_anchored(hashes_of(target.path, raw, code), anchor)
        return [Excerpt(hash, text, 1, text.rstrip().count("\n") + 1)]


KIND = PathKind()
