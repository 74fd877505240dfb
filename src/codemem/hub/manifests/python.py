"""Python's manifests. `setup.py` is parsed, and never run."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from codemem.hub.manifests.manifest import Manifest, Statement, first_match, table, toml
from codemem.schema.hub import Dependency, Package
from codemem.schema.trails import PYPI

_REQUIREMENT = r"\s*+([A-Za-z0-9][\w.-]*+)\s*+(?:\[[^\]]*+\])?\s*+([^;#\\]*+)"
_VERSION = r"""(?m)^(?:__version__|VERSION)(?:: *+\w++)? *+= *+["']([^"'\n]++)"""


def pyproject(manifest: Manifest) -> Iterator[Statement]:
    data = toml(manifest.text)
    project, poetry = table(data, "project"), table(data, "tool", "poetry")
    if name := project.get("name") or poetry.get("name"):
        holder = table(data, "tool", "hatch", "version").get("path", "")
        yield _package(manifest, name, project.get("version") or poetry.get("version"), holder)
    extras = table(project, "optional-dependencies").values()
    groups = [*table(data, "dependency-groups").values()]
    groups.append(table(data, "tool", "uv").get("dev-dependencies", ()))
    needed = [*project.get("dependencies", ()), *(line for extra in extras for line in extra)]
    for_development = [line for group in groups for line in group]
    needed += _of_poetry(poetry)
    for group in table(poetry, "group").values():
        for_development += _of_poetry(group)
    locked = manifest.locked("uv.lock", "poetry.lock", "pdm.lock")
    for each in (*_dependencies(needed), *_dependencies(for_development, for_development=True)):
        yield each._replace(wanted=locked.get(each.package.partition(":")[2]) or each.wanted)


def setup_cfg(manifest: Manifest) -> Iterator[Statement]:
    import configparser

    parser = configparser.ConfigParser(interpolation=None, strict=False)
    with suppress(configparser.Error):
        parser.read_string(manifest.text)
    if name := parser.get("metadata", "name", fallback=""):
        version = parser.get("metadata", "version", fallback="")
        yield _package(manifest, name, "" if ":" in version else version)
    yield from _dependencies(parser.get("options", "install_requires", fallback="").split("\n"))


def setup_py(manifest: Manifest) -> Iterator[Statement]:
    import ast
    import warnings

    if "setup(" not in manifest.text:
        return
    with warnings.catch_warnings(action="ignore"):
        nodes = list(ast.walk(ast.parse(manifest.text)))
    assigned = {ast.unparse(n.targets[0]): n.value for n in nodes if isinstance(n, ast.Assign)}
    given: dict[str | None, Any] = {}
    for call in nodes:
        if isinstance(call, ast.Call) and ast.unparse(call.func).endswith("setup"):
            for keyword in call.keywords:
                value = assigned.get(ast.unparse(keyword.value), keyword.value)
                with suppress(ValueError):
                    given[keyword.arg] = ast.literal_eval(value)
    if name := given.get("name"):
        yield _package(manifest, name, given.get("version"))
    yield from _dependencies(given.get("install_requires", ()))


def requirements(manifest: Manifest) -> Iterator[Statement]:
    lines = (line.partition(" --")[0] for line in manifest.text.split("\n"))
    return _dependencies(lines, for_development=manifest.name != "requirements.txt")


def _package(manifest: Manifest, name: str, version: str | None, holder: str = "") -> Package:
    if not version:
        module = _normal(name).replace("-", "_")
        files = ("__init__.py", "__version__.py", "_version.py", "version.py")
        usual = (f"{top}{module}/{file}" for top in ("", "src/") for file in files)
        version = first_match(_VERSION, *map(manifest.beside, (holder, *usual)))
    return Package(f"{PYPI}:{_normal(name)}", version)


def _of_poetry(group: Any) -> Iterator[str]:
    for name, wanted in table(group, "dependencies").items():
        if name != "python":
            version = wanted if isinstance(wanted, str) else table(wanted).get("version", "")
            yield f"{name} {version}"


def _dependencies(lines: Iterable[Any], *, for_development: bool = False) -> Iterator[Dependency]:
    for line in lines:
        if isinstance(line, str) and (found := re.match(_REQUIREMENT, line)):
            name, wanted = found.groups()
            if not wanted.startswith(("+", ":", "/")):  # A bare URL or path names no package.
                yield Dependency(f"{PYPI}:{_normal(name)}", wanted.strip("() \t"), for_development)


def _normal(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()
