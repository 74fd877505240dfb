"""Two-letter hashes by which an anchor knows the code that stood around it.

With them, a clone with no history can still tell what took a definition's place from a
look-alike that was always there.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from heapq import nlargest
from zlib import crc32

from codemem.code.sketches import letters, name_likeness, overlap
from codemem.code.source_file import SourceFile
from codemem.linker.nearness import path_nearness
from codemem.schema.code import Definition, symbol_of
from codemem.schema.memory import Place

MOST_NAMESAKES = 4
MOST_LOOK_ALIKES = 7
_MOST_FROM_OTHER_FILES = 3
_MOST_OVERLOADS = 12
_MOST_COMPARED = 60
_COMPARED_BYTES = 1_500
_WORD = re.compile(r"\w+")
_PUNCTUATION = bytes.maketrans(b"()[]{}.,:;=", b" " * 11)


@lru_cache(maxsize=2**14)
def mark(text: str) -> str:
    return letters(crc32(text.encode(errors="replace")).to_bytes(4, "little"))[:2]


def split_marks(text: str) -> frozenset[str]:
    return frozenset(text[start : start + 2] for start in range(0, len(text), 2))


def join_marks(marks: Iterable[str]) -> str:
    return "".join(sorted(set(marks)))


def sibling_mark(name: str) -> str:
    return mark(f".{name}")


def overload_mark(definition: Definition) -> str:
    return mark(" ".join(_WORD.findall(" ".join([*definition.decorators, definition.signature]))))


def namesake_mark(namesake: Place, own_path: str) -> str:
    """The top of its path is left out if the rest will do, so as to outlive a package's move."""
    tail = tail_of(namesake.path)
    return mark(
        f"{namesake.path if tail == tail_of(own_path) else tail}::{symbol_of(namesake.key)}"
    )


def tail_of(path: str) -> str:
    return "/".join(path.rstrip("/").split("/")[-2:])


def neighbour_marks(file: SourceFile, definition: Definition) -> str:
    """Mark the definitions before and after it. The edge of its class or file counts as one."""
    before, after = file.neighbours[definition.key]
    return mark(before) + mark(after)


def overload_marks(file: SourceFile, definition: Definition) -> set[str]:
    others = [other for other in file.definitions if other.symbol == definition.symbol]
    others.sort(key=lambda other: abs(other.line - definition.line))
    return set(map(overload_mark, others[: _MOST_OVERLOADS + 1])) - {overload_mark(definition)}


def look_alike_marks(file: SourceFile, definition: Definition) -> set[str]:
    """Mark the definitions of its file that it would most easily be taken for."""

    def words(other: Definition) -> frozenset[bytes]:
        return frozenset(file.text(other)[-_COMPARED_BYTES:].translate(_PUNCTUATION).split())

    def likeness(other: Definition) -> float:
        nearby = 0.1 if other.parent == definition.parent else 0
        return (
            overlap(own, words(other)) + 0.35 * name_likeness(definition.name, other.name) + nearby
        )

    own = words(definition)
    others = _others(definition, file.definitions, _MOST_COMPARED)
    return {
        sibling_mark(other.name) if other.parent == definition.parent else mark(other.symbol)
        for other in nlargest(MOST_LOOK_ALIKES, others, key=likeness)
    }


def distant_marks(definition: Definition, elsewhere: Iterable[Definition]) -> set[str]:
    """Mark what looks like it in other files, as far as their outlines show."""

    def likeness(other: Definition) -> float:
        sizes = sorted((size, other.end_byte - other.start_byte))
        signature = overlap(own, frozenset(_WORD.findall(other.signature)))
        return sizes[0] / max(sizes[1], 1) + signature + name_likeness(definition.name, other.name)

    own = frozenset(_WORD.findall(definition.signature))
    size = definition.end_byte - definition.start_byte
    others = _others(definition, elsewhere, _MOST_COMPARED // 2)
    return {mark(other.symbol) for other in nlargest(_MOST_FROM_OTHER_FILES, others, key=likeness)}


def _others(definition: Definition, among: Iterable[Definition], most: int) -> list[Definition]:
    """Return others of its kind. If there are many, the closest in size."""
    size = definition.end_byte - definition.start_byte
    others = [d for d in among if d.kind == definition.kind and d.name != definition.name]
    return sorted(others, key=lambda other: abs(other.end_byte - other.start_byte - size))[:most]


def namesake_marks(place: Place, namesakes: Iterable[Place]) -> set[str]:
    """Mark the nearest other places with its name."""

    def nearness(other: Place) -> tuple[bool, bool, float]:
        is_twin = symbol_of(other.key) == symbol_of(place.key)
        return is_twin, other.path == place.path, path_nearness(place.path, other.path)

    nearest = nlargest(MOST_NAMESAKES, namesakes, key=nearness)
    return {namesake_mark(other, place.path) for other in nearest}
