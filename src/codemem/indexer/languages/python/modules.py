"""Maps between module names and paths, without knowing `sys.path`."""

from collections.abc import Iterable
from functools import lru_cache
from posixpath import basename, dirname, join, splitext
from sys import stdlib_module_names

_TEST_FOLDERS = frozenset({"test", "tests"})
_IMPORTABLE = (".py", ".pyi", ".pyw")


@lru_cache(maxsize=2**16)
def is_test_path(path: str) -> bool:
    *folders, name = path.split("/")
    stem = splitext(name)[0]
    if stem.startswith("test_") or stem.endswith("_test") or stem in ("conftest", "tests"):
        return True
    # Inside a package, `test` tends to hold tools that are shipped, as `django.test` does.
    return "tests" in folders or not _TEST_FOLDERS.isdisjoint(folders[:1])


class Modules:
    """A module is known by its place: its path without a suffix, or its package's folder."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._files: dict[str, str] = {}
        self._packages: set[str] = set()
        self._folders = {""}
        # A script or a notebook cannot be imported, and must not hide the package of its name.
        for path in sorted((p for p in paths if p.endswith(_IMPORTABLE)), key=_preference):
            place, folder = self.place(path), dirname(path)
            self._files.setdefault(place, path)
            if place == folder:
                self._packages.add(folder)
            while folder not in self._folders:
                self._folders.add(folder)
                folder = dirname(folder)
        self.root_is_package = "" in self._packages
        self._contents: dict[str, list[str]] = {}
        for place, path in self._files.items():
            if package := self._package_around(place):
                self._contents.setdefault(package, []).append(path)
        self._top_level: dict[str, list[str]] = {}
        roots = {folder for folder in self._folders if self._root(folder) == folder}
        for place in sorted({*self._files, *self._folders} - {""}):
            folder, _, name = place.rpartition("/")
            if folder in roots or (place in self._packages and folder not in self._packages):
                self._top_level.setdefault(name, []).append(place)

    @staticmethod
    def place(path: str) -> str:
        stem = splitext(path)[0]
        return dirname(stem) if basename(stem) == "__init__" else stem

    def file(self, place: str) -> str | None:
        return self._files.get(place)

    def is_top_level(self, package: str) -> bool:
        return not self._packages.isdisjoint((package, f"src/{package}"))

    def exists(self, place: str) -> bool:
        return place in self._files or place in self._folders

    def contents(self, path: str) -> list[str]:
        """Return the modules and packages that a package's `__init__` file is the nearest to."""
        return self._contents.get(path, [])

    def _package_around(self, place: str) -> str | None:
        around = (folder for folder in _outwards(place)[1:] if folder in self._packages)
        return next((self._files[folder] for folder in around), None)

    def name(self, path: str) -> str:
        root = self._root(dirname(path))
        return self.place(path)[len(root) :].strip("/").replace("/", ".") or "__init__"

    def find(self, folder: str, specifier: str) -> str | None:
        """Return the place of the module that `a.b` or `..a` means to the files of a folder."""
        dotted = specifier.lstrip(".")
        relative = dotted.replace(".", "/")
        outwards = _outwards(folder)
        level = len(specifier) - len(dotted)
        if not level:
            return self._find_absolute(outwards, relative)
        if level > len(outwards):
            return None
        place = join(outwards[level - 1], relative).rstrip("/")
        return place if self.exists(place) else None

    def _find_absolute(self, outwards: list[str], relative: str) -> str | None:
        """Try each folder around the importer that could be on the path, nearest first."""
        places = [
            f"{root}/{source}{relative}".lstrip("/")
            for root in outwards
            if not root or root not in self._packages
            for source in ("", "src/")
        ]
        for place in places:
            if place in self._files:
                return place
        if relative.partition("/")[0] in stdlib_module_names:
            return None
        # A plain folder gives way to a real module of that name, as it does at run time.
        namespace = next((place for place in places if place in self._folders), None)
        return self._find_anywhere(outwards, relative) or namespace

    def _find_anywhere(self, outwards: list[str], relative: str) -> str | None:
        """Try the other projects of a monorepo. Of equally near ones, none is chosen."""
        found: dict[int, list[str]] = {}
        for top in self._top_level.get(relative.partition("/")[0], ()):
            place = join(dirname(top), relative)
            importable = top in self._folders or basename(dirname(top)) in ("src", "lib")
            hidden = is_test_path(f"{top}/") and not is_test_path(f"{outwards[0]}/")
            if place in self._files and importable and not hidden:
                shared = len(set(outwards).intersection(_outwards(top)))
                found.setdefault(shared, []).append(place)
        nearest = found[max(found)] if found else []
        return nearest[0] if len(nearest) == 1 else None

    def _root(self, folder: str) -> str:
        """Return the folder that names are counted from, for the modules of a folder."""
        parts, prefixes = folder.split("/") if folder else [], _outwards(folder)[::-1]
        outermost = next((n for n, p in enumerate(prefixes) if n and p in self._packages), None)
        outside = parts if outermost is None else parts[: outermost - 1]
        for end in range(len(outside), 0, -1):
            if outside[end - 1] == "src" or not outside[end - 1].isidentifier():
                return prefixes[end]
        return "" if outermost is None else prefixes[outermost - 1]


def _preference(path: str) -> tuple[bool, bool, str]:
    """Order the files of one place: a package before a module, and a stub last."""
    stem, suffix = splitext(path)
    return basename(stem) != "__init__", suffix == ".pyi", path


def _outwards(folder: str) -> list[str]:
    """Return a folder and those around it, ending with the project's root."""
    folders = [folder]
    while folder:
        folder = folder.rpartition("/")[0]
        folders.append(folder)
    return folders
