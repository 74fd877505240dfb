"""`Cargo.toml`."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

import tomli

from codemem.indexer.facets.manifests import Manifest, Needed
from codemem.indexer.generic.paths import join
from codemem.indexer.manifests import locked_versions, table, text_of


class CargoToml(Manifest):
    def parse(self) -> None:
        self._data = tomli.loads(self.text)
        package, library = table(self._data, "package"), table(self._data, "lib")
        self.name = text_of(package, "name").replace("_", "-")
        self.description = text_of(package, "description")
        self.crate = (text_of(library, "name") or self.name).replace("-", "_")
        self.root = join(self.folder, text_of(library, "path") or "src/lib.rs")

    def version(self) -> Any:
        own = table(self._data, "package").get("version")
        return table(self._workspace, "package").get("version") if table(own) else own

    def needs(self) -> Iterator[Needed]:
        locked = locked_versions(self.upwards("Cargo.lock"))
        for kind, _, name, wanted in self._listed():
            yield name.replace("_", "-"), locked.get(name) or wanted, kind != "dependencies"

    @cached_property
    def renamed(self) -> dict[str, str]:
        """The crate that each name in the code stands for."""
        return {key.replace("-", "_"): name.replace("-", "_") for _, key, name, _ in self._listed()}

    def _listed(self) -> Iterator[tuple[str, str, str, Any]]:
        for section in (self._data, *table(self._data, "target").values()):
            for kind in ("dependencies", "dev-dependencies", "build-dependencies"):
                for key, wanted in table(section, kind).items():
                    if table(wanted).get("workspace"):
                        wanted = table(self._workspace, "dependencies").get(key)
                    name = text_of(table(wanted), "package") or key
                    yield kind, key, name, table(wanted).get("version", wanted)

    @cached_property
    def _workspace(self) -> dict[str, Any]:
        for text in self.upwards("Cargo.toml"):
            with suppress(ValueError, RecursionError):  # It is reported as its own file.
                if workspace := table(tomli.loads(text), "workspace"):
                    return workspace
        return {}


MANIFESTS = {"Cargo.toml": CargoToml}
