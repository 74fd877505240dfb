"""What is known of the definition that is sought, and how a candidate measures up to it."""

from functools import cached_property

from codemem.code.likeness import SOMEWHAT_ALIKE, Clues
from codemem.code.sketches import Features, Sketch, name_likeness, overlap, read_sketch
from codemem.code.source_file import SourceFile
from codemem.linker import marks
from codemem.linker.anchor_text import Anchor
from codemem.schema.code import FUNCTION, Definition, symbol_of
from codemem.schema.memory import Place
from codemem.text.words import search_words

_ALIKE_UNDER_A_COMMON_NAME = 0.3
_MAY_BE_THE_SAME = 0.7  # Code this alike is hashed, to see if it differs at all.


class Sought:
    """A definition as its anchor describes it."""

    def __init__(self, path: str, key: str, anchor: Anchor) -> None:
        self.path, self.key, self.anchor = path, key, anchor
        self.symbol = symbol_of(key)
        self.owner, _, self.name = self.symbol.rpartition(".")
        self.identity = f"{path}::{key} {anchor}"

    @cached_property
    def _unlike(self) -> frozenset[str]:
        return marks.split_marks(self.anchor.unlike)

    @cached_property
    def _sketch(self) -> Sketch:
        return read_sketch(self.anchor.sketch)

    @property
    def size(self) -> int:
        return self._sketch.size

    def likeness(self, file: SourceFile, definition: Definition) -> float:
        return self._sketch.likeness(file.features(definition))

    def is_unchanged_as(self, file: SourceFile, definition: Definition) -> bool:
        """Say whether a definition differs from this in nothing but its name and its owner's."""
        return self.has_text_of(file, definition) and self._has_modifiers_of(file, definition)

    def _has_modifiers_of(self, file: SourceFile, definition: Definition) -> bool:
        return not self.anchor.mods or self.anchor.mods == file.modifiers_mark(definition)

    def has_text_of(self, file: SourceFile, definition: Definition) -> bool:
        parts = zip(definition.symbol.split(".")[::-1], self.symbol.split(".")[::-1], strict=False)
        old_names = {now: then for now, then in parts if now != then}
        return self.anchor.hash in file.hashes(definition, old_names)

    def holder_in(self, file: SourceFile | None) -> Definition | None:
        """Return the definition that bears its symbol. Overloads are renumbered as others come."""
        named = list(file.by_symbol.get(self.symbol, ())) if file else []
        if not file or not named:
            return None
        named.sort(key=lambda found: found.key != self.key)
        for is_same in (self.is_unchanged_as, self.has_text_of):
            if same := next((found for found in named if is_same(file, found)), None):
                return same
        if len(named) == 1 and self._stood_alone_at(file, named[0]):
            return named[0]
        own = [found for found in named if not self.stood_beside(file.path, found)]
        return max(own, key=lambda found: self.likeness(file, found), default=None)

    def _stood_alone_at(self, file: SourceFile, definition: Definition) -> bool:
        """A new signature may match a mark by chance, but an overload would have stood beside."""
        between = self.anchor.between
        is_in_place = marks.neighbour_marks(file, definition) == between
        return is_in_place and marks.mark(self.name) not in marks.split_marks(between)

    def stood_beside(self, path: str, definition: Definition) -> bool:
        """Say whether the anchor knows a definition as another one."""
        if definition.name != self.name:
            is_sibling = definition.symbol.rpartition(".")[0] == self.owner and path == self.path
            if is_sibling and marks.mark(definition.name) in marks.split_marks(self.anchor.between):
                return True
            known_as = {marks.sibling_mark(definition.name), marks.mark(definition.symbol)}
        elif (path, definition.symbol) == (self.path, self.symbol):
            known_as = {marks.overload_mark(definition)}
        else:
            known_as = {marks.namesake_mark(Place(path, definition.key), self.path)}
        return not self._unlike.isdisjoint(known_as)

    def left_no_gap_in(self, file: SourceFile) -> bool:
        """Say whether its neighbours now stand together, so that nothing took its place."""
        pairs = (
            pair
            for one in file.definitions
            if one.symbol.rpartition(".")[0] == self.owner
            for before, after in [file.neighbours[one.key]]
            for pair in ((before, one.name), (one.name, after))
        )
        return any(
            marks.mark(one) + marks.mark(other) == self.anchor.between for one, other in pairs
        )

    def evidence(self, file: SourceFile, definition: Definition) -> Clues:
        owner = definition.symbol.rpartition(".")[0]
        around = marks.neighbour_marks(file, definition)
        is_home = file.path == self.path and owner == self.owner
        position = sum(
            1 if around[side] != marks.mark("") or is_home else 0.25
            for side in (slice(0, 2), slice(2, 4))
            if around[side] == self.anchor.between[side]
        )
        content, name = self.likeness(file, definition), name_likeness(self.name, definition.name)
        is_local = definition.parent >= 0 and file.definitions[definition.parent].kind == FUNCTION
        if is_local and _owner_likeness(self.owner, owner) < 0.5 and content < _MAY_BE_THE_SAME:
            content, name = content / 2, 0  # What others could call seldom becomes a closure.
        is_elsewhere = (
            not (owner and owner == self.owner) and _file_likeness(self.path, file.path) < 1
        )
        if name == 1 and is_elsewhere:
            name = _worth_of_namesake(self.name, content)
        return Clues(
            file.path,
            definition.key,
            self.size,
            content=content,
            name=name,
            home=(_file_likeness(self.path, file.path) + _owner_likeness(self.owner, owner)) / 2,
            position=position / 2,
        )

    def made_exact(self, evidence: Clues, file: SourceFile) -> Clues:
        """Settle what a sketch cannot: whether the code is the very same."""
        definition = file.definition(evidence.key)
        if not definition or evidence.content < _MAY_BE_THE_SAME:
            return evidence
        is_same = self.has_text_of(file, definition)
        return evidence._replace(content=evidence.content * (1 if is_same else 0.9))


class SoughtFromHistory(Sought):
    """A definition whose text is at hand, so that nothing has to be estimated."""

    def __init__(self, file: SourceFile, definition: Definition) -> None:
        between = marks.neighbour_marks(file, definition)
        unlike = marks.join_marks(marks.overload_marks(file, definition))
        anchor = Anchor(definition.kind, between=between, unlike=unlike)
        super().__init__(file.path, definition.key, anchor)
        self.file, self.definition = file, definition

    @cached_property
    def _features(self) -> Features:
        return self.file.features(self.definition)

    @property
    def size(self) -> int:
        return len(self._features)

    def likeness(self, file: SourceFile, definition: Definition) -> float:
        return overlap(self._features, file.features(definition))

    def has_text_of(self, file: SourceFile, definition: Definition) -> bool:
        self.anchor = self.anchor._replace(hash=self.file.hashes(self.definition)[0])
        return super().has_text_of(file, definition)


def _worth_of_namesake(name: str, content: float) -> float:
    """A name in another file counts in full only with some of the code. Any file has a `main`."""
    if len(search_words(name)) < 2:
        return 1 if content >= _ALIKE_UNDER_A_COMMON_NAME else 0
    return 1 if content >= SOMEWHAT_ALIKE else 0.5


def _file_likeness(old: str, new: str) -> float:
    if marks.tail_of(old) == marks.tail_of(new):
        return 1
    return 0.7 if old.rpartition("/")[2] == new.rpartition("/")[2] else 0


def _owner_likeness(old: str, new: str) -> float:
    return 1 if old == new else name_likeness(old, new)
