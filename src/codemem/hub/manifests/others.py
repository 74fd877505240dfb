"""The manifests of npm, Go and Cargo."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from codemem.hub.manifests.manifest import Manifest, Statement, first_match, table, toml
from codemem.schema.hub import Dependency, Package
from codemem.schema.trails import CARGO, GO, NPM

_GO_MODULE = r'(?m)^[ \t]*+module[ \t]++"?([^\s"]++)'
_GO_REQUIREMENT = r"(?m)^[ \t]*+(?:require[ \t]++)?([\w./~-]++)[ \t]++(v\d\S*+)[ \t]*+(?://.*+)?$"


def package_json(manifest: Manifest) -> Iterator[Statement]:
    data, locked = table(json.loads(manifest.text)), {}
    if name := data.get("name"):
        yield Package(f"{NPM}:{name}", data.get("version", ""))
    with suppress(ValueError):
        locked = table(json.loads(manifest.beside("package-lock.json")), "packages")
    for kind in ("dependencies", "peerDependencies", "optionalDependencies", "devDependencies"):
        for name, wanted in table(data, kind).items():
            exact = table(locked, f"node_modules/{name}").get("version")
            yield Dependency(f"{NPM}:{name}", exact or wanted, kind == "devDependencies")


def go_mod(manifest: Manifest) -> Iterator[Statement]:
    if module := first_match(_GO_MODULE, manifest.text):
        yield Package(f"{GO}:{module}", "")
    for module, version in re.findall(_GO_REQUIREMENT, manifest.text):
        yield Dependency(f"{GO}:{module}", version, False)


def cargo_toml(manifest: Manifest) -> Iterator[Statement]:
    data = toml(manifest.text)
    around = (table(toml(text), "workspace") for text in manifest.upwards("Cargo.toml"))
    workspace: dict[str, Any] = next(filter(None, around), {})
    if name := table(data, "package").get("name"):
        version = data["package"].get("version", "")
        shared = table(workspace, "package").get("version", "")
        yield Package(_crate(name), shared if isinstance(version, dict) else version)
    locked = manifest.locked("Cargo.lock")
    for section in (data, *table(data, "target").values()):
        for kind in ("dependencies", "dev-dependencies", "build-dependencies"):
            for name, wanted in table(section, kind).items():
                if table(wanted).get("workspace"):
                    wanted = table(workspace, "dependencies").get(name)
                name = table(wanted).get("package", name)
                wanted = wanted if isinstance(wanted, str) else table(wanted).get("version", "")
                wanted = f"^{wanted}" if wanted[:1].isdigit() else wanted
                yield Dependency(_crate(name), locked.get(name) or wanted, kind != "dependencies")


def _crate(name: str) -> str:
    return f"{CARGO}:{name.replace('_', '-')}"
