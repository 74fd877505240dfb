"""Python's manifests. `setup.py` is parsed, and never run."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from codemem.indexer.facets.manifests import Manifest, Needed
from codemem.indexer.generic.paths import file_name, folder_of, join
from codemem.indexer.manifests import first_match, locked_versions, table, text_of

_REQUIREMENT = r"\s*+([A-Za-z0-9][\w.-]*+)\s*+(?:\[[^\]]*+\])?\s*+([^;#\\]*+)"
_EGG = r"[#&]egg=([\w.-]++)"
_INCLUDE = r"(?m)^[ \t]*+(?:-r|--requirement)[ \t=]*+(\S++)"
_VERSION = r"""(?m)^(?:__version__|VERSION)(?:: *+\w++)? *+= *+["']([^"'\n]++)"""


class _Distribution(Manifest):
    _version = _version_file = ""
    _required: Iterable[Any] = ()

    def version(self) -> str:
        module = self.name.replace("-", "_")
        files = ("__init__.py", "__version__.py", "_version.py", "version.py")
        usual = (f"{top}{module}/{file}" for top in ("", "src/") for file in files)
        return self._version or first_match(
            _VERSION, *map(self.beside, (self._version_file, *usual))
        )

    def needs(self) -> Iterable[Needed]:
        return _needs(self._required)


class Pyproject(_Distribution):
    def parse(self) -> None:
        import tomli

        self._data = data = tomli.loads(self.text)
        said = table(data, "tool", "poetry") | table(data, "project")
        self.name, self.description = _normal(text_of(said, "name")), text_of(said, "description")
        scripts = table(data, "project", "scripts").items()
        self.commands = {name: str(target).replace(":", ".") for name, target in scripts}
        self._version = text_of(said, "version")
        self._version_file = text_of(table(data, "tool", "hatch", "version"), "path")

    def needs(self) -> Iterator[Needed]:
        project, poetry = table(self._data, "project"), table(self._data, "tool", "poetry")
        needed = [project.get("dependencies", ()), _of_poetry(poetry)]
        needed += table(project, "optional-dependencies").values()
        groups = [*table(self._data, "dependency-groups").values()]
        groups.append(table(self._data, "tool", "uv").get("dev-dependencies", ()))
        groups += map(_of_poetry, table(poetry, "group").values())
        locked = locked_versions(self.upwards("uv.lock", "poetry.lock", "pdm.lock"))
        for lists, is_for_development in ((needed, False), (groups, True)):
            for name, wanted, _ in _needs(line for lines in lists for line in lines):
                yield name, locked.get(name) or wanted, is_for_development


class SetupCfg(_Distribution):
    def parse(self) -> None:
        import configparser

        parser = configparser.ConfigParser(interpolation=None, strict=False)
        try:
            parser.read_string(self.text)
        except configparser.Error:
            raise ValueError("it is not an INI file") from None
        self.name = _normal(parser.get("metadata", "name", fallback=""))
        version = parser.get("metadata", "version", fallback="")
        self._version = "" if ":" in version else version
        self._required = parser.get("options", "install_requires", fallback="").split("\n")


class SetupPy(_Distribution):
    def parse(self) -> None:
        import ast
        import warnings

        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(self.text))) if "setup(" in self.text else []
        assigned = {ast.unparse(n.targets[0]): n.value for n in nodes if isinstance(n, ast.Assign)}
        given: dict[Any, Any] = {}
        for call in nodes:
            if isinstance(call, ast.Call) and ast.unparse(call.func).endswith("setup"):
                for keyword in call.keywords:
                    value = assigned.get(ast.unparse(keyword.value), keyword.value)
                    with suppress(ValueError):
                        given[keyword.arg] = ast.literal_eval(value)
        self.name, self._version = _normal(text_of(given, "name")), text_of(given, "version")
        self._required = given.get("install_requires", ())


class Requirements(Manifest):
    def needs(self) -> Iterator[Needed]:
        files = [file_name(self.path)]
        for file in files:
            text = self.beside(file)
            included = (join(folder_of(file), name) for name in re.findall(_INCLUDE, text))
            files += (name for name in included if name not in files)
            lines = (line.partition(" --")[0] for line in text.split("\n"))
            yield from _needs(lines, is_for_development=files[0] != "requirements.txt")


def _of_poetry(group: Any) -> Iterator[str]:
    for name, wanted in table(group, "dependencies").items():
        if name != "python":
            version = wanted if isinstance(wanted, str) else text_of(table(wanted), "version")
            yield f"{name} {version}"


def _needs(lines: Iterable[Any], *, is_for_development: bool = False) -> Iterator[Needed]:
    for line in lines:
        if isinstance(line, str) and not line.lstrip().startswith("#"):
            found = re.match(_REQUIREMENT, first_match(_EGG, line) or line)
            if found and not found[2].startswith(("+", ":", "/")):  # A bare URL names no package.
                yield _normal(found[1]), found[2].strip("() \t"), is_for_development


def _normal(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


MANIFESTS = {
    "pyproject.toml": Pyproject,
    "setup.cfg": SetupCfg,
    "setup.py": SetupPy,
    "requirements*.txt": Requirements,
}
