"""The manifests of Maven and Gradle. A build script is only searched for its usual lines."""

import re
from collections.abc import Iterator
from typing import Any

from codemem.indexer.facets.manifests import Manifest, Needed
from codemem.indexer.manifests import first_match, table

_COORDINATES = r"""(?m)^[ \t]*+(\w++)[ (]++["']([\w.-]++:[\w.-]++)(?::([^"'\n:@]*+))?"""
_SETTING = r"""(?m)^[ \t]*+{}[ \t]*+[= ][ \t]*+["']?([\w.-]++)["']?[ \t]*+$"""


class Pom(Manifest):
    def parse(self) -> None:
        from xml.etree.ElementTree import fromstring

        if "<!DOCTYPE" in self.text:  # Its entities could expand without end.
            raise ValueError("it has a DOCTYPE")
        self._project = project = fromstring(self.text.lstrip())
        properties = project.iterfind("{*}properties/*")
        self._known = {p.tag.rpartition("}")[2]: (p.text or "").strip() for p in properties}
        for name in ("groupId", "version"):
            inherited = self._field(project, "parent/{*}" + name)
            self._known[f"project.{name}"] = self._field(project, name) or inherited
        self.name = f"{self._known['project.groupId']}:{self._field(project, 'artifactId')}"

    def version(self) -> str:
        return self._known["project.version"]

    def needs(self) -> Iterator[Needed]:
        for each in self._project.iterfind("{*}dependencies/{*}dependency"):
            name = f"{self._field(each, 'groupId')}:{self._field(each, 'artifactId')}"
            yield name, self._field(each, "version"), self._field(each, "scope") == "test"

    def _field(self, element: Any, name: str) -> str:
        text = (element.findtext("{*}" + name) or "").strip()
        return re.sub(r"\$\{([^${}]*+)\}", lambda found: self._known.get(found[1], ""), text)


class GradleScript(Manifest):
    def parse(self) -> None:
        around = self.upwards("build.gradle", "build.gradle.kts", "gradle.properties")
        self._texts = [self.text, *around]
        settings = map(self.beside, ("settings.gradle", "settings.gradle.kts"))
        if group := first_match(_SETTING.format("group"), *self._texts):
            name = first_match(_SETTING.format(r"rootProject\.name"), *settings)
            self.name = f"{group}:{name or self.folder_name}"

    def version(self) -> str:
        return first_match(_SETTING.format("version"), *self._texts)

    def needs(self) -> Iterator[Needed]:
        for configuration, name, version in re.findall(_COORDINATES, self.text):
            yield name, version, "test" in configuration.lower()


class VersionCatalog(Manifest):
    def needs(self) -> Iterator[Needed]:
        import tomli

        data = tomli.loads(self.text)
        for library in table(data, "libraries").values():
            if isinstance(library, str):
                group, name, *versions = library.split(":")
                library = {"group": group, "name": name, "version": "".join(versions)}
            module = library.get("module") or f"{library.get('group')}:{library.get('name')}"
            shared = table(data, "versions").get(table(library, "version").get("ref", ""))
            yield module, shared or library.get("version"), False


MANIFESTS = {
    "pom.xml": Pom,
    "build.gradle": GradleScript,
    "build.gradle.kts": GradleScript,
    "*.versions.toml": VersionCatalog,
}
