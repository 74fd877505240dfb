"""Which packages a project is, and which it depends on."""

import re
from typing import NamedTuple

from codemem.code.manifests import manifests_in
from codemem.indexer.facets.registry import REGISTRY
from codemem.indexer.manifests import BROKEN
from codemem.schema.hub import Dependency, Package
from codemem.sync.view import View
from codemem.workspace.roles import own_role

_PLAIN_NAME = r"[\w@/.:~+-]{1,300}"
_PLAIN_VERSION = r"[\w\s.,*^~<>=!|+()\[\]-]{0,100}"  # No URL, which may hold a password.


class Packaging(NamedTuple):
    packages: list[Package]
    dependencies: list[Dependency]
    entry_points: dict[str, str]  # The file that a manifest names, for each module that it offers.
    problems: list[str]


def read_packaging(view: View) -> Packaging:
    """The manifest nearest to the root has the last word on a version."""
    packages: dict[str, Package] = {}
    dependencies: dict[str, Dependency] = {}
    entry_points: dict[str, str] = {}
    problems = []

    def note_broken(path: str, error: Exception) -> None:
        if not _is_aside(path):
            problems.append(f"{path} cannot be read ({error}), so its packages are left out.")

    found = manifests_in(view.workspace, view.catalog.files.paths_matching, note_broken)
    for family, manifest in sorted(found, key=lambda pair: pair[1].path.count("/")):
        if not (registry := REGISTRY.if_any(family)):
            continue
        is_aside = _is_aside(manifest.path)
        try:
            if re.fullmatch(_PLAIN_NAME, manifest.name) and not is_aside:
                package = f"{registry.name}:{manifest.name}"
                packages.setdefault(package, Package(package, _plain(manifest.version())))
                entry_points |= {
                    f"{registry.name}:{name}": file for name, file in manifest.modules()
                }
            needs = [need for need in manifest.needs() if re.fullmatch(_PLAIN_NAME, need[0])]
        except BROKEN as error:
            note_broken(manifest.path, error)
            continue
        for name, wanted, is_for_development in needs:
            package = f"{registry.name}:{name}"
            known = dependencies.get(package, Dependency(package, "", 1))
            only_there = known.is_for_development and (is_for_development or is_aside)
            dependencies[package] = Dependency(
                package, known.wanted or _plain(wanted), int(only_there)
            )
    outside = [each for name, each in dependencies.items() if name not in packages]
    return Packaging(sorted(packages.values()), sorted(outside), entry_points, problems)


def _is_aside(path: str) -> bool:
    return bool(own_role(path, bool(re.search(r"(?:^|/)(?:tests?|fixtures)/", path))))


def _plain(version: object) -> str:
    is_plain = isinstance(version, str) and re.fullmatch(_PLAIN_VERSION, version)
    return str(version).strip() if is_plain else ""
