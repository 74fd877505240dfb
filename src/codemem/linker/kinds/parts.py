"""What fields, keys and sections have in common as targets."""

from codemem.code.view import CodeView
from codemem.linker.anchor_text import Anchor
from codemem.linker.kinds.kind import Excerpt, TargetKind
from codemem.linker.parts.part import PartFile
from codemem.linker.parts.sought import SoughtPart, describe_part
from codemem.schema.memory import (
    CHANGED,
    FRESH,
    MISSING,
    MOVED,
    UNVERIFIED,
    Place,
    ResolvedLink,
    StoredLink,
)
from codemem.schema.targets import Target


class PartKind(TargetKind):
    def __init__(self, reader: type[PartFile], first_reader: type[PartFile]) -> None:
        self._reader, self._first_reader = reader, first_reader

    def _reader_for(self, anchor: Anchor | None) -> type[PartFile]:
        return self._first_reader if anchor and not anchor.reading else self._reader

    def describe(self, place: Place, code: CodeView) -> Anchor:
        file = self._reader.on_disk(place.path, code)
        part = file.by_key.get(place.key) if file else None
        return describe_part(file, part, code) if file and part else Anchor(place.kind)

    def locate(self, stored: StoredLink, anchor: Anchor, code: CodeView) -> ResolvedLink | None:
        target = Target.parse(stored.at)
        if not (anchor.hash and target.key):
            return None
        reader = self._reader_for(anchor)
        sought = SoughtPart(reader, target, anchor)
        is_there = code.at_path(target.path)
        file = reader.on_disk(target.path, code) if is_there else None
        if is_there and not file:  # As in the middle of an edit or a merge.
            return ResolvedLink(stored, Place(*target, anchor.kind), UNVERIFIED)
        part = sought.holder_in(file) if file else None
        if not part:
            from codemem.linker.following.parts import follow

            verdict = follow(sought, file, code)
            file = reader.on_disk(verdict.path, code) if verdict.is_found else None
            part = file.by_key.get(verdict.key) if file else None
            if not part:
                return ResolvedLink(
                    stored, Place(*target, anchor.kind), MISSING, verdict.candidates
                )
        assert file
        status = FRESH if (file.path, part.key) == target else MOVED
        is_same = file.hash(part) == anchor.hash
        return ResolvedLink(stored, file.place(part), status if is_same else CHANGED)

    def excerpts(
        self, target: Target, anchor: Anchor | None, raw: bytes, code: CodeView
    ) -> list[Excerpt]:
        if not (file := self._reader_for(anchor).of(target.path, raw, code)):
            return []
        return [
            Excerpt(file.hash(part), file.shown(part), part.line, part.last_line)
            for part in sorted(file.twins_of(target.key), key=lambda one: one.key != target.key)
        ]
