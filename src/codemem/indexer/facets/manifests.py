"""The files in which a project says what it is and needs. Each kind has one reader."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from codemem.indexer.facets import Facet
from codemem.indexer.generic.paths import folder_of, folders_above, join

Needed = tuple[str, Any, bool]  # A package, the versions wanted, and whether only for development.


class Manifest:
    """Making one raises ValueError if its text is broken. It says nothing unless overridden."""

    name = description = ""  # The package's, as its registry spells it.
    commands: Mapping[str, str] = {}  # The dotted name of the function that each one runs.
    prefixes_paths = False  # Tools write the name in place of the folder, in a file's path.
    extends: Iterable[str] = ()  # The names that the files which complete it may have.

    def __init__(self, path: str, read: Callable[[str], str | None], root_name: str = "") -> None:
        """`read` gives any file's text, by its path from the project's root."""
        self.path, self.folder, self._read = path, folder_of(path), read
        self.folder_name = self.folder.rpartition("/")[2] or root_name
        self.text = read(path) or ""
        self.parse()

    def parse(self) -> None:
        """Read what is cheap to know. The methods below may also look at other files."""

    def version(self) -> Any:
        return ""

    def needs(self) -> Iterable[Needed]:
        return ()

    def programs(self) -> Iterable[tuple[str, str]]:
        """Yield the files at which something starts, each with what does."""
        return ()

    def modules(self) -> Iterable[tuple[str, str]]:
        """Yield the names that others are meant to import, each with the file given for it."""
        return ()

    def beside(self, name: str) -> str:
        return self._read(join(self.folder, name)) or ""

    def upwards(self, *names: str) -> list[str]:
        """Return the files of some names in the manifest's folder and those around it."""
        paths = (join(folder, name) for name in names for folder in folders_above(self.path))
        return list(filter(None, map(self._read, paths)))


MANIFESTS = Facet[Mapping[str, type[Manifest]]]("manifests")  # By the pattern of a file's name.
