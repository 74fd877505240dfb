"""pytest, and the discovery of unittest and Django."""

import configparser
import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any

import tomli

from codemem.indexer.facets.testing import NEVER, Runner, is_inside, matches
from codemem.indexer.generic.paths import file_name, folder_of, folders_above, join
from codemem.indexer.manifests import table

# In pytest's order of precedence, each with the sections that it may use.
_SECTIONS = {
    "pytest.toml": ("pytest",),
    "pytest.ini": ("pytest",),
    ".pytest.ini": ("pytest",),
    "pyproject.toml": ("tool.pytest.ini_options", "tool.pytest"),
    "tox.ini": ("pytest",),
    "setup.cfg": ("tool:pytest",),
}
_FILES = ["test_*.py", "*_test.py"]
_NOT_ENTERED = ["*.egg", ".*", "_darcs", "build", "CVS", "dist", "node_modules", "venv"]
_MAIN_BLOCK = r"(?m)^if __name__ == .__main__.:.*(?:\n(?:[ \t#].*)?)*"

Settings = Mapping[str, list[str]]


class PythonRunner(Runner):
    needs_imports = True
    configuration = (
        r"(?:^|/)(?:migrations|alembic)/|settings(?:/|\w*\.py$)|^(?:setup|sitecustomize)\.py$"
    )
    starts_programs = (
        r"(?<![\w.])(?:subprocess|runpy|pexpect|selenium|playwright|pytester|os\.system)\b"
    )
    starts_application = NEVER
    loads_by_computed_name = (
        r"\b(?:import_module|__import__|import_string)\((?!['\"][\w.]*['\"])"
        r"|\b(?:iter_modules|walk_packages|entry_points|autodiscover\w*)\("
    )

    def is_test(self, path: str) -> bool:
        name, (_, settings) = file_name(path), self._settings_for(path)
        if not name.endswith(".py") or name == "conftest.py":
            return False
        if _fits(path, settings.get("python_files", [])) or _fits(path, _FILES):
            return True
        if "--doctest-modules" in settings.get("addopts", ()):
            return ">>> " in self.files.text(path) or self._is_for_unittest(path)
        return self._is_for_unittest(path)

    def is_left_out(self, path: str) -> bool:
        folder, settings = self._settings_for(path)
        if any(self._ignores(conftest, path) for conftest in self.nearest(path, "conftest.py")):
            return True
        if folder is None:
            return False
        options = " ".join(settings.get("addopts", ()))
        roots = settings.get("testpaths", [])
        is_doctest = "--doctest-modules" in options
        return (
            not (
                is_doctest
                or _fits(path, settings.get("python_files", _FILES))
                or self._has_django(path)
            )
            or (bool(roots) and not matches(path, folder, roots))
            or matches(
                path, folder, re.findall(r"--ignore(?:-glob)?[= ]['\"]?([^\s'\"]+)", options)
            )
            or any(
                _fits(above, settings.get("norecursedirs", _NOT_ENTERED))
                for above in folders_above(path)
                if is_inside(folder_of(above), folder) and above != folder
                if not any(is_inside(join(folder, root), above) for root in roots)
            )
        )

    def setup(self) -> Iterator[tuple[str, str]]:
        for path in self.files.named("conftest.py", "manage.py"):
            yield path, folder_of(path)
        for folder, settings in self._settings.items():
            plugins = re.findall(r"(?:-p |--ds[= ])([\w.]+)", " ".join(settings.get("addopts", ())))
            for module in (*plugins, *settings.get("django_settings_module", ())):
                yield from ((p, folder) for p in self.spelled_in(folder, module.replace(".", "/")))

    def loaders_of(self, path: str) -> list[str]:
        if file_name(path) != "__init__.py":
            return []
        return [each for each in self.files.under(folder_of(path)) if each.endswith(".py")]

    def program_lines(self, path: str) -> range:
        text = self.files.text(path)
        if not (block := re.search(_MAIN_BLOCK, text)):
            return range(0)
        first = text.count("\n", 0, block.start()) + 1
        return range(first, first + block[0].rstrip().count("\n") + 1)

    def _is_for_unittest(self, path: str) -> bool:
        """It finds only classes. One may have no tests but those that it inherits."""
        name = file_name(path)
        if not name.startswith("test"):
            return False
        has_tests = name == "tests.py" or self.files.has_test_case(path)
        return has_tests and bool(
            re.search(r"(?m)^class \w+\([^)]*(?:Test|Case|Base)", self.files.text(path))
        )

    def _has_django(self, path: str) -> bool:
        """Its own runner heeds none of pytest's settings."""
        return any(self.nearest(path, "manage.py")) and self._is_for_unittest(path)

    def _ignores(self, conftest: str, path: str) -> bool:
        listed = re.search(r"(?m)^collect_ignore(?:_glob)? = \[([^]]*)", self.files.text(conftest))
        globs = re.findall(r"['\"](.+?)['\"]", listed[1]) if listed else []
        return matches(path, folder_of(conftest), globs)

    def _settings_for(self, path: str) -> tuple[str | None, Settings]:
        folder = next((above for above in folders_above(path) if above in self._settings), None)
        return folder, {} if folder is None else self._settings[folder]

    @cached_property
    def _settings(self) -> dict[str, Settings]:
        found: dict[str, Settings] = {}
        for name in _SECTIONS:
            for path in self.files.named(name):
                section = _section(name, self.files.text(path))
                if section is not None:
                    settings = {key.lower(): _listed(value) for key, value in section.items()}
                    found.setdefault(folder_of(path), settings)
        return found


def _section(name: str, text: str) -> Mapping[str, Any] | None:
    try:
        if not name.endswith(".toml"):
            parser = configparser.ConfigParser(interpolation=None, strict=False)
            parser.read_string(text)
            return next((parser[each] for each in _SECTIONS[name] if each in parser), None)
        tables = (table(tomli.loads(text), *each.split(".")) for each in _SECTIONS[name])
        return next(filter(None, tables), None)
    except (configparser.Error, ValueError, RecursionError):
        return None


def _listed(value: Any) -> list[str]:
    return [str(each) for each in value] if isinstance(value, list) else str(value).split()


def _fits(path: str, patterns: list[str]) -> bool:
    """pytest holds a pattern against the name alone, unless it has a slash."""
    return any(
        fnmatchcase(f"/{path}", f"*/{each}") if "/" in each else fnmatchcase(file_name(path), each)
        for each in patterns
    )


TESTING = PythonRunner
