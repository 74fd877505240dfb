"""`package.json`, and TypeScript's configs."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from codemem.indexer.facets.manifests import Manifest, Needed
from codemem.indexer.generic.paths import join
from codemem.indexer.manifests import json_object, table, text_of

_KINDS = ("dependencies", "peerDependencies", "optionalDependencies", "devDependencies")
_NOT_A_SCRIPT = r"\*|\.(?![cm]?[jt]sx?$|vue$|svelte$)\w+$"
_ALIAS = r"npm:(@?[^@]+)@?(.*)"


class PackageJson(Manifest):
    def parse(self) -> None:
        self._data = data = json_object(self.text)
        self.name, self.description = text_of(data, "name"), text_of(data, "description")
        self.imports, self.exports = table(data, "imports"), table(data, "exports")
        if not any(key.startswith(".") for key in self.exports):
            self.exports = {".": data.get("exports")}
        self.main_files = strings([data.get(key) for key in ("source", "module", "main", "types")])

    def section(self, key: str) -> dict[str, Any]:
        """Return its scripts, say, or a tool's settings."""
        return table(self._data, key)

    def version(self) -> Any:
        return self._data.get("version")

    def needs(self) -> Iterator[Needed]:
        locked = {}
        with suppress(ValueError):
            locked = table(json.loads(self.beside("package-lock.json")), "packages")
        for kind in _KINDS:
            for key in table(self._data, kind):
                name, wanted = self.installed_as(key)
                exact = table(locked, f"node_modules/{key}").get("version")
                yield name, exact or wanted, kind == "devDependencies"

    def lists(self, key: str) -> bool:
        return any(key in table(self._data, kind) for kind in _KINDS)

    def installed_as(self, key: str) -> tuple[str, str]:
        """Return the package that a name stands for, and its range."""
        listed = (text_of(table(self._data, kind), key) for kind in _KINDS)
        wanted = next(filter(None, listed), "")
        return (alias[1], alias[2]) if (alias := re.fullmatch(_ALIAS, wanted)) else (key, wanted)

    def modules(self) -> Iterator[tuple[str, str]]:
        for key, target in ({".": None} | self.exports).items():
            files = strings(target) or (self.main_files if key == "." else [])
            scripts = [file for file in files if not re.search(_NOT_A_SCRIPT, file)]
            if scripts and not self._data.get("private"):
                yield self.name + key[1:], join(self.folder, scripts[0])

    def programs(self) -> Iterator[tuple[str, str]]:
        commands = table(self._data, "bin") or {self.name: self._data.get("bin")}
        for name, file in commands.items():
            if isinstance(file, str):
                yield join(self.folder, file), f"the command {name}"
        for file in (text_of(self._data, "main") or "index.js", "src/index.ts"):
            yield join(self.folder, file), "the package's main module"


class TsConfig(Manifest):
    def parse(self) -> None:
        data = json_object(self.text)
        self.options, self.parents = table(data, "compilerOptions"), strings(data.get("extends"))
        names = {each.rpartition("/")[2] for each in self.parents}
        self.extends = names | {f"{name}.json" for name in names}


def split_specifier(specifier: str) -> tuple[str, list[str]]:
    """Return the package of a bare specifier, and the path within it."""
    parts = specifier.split("/")
    length = 2 if specifier.startswith("@") else 1
    return "/".join(parts[:length]), parts[length:]


def strings(value: Any) -> list[str]:
    """Flatten a list of targets, or a table of them by condition."""
    if isinstance(value, dict | list):
        values = value.values() if isinstance(value, dict) else value
        return [text for inner in values for text in strings(inner)]
    return [value] if isinstance(value, str) else []


MANIFESTS = {"package.json": PackageJson, "[jt]sconfig*.json": TsConfig}
