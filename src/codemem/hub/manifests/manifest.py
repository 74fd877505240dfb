"""One manifest, and the files beside and above it that complete it."""

import re
from collections.abc import Iterator
from posixpath import basename, dirname, join
from typing import Any

from codemem.schema.hub import Dependency, Package
from codemem.text.decoding import decode
from codemem.workspace.root import Workspace

Statement = Package | Dependency

_LARGEST = 20_000_000  # Lock files are long.
_LOCKED = r'\[\[package\]\]\nname = "([^"\n]++)"\nversion = "([^"\n]++)"'


class Manifest:
    def __init__(self, workspace: Workspace, path: str) -> None:
        self._workspace, self.folder, self.name = workspace, dirname(path), basename(path)
        self.folder_name = basename(self.folder) or workspace.root.name
        self.text = self.beside(self.name)

    def beside(self, name: str) -> str:
        return self._read(join(self.folder, name))

    def upwards(self, name: str) -> Iterator[str]:
        """Yield the files of a name in the manifest's folder and those around it."""
        folders = [self.folder]
        while folders[-1]:
            folders.append(dirname(folders[-1]))
        return filter(None, (self._read(join(folder, name)) for folder in folders))

    def locked(self, *names: str) -> dict[str, str]:
        """Read a TOML lock file. A package that it has in several versions is left out."""
        text = next((text for name in names for text in self.upwards(name)), "")
        versions: dict[str, str] = {}
        for package, version in re.findall(_LOCKED, text):
            versions[package] = "" if package in versions else f"=={version}"
        return versions

    def _read(self, path: str) -> str:
        try:
            return decode(self._workspace.read(path, _LARGEST)).replace("\r\n", "\n")
        except OSError:
            return ""


def toml(text: str) -> dict[str, Any]:
    import tomllib

    return tomllib.loads(text)


def table(value: Any, *keys: str) -> dict[str, Any]:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def first_match(pattern: str, *texts: str) -> str:
    return next((found[1] for text in texts if (found := re.search(pattern, text))), "")
