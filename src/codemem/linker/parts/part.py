"""A part, and one version of a file as a list of its parts."""

from abc import ABC, abstractmethod
from functools import cached_property
from itertools import islice
from typing import ClassVar, NamedTuple, Self

from codemem.code import fingerprints
from codemem.code.sketches import Features, text_features
from codemem.code.view import CodeView
from codemem.linker.anchor_text import READING
from codemem.linker.nearness import nearest
from codemem.schema.code import symbol_of
from codemem.schema.memory import Place
from codemem.text.decoding import decode, decode_as_first

LARGEST_FILE = 2_000_000
_MOST_SKIMMED = 100


class UnreadableError(Exception):
    """Says what is wrong with a file, and never quotes it."""


class Part(NamedTuple):
    key: str  # Unique in the file: `jobs.test.steps[2].run`.
    name: str  # `run`
    owner: str  # What holds it, in words that outlive a reordering: `jobs.test.steps[Lint]`.
    symbol: str  # The key without positions, which its twins share: `jobs.test.steps[].run`.
    line: int
    last_line: int


class PartFile(ABC):
    """Making one raises `UnreadableError` if the content is not in the format."""

    kind: ClassVar[str]
    telling_size: ClassVar[int]  # Content with fewer features is often the same by chance.
    content_is_its_own: ClassVar[bool] = False  # As prose is. Many fields are declared alike.
    reading: ClassVar[str] = READING  # An anchor is compared by the rules that made it.
    parts: list[Part]  # In the file's order, an owner before what it holds.

    def __init__(self, path: str, raw: bytes, code: CodeView) -> None:
        if len(raw) > LARGEST_FILE:
            raise UnreadableError(f"it is larger than {LARGEST_FILE // 10**6} MB")
        self.path = path
        self.text = decode(raw) if self.reading else decode_as_first(raw)

    @staticmethod
    @abstractmethod
    def reads(path: str) -> bool:
        """Say whether a file of this name has such parts."""

    @staticmethod
    def symbol_of(key: str) -> str:
        """Return a key without its positions."""
        return symbol_of(key)

    @staticmethod
    def is_known_by_key(key: str) -> bool:
        """Say whether a key means the same part whatever stands around it."""
        return True

    @abstractmethod
    def content(self, part: Part) -> str:
        """Return what a part says, without its name, its layout or any secret."""

    @abstractmethod
    def shown(self, part: Part) -> str:
        """Return a part as people should see it, without any secret."""

    @staticmethod
    def written_form(name: str) -> str:
        """Return some text that a file must hold if it has a part of this name."""
        return name

    @classmethod
    def files_near(cls, path: str, name: str, most: int, code: CodeView) -> list[str]:
        """Return the other files that may have a part with this name, the nearest first."""
        written = cls.written_form(name).encode(errors="replace").lower()
        others = (other for other in code.shared(every_path) if other != path and cls.reads(other))
        holders = (
            other
            for other in nearest(path, others, _MOST_SKIMMED)
            if not written.isascii() or written in (_read(other, code) or b"").lower()
        )
        return list(islice(holders, most))

    @classmethod
    def of(cls, path: str, raw: bytes | None, code: CodeView) -> Self | None:
        """Return None for a file that is absent or unreadable. Each content is read once."""
        if raw is None or not cls.reads(path):
            return None
        known = code.shared(_files_read)
        if (cls, path, raw) not in known:
            try:
                known[cls, path, raw] = cls(path, raw, code)
            except UnreadableError:
                known[cls, path, raw] = None
        found = known[cls, path, raw]
        return found if isinstance(found, cls) else None

    @classmethod
    def on_disk(cls, path: str, code: CodeView) -> Self | None:
        return cls.of(path, _read(path, code), code) if cls.reads(path) else None

    @cached_property
    def by_key(self) -> dict[str, Part]:
        return {part.key: part for part in self.parts}

    @cached_property
    def by_owner(self) -> dict[str, list[Part]]:
        families: dict[str, list[Part]] = {}
        for part in self.parts:
            families.setdefault(part.owner, []).append(part)
        return families

    @cached_property
    def neighbours(self) -> dict[str, tuple[str, str]]:
        """The names before and after each part, among those with the same owner."""
        found: dict[str, tuple[str, str]] = {}
        for family in self.by_owner.values():
            names = ["", *(part.name for part in family), ""]
            found |= {part.key: (names[at], names[at + 2]) for at, part in enumerate(family)}
        return found

    @cached_property
    def by_name(self) -> dict[str, list[Part]]:
        namesakes: dict[str, list[Part]] = {}
        for part in self.parts:
            namesakes.setdefault(part.name, []).append(part)
        return namesakes

    def twins_of(self, key: str) -> list[Part]:
        """Return the parts that only their positions tell from a key."""
        symbol = self.symbol_of(key)
        return [part for part in self.parts if part.symbol == symbol]

    def features(self, part: Part) -> Features:
        return text_features(self.content(part).encode(errors="replace"))

    def hash(self, part: Part) -> str:
        return fingerprints.of_text(self.content(part))

    def place(self, part: Part) -> Place:
        return Place(self.path, part.key, self.kind, part.line)


def _read(path: str, code: CodeView) -> bytes | None:
    return code.content(path, LARGEST_FILE + 1)


def every_path(code: CodeView) -> list[str]:
    return list(code.catalog.files.stamps())


def _files_read(code: CodeView) -> dict[tuple[type, str, bytes], PartFile | None]:
    return {}
