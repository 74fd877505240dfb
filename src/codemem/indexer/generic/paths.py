"""Arithmetic on project paths, which use `/` and are relative to the root."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator


def folder_of(path: str) -> str:
    folder, _, _ = path.rpartition("/")
    return folder


def file_name(path: str) -> str:
    return posixpath.basename(path)


def join(folder: str, *relative: str) -> str:
    """Join and normalise. The root is the empty string."""
    joined = posixpath.normpath(posixpath.join(folder, *relative))
    return "" if joined == "." else joined


def folders_above(path: str) -> Iterator[str]:
    """Yield a file's folder, then each one up to the root."""
    while path:
        path = folder_of(path)
        yield path


def without_suffix(path: str) -> str:
    stem, _ = posixpath.splitext(path)
    return stem


def nearest(candidates: Iterable[str], origin: str) -> list[str]:
    """Return the paths that share the most folders with `origin`, in order."""
    paths = sorted(candidates)
    if len(paths) < 2:
        return paths
    folders = origin.split("/")[:-1]
    shared = [len(posixpath.commonprefix([folders, path.split("/")[:-1]])) for path in paths]
    most = max(shared)
    return [path for path, count in zip(paths, shared, strict=True) if count == most]


class SearchPath:
    """Finds a file as a compiler's search path would, when that path is not known."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in paths:
            self._by_name[file_name(path)].append(path)

    def beside(self, origin: str, relative: str) -> list[str]:
        path = join(folder_of(origin), relative)
        return [path] if path in self._by_name.get(file_name(path), ()) else []

    def find(self, origin: str, relative: str, roots: tuple[str, ...] = ("",)) -> list[str]:
        """Return the one nearest file at `relative`, below a folder named like one of `roots`."""
        endings = tuple(f"/{join(root, relative)}" for root in roots)
        named = self._by_name.get(file_name(relative), ())
        found = nearest((path for path in named if f"/{path}".endswith(endings)), origin)
        return found if len(found) == 1 else []
