"""The manifests of Maven and Gradle. A build script is only searched for its usual lines."""

import re
from collections.abc import Iterator
from typing import Any

from codemem.hub.manifests.manifest import Manifest, Statement, first_match, table, toml
from codemem.schema.hub import Dependency, Package
from codemem.schema.trails import MAVEN

_COORDINATES = r"""(?m)^[ \t]*+(\w++)[ (]++["']([\w.-]++:[\w.-]++)(?::([^"'\n:@]*+))?"""
_SETTING = r"""(?m)^[ \t]*+{}[ \t]*+[= ][ \t]*+["']?([\w.-]++)["']?[ \t]*+$"""


def pom(manifest: Manifest) -> Iterator[Statement]:
    from xml.etree.ElementTree import fromstring

    if "<!DOCTYPE" in manifest.text:  # Its entities could expand without end.
        return
    project = fromstring(manifest.text.lstrip())
    known = {
        each.tag.rpartition("}")[2]: (each.text or "").strip()
        for each in project.iterfind("{*}properties/*")
    }

    def field(element: Any, name: str) -> str:
        text = (element.findtext("{*}" + name) or "").strip()
        return re.sub(r"\$\{([^${}]*+)\}", lambda found: known.get(found[1], ""), text)

    for name in ("groupId", "version"):
        known[f"project.{name}"] = field(project, name) or field(project, "parent/{*}" + name)
    own = f"{MAVEN}:{known['project.groupId']}:{field(project, 'artifactId')}"
    yield Package(own, known["project.version"])
    for each in project.iterfind("{*}dependencies/{*}dependency"):
        name = f"{MAVEN}:{field(each, 'groupId')}:{field(each, 'artifactId')}"
        yield Dependency(name, field(each, "version"), field(each, "scope") == "test")


def gradle(manifest: Manifest) -> Iterator[Statement]:
    scripts = ("build.gradle", "build.gradle.kts", "gradle.properties")
    texts = [manifest.text, *(text for name in scripts for text in manifest.upwards(name))]
    settings = map(manifest.beside, ("settings.gradle", "settings.gradle.kts"))
    if group := first_match(_SETTING.format("group"), *texts):
        name = first_match(_SETTING.format(r"rootProject\.name"), *settings) or manifest.folder_name
        yield Package(f"{MAVEN}:{group}:{name}", first_match(_SETTING.format("version"), *texts))
    for configuration, name, version in re.findall(_COORDINATES, manifest.text):
        yield Dependency(f"{MAVEN}:{name}", version, "test" in configuration.lower())


def version_catalog(manifest: Manifest) -> Iterator[Statement]:
    data = toml(manifest.text)
    for library in table(data, "libraries").values():
        if isinstance(library, str):
            group, name, *versions = library.split(":")
            library = {"group": group, "name": name, "version": "".join(versions)}
        module = library.get("module") or f"{library.get('group')}:{library.get('name')}"
        shared = table(data, "versions").get(table(library, "version").get("ref", ""))
        yield Dependency(f"{MAVEN}:{module}", shared or library.get("version", ""), False)
