"""Reads which packages a project is, and which it depends on. A broken manifest says nothing."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from codemem.hub.manifests import jvm, others, python
from codemem.hub.manifests.manifest import Manifest, Statement
from codemem.schema.hub import Dependency, Package
from codemem.store.catalog import Catalog
from codemem.workspace.roles import own_role
from codemem.workspace.root import Workspace

_READERS: dict[str, Callable[[Manifest], Iterator[Statement]]] = {
    "pyproject.toml": python.pyproject,
    "setup.cfg": python.setup_cfg,
    "setup.py": python.setup_py,
    "requirements*.txt": python.requirements,
    "package.json": others.package_json,
    "go.mod": others.go_mod,
    "Cargo.toml": others.cargo_toml,
    "pom.xml": jvm.pom,
    "build.gradle": jvm.gradle,
    "build.gradle.kts": jvm.gradle,
    "*.versions.toml": jvm.version_catalog,
}
_PLAIN_NAME = r"[\w@/.:~+-]{1,300}"
_PLAIN_VERSION = r"[\w\s.,*^~<>=!|+()\[\]-]{0,100}"  # No URL, which may hold a password.


class Packaging(NamedTuple):
    packages: list[Package]
    dependencies: list[Dependency]


def read_packaging(workspace: Workspace, catalog: Catalog) -> Packaging:
    packages: dict[str, Package] = {}
    dependencies: dict[str, Dependency] = {}
    for path, said in _statements(workspace, catalog):
        is_aside = bool(own_role(path, bool(re.search(r"(?:^|/)(?:tests?|fixtures)/", path))))
        if isinstance(said, Package):
            if not is_aside:
                packages.setdefault(said.package, said._replace(version=_plain(said.version)))
            continue
        known = dependencies.get(said.package)
        is_for_development = (said.is_for_development or is_aside) and (
            not known or known.is_for_development
        )
        wanted = (known and known.wanted) or _plain(said.wanted)
        dependencies[said.package] = Dependency(said.package, wanted, int(is_for_development))
    outside = [each for name, each in dependencies.items() if name not in packages]
    return Packaging(sorted(packages.values()), sorted(outside))


def _statements(workspace: Workspace, catalog: Catalog) -> Iterator[tuple[str, Statement]]:
    """The manifest nearest to the root comes first, and has the last word on a version."""
    found = [
        (p, read) for name, read in _READERS.items() for p in catalog.files.paths_matching(name)
    ]
    for path, read in sorted(found, key=lambda pair: pair[0].count("/")):
        with suppress(ValueError, TypeError, AttributeError, SyntaxError, RecursionError):
            for said in read(Manifest(workspace, path)):
                if re.fullmatch(_PLAIN_NAME, said.package):
                    yield path, said


def _plain(version: object) -> str:
    return (
        version.strip()
        if isinstance(version, str) and re.fullmatch(_PLAIN_VERSION, version)
        else ""
    )
