"""A part's anchor: how it is made, and what it says of the parts that are there now."""

from collections.abc import Iterable

from codemem.code.sketches import name_likeness, read_sketch, sketch_of
from codemem.code.view import CodeView
from codemem.linker.anchor_text import Anchor
from codemem.linker.marks import join_marks, mark, sibling_mark, split_marks, tail_of
from codemem.linker.parts.part import Part, PartFile
from codemem.schema.targets import Target

FILES_NEAR = 12
_MOST_SIBLINGS = 10
_MOST_NAMESAKES = 8
_MOSTLY_ALIKE = 0.6


def describe_part(file: PartFile, part: Part, code: CodeView) -> Anchor:
    """Mark the siblings and the namesakes that it could later be taken for."""
    own = file.features(part)
    siblings = [other for other in file.by_owner[part.owner] if other.name != part.name]
    siblings.sort(key=lambda other: abs(other.line - part.line))
    alike = sorted(
        siblings[: 20 * _MOST_SIBLINGS],
        key=lambda other: (file.features(other) != own, -name_likeness(other.name, part.name)),
    )
    paths = file.files_near(file.path, part.name, FILES_NEAR, code)
    files = [file, *filter(None, (file.on_disk(path, code) for path in paths))]
    namesakes = [
        _namesake_mark(holder.path, other, file.path)
        for holder in files
        for other in holder.by_name.get(part.name, ())
        if other is not part
    ]
    unlike = [sibling_mark(other.name) for other in alike[:_MOST_SIBLINGS]]
    return Anchor(
        file.kind,
        hash=file.hash(part),
        sketch=str(sketch_of(own)),
        between="".join(map(mark, file.neighbours[part.key])),
        within=_owner_mark(part),
        unlike=join_marks([*unlike, *namesakes[:_MOST_NAMESAKES]]),
        namesakes=str(len(namesakes)) if len(namesakes) > _MOST_NAMESAKES else "",
        reading=file.reading,
    )


class SoughtPart:
    def __init__(self, reader: type[PartFile], target: Target, anchor: Anchor) -> None:
        self.reader, self.anchor = reader, anchor
        self.path, self.key = target
        self.name = reader.symbol_of(self.key).rpartition(".")[2]
        self._sketch = read_sketch(anchor.sketch)
        self._unlike = split_marks(anchor.unlike)

    @property
    def is_telling(self) -> bool:
        """Whether its content is too much to be the same by chance."""
        return self._sketch.size >= self.reader.telling_size

    def holder_in(self, file: PartFile) -> Part | None:
        """Return the part that bears its name. Positions shift, so they are not trusted."""
        twins = file.twins_of(self.key)
        at_home = [part for part in twins if self.is_at_home(part)]
        if len(at_home) > 1:
            same = [part for part in at_home if self.is_same(file, part)]
            alike = (part for part in at_home if self.likeness(file, part) >= _MOSTLY_ALIKE)
            return next((part for part in same if part.key == self.key), _only(same or alike))
        if at_home and self.stood_beside(file, at_home[0]):
            return at_home[0] if self.is_same(file, at_home[0]) else None
        if at_home:
            return at_home[0]
        # What holds it has another name now, or it has a new holder.
        return _only(
            part
            for part in twins
            if not self.stood_beside(file, part)
            and (
                (not self.anchor.namesakes and self.reader.is_known_by_key(part.key))
                or (self.is_telling and self.likeness(file, part) >= _MOSTLY_ALIKE)
            )
        )

    def is_same(self, file: PartFile, part: Part) -> bool:
        return file.hash(part) == self.anchor.hash

    def likeness(self, file: PartFile, part: Part) -> float:
        return self._sketch.likeness(file.features(part))

    def is_at_home(self, part: Part) -> bool:
        return _owner_mark(part) == self.anchor.within

    def neighbours_kept(self, file: PartFile, part: Part) -> tuple[int, int]:
        """Count the sides on which it stands as before: beside a name, and at an edge."""
        then = self.anchor.between[:2], self.anchor.between[2:]
        pairs = zip(file.neighbours[part.key], then, strict=True)
        kept = [name for name, marked in pairs if mark(name) == marked]
        return len(kept) - kept.count(""), kept.count("")

    def stood_beside(self, file: PartFile, part: Part) -> bool:
        """Say whether the anchor knows a part as another one."""
        if part.name == self.name:
            # A namesake from its own file may have moved along with it.
            paths = [file.path] if self.is_at_home(part) else [file.path, self.path]
            return any(_namesake_mark(path, part, self.path) in self._unlike for path in paths)
        is_neighbour = mark(part.name) in split_marks(self.anchor.between)
        return is_neighbour or sibling_mark(part.name) in self._unlike


def _only(parts: Iterable[Part]) -> Part | None:
    listed = list(parts)
    return listed[0] if len(listed) == 1 else None


def _owner_mark(part: Part) -> str:
    return mark(part.owner) + mark(part.owner[::-1] + ".")


def _namesake_mark(path: str, part: Part, own_path: str) -> str:
    """The top of a path is left out if the rest will do, so as to outlive a folder's move."""
    tail = tail_of(path)
    return mark(f"{path if tail == tail_of(own_path) else tail} {part.owner}")
