"""Which files are near a path."""

from collections.abc import Iterable
from heapq import nlargest
from zlib import crc32

from codemem.code.sketches import name_likeness
from codemem.code.view import CodeView
from codemem.indexer.registry import dialect_of

_MOST_LISTED = 10  # For each file that is wanted.


def nearest(path: str, others: Iterable[str], most: int) -> list[str]:
    """Return the nearest first. Of those equally near, the ones with a like name lead."""

    def key(other: str) -> tuple[float, float]:
        return path_nearness(path, other), name_likeness(stem, stem_of(other))

    stem = stem_of(path)
    return nlargest(most, sorted(others), key=key)


def files_around(path: str, code: CodeView, most: int) -> list[str]:
    """Return the nearest source files of a path's language family, itself first if it exists."""
    own, files = code.dialect(path), code.catalog.files
    found: set[str] = set()
    folder = path
    while own and folder and len(found) < most:
        folder = folder.rpartition("/")[0]
        under = files.first_sources_under(f"{folder}/" if folder else "", most * _MOST_LISTED)
        found |= {p for p in under if (other := dialect_of(p)) and other.family == own.family}
    found.update(files.paths_named(base_name(path))[: most * _MOST_LISTED])
    found.update(files.digests([path]))
    listing = crc32(" ".join(sorted(found)).encode(errors="replace"))
    return code.memos.once(f"around {path} {most} {listing}", lambda: nearest(path, found, most))[:]


def path_nearness(one: str, other: str) -> float:
    """Count the parts that two paths share at each end, less a little for those they do not."""
    ones, others = one.split("/"), other.split("/")
    shared = 0
    for step in (1, -1):
        for mine, theirs in zip(ones[::step], others[::step], strict=False):
            if mine != theirs:
                break
            shared += 1
    return shared - len(others) / 10


def base_name(path: str) -> str:
    return path.rstrip("/").rpartition("/")[2]


def stem_of(path: str) -> str:
    return base_name(path).partition(".")[0]
