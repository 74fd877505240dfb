"""The runners of JavaScript. A project may have several, and a test is one that any would take."""

import re
from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache

from codemem.indexer.facets.testing import NEVER, Runner, is_inside
from codemem.indexer.generic.paths import file_name, folder_of, join, without_suffix
from codemem.indexer.languages.node.manifests import PackageJson
from codemem.indexer.languages.node.runner_configs import Config, configs_in
from codemem.indexer.manifests import sound_manifests

_SCRIPT = r"(?<!\.d)\.[cm]?[jt]sx?$"
_NAMED_AS_TEST = r"(?:^|[/._-])(?:test|spec)\.\w+$|\.cy\.\w+$"
_AMONG_TESTS = r"(?:^|/)(?:__tests__|tests?)/|(?:^|/)test-[^/]*$"
_DECLARES_TESTS = r"(?m)(?:^|[\s(.])(?:describe|suite|it|test)(?:\.\w+)*[(`]|\bassert\b"
_USUAL_SETUP = ("setupTests.*", "jest.setup.*", "vitest.setup.*")
_OPTION_THAT_LOADS = r"(?:--require|--import|--preload|--setupFiles\w*| -r)[= ]([\w./-]+)"
_TYPE_IMPORT = r"(?m)^(?:import|export) type (\{[^}]*\}|[\w$]+) from|[{,]\s*type ([\w$]+)"


class NodeRunner(Runner):
    needs_imports = True
    configuration = r"\.config\.[cm]?[jt]s$|(?:^|/)\.\w+rc\.[cm]?js$|(?:^|/)migrations/"
    starts_programs = (
        r"['\"](?:node:)?(?:child_process|execa|@playwright/test|playwright|puppeteer|selenium-\w+"
        r"|cloudflare:test|@nuxt/test-utils)['\"/]|\bcy\.\w+\(|\b(?:Bun\.spawn|Deno\.Command)"
    )
    starts_application = NEVER
    loads_by_computed_name = r"(?<![\w.])(?:import|require)\((?![\s'\"]|`\.)|\brequire\.context\("

    def is_test(self, path: str) -> bool:
        if not re.search(_SCRIPT, path) or path in self._loaded:
            return False
        if re.search(_NAMED_AS_TEST, path):
            return True
        is_listed = any(each.takes(path, has_usual_name=False) for each in self._around(path))
        may_be = is_listed or re.search(_AMONG_TESTS, path)
        # A runner fails on a helper that it is handed, for it finds no test there.
        return bool(may_be and re.search(_DECLARES_TESTS, self.files.text(path)))

    def is_left_out(self, path: str) -> bool:
        configs = self._around(path)
        is_usual = bool(re.search(f"{_NAMED_AS_TEST}|{_AMONG_TESTS}", path))
        is_taken = any(each.takes(path, has_usual_name=is_usual) for each in configs)
        return bool(configs) and not is_taken

    def setup(self) -> Iterator[tuple[str, str]]:
        for folder, config in self._configs:
            for spelled in config.loaded:
                yield from ((path, folder) for path in self.spelled_in(config.root, spelled))
        for manifest, package in self._packages.items():
            folder, scripts = folder_of(manifest), package.section("scripts")
            commands = " ".join(str(scripts[name]) for name in scripts if name.startswith("test"))
            for spelled in re.findall(_OPTION_THAT_LOADS, commands):
                yield from ((path, folder) for path in self.spelled_in(folder, spelled))
        for path in self.files.named(*_USUAL_SETUP):
            yield path, folder_of(next(self.nearest(path, "package.json"), ""))

    def loaders_of(self, path: str) -> list[str]:
        """A snapshot serves the test of its name, and a manual mock stands in for its module."""
        folder, name = folder_of(path), without_suffix(file_name(path))
        if file_name(folder) not in ("__snapshots__", "__mocks__"):
            return []
        served = join(folder_of(folder), name)
        named = self.files.named(name, f"{name}.*")
        return [other for other in named if served in (other, without_suffix(other))]

    def takers_of(self, path: str) -> list[str]:
        """Markup is compiled to calls of a runtime, which the project may have written itself."""
        is_runtime = re.search(r"(?:^|/)jsx(?:-dev)?-runtime(?:/index)?\.\w+$", path)
        return self.files.named("*.jsx", "*.tsx") if is_runtime else []

    def is_erased(self, importer: str, names: Collection[str]) -> bool:
        if importer.endswith(".d.ts"):
            return True
        text = self.files.text(importer) if names else ""
        return "type " in text and _imported_types(text).issuperset(names)

    def _around(self, path: str) -> list[Config]:
        """A package that has a test script and no config of its own is run with the defaults."""
        manifest = next(self.nearest(path, "package.json"), "")
        scripts = self._packages[manifest].section("scripts") if manifest in self._packages else {}
        package = folder_of(manifest) if "test" in scripts else ""
        return [
            config
            for folder, config in self._configs
            if is_inside(folder, package)
            and (is_inside(path, folder) or is_inside(path, config.root))
        ]

    @cached_property
    def _loaded(self) -> set[str]:
        return {path for path, _ in self.setup()}

    @cached_property
    def _configs(self) -> list[tuple[str, Config]]:
        return list(configs_in(self.files, self._packages))

    @cached_property
    def _packages(self) -> dict[str, PackageJson]:
        texts = {path: self.files.text(path) for path in self.files.named("package.json")}
        return sound_manifests(PackageJson, texts)


@lru_cache(maxsize=1024)
def _imported_types(text: str) -> set[str]:
    return set(re.findall(r"[\w$]+", " ".join(map("".join, re.findall(_TYPE_IMPORT, text)))))


TESTING = NodeRunner
