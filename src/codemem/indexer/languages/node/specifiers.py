"""Finds the file that a JavaScript or TypeScript specifier names."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from codemem.indexer.generic.paths import file_name, folder_of, folders_above, join, nearest
from codemem.indexer.generic.spelling import before
from codemem.indexer.languages.node import BUNDLER_CONFIGS
from codemem.indexer.languages.node.aliases import aliases_in
from codemem.indexer.languages.node.manifests import PackageJson, TsConfig, split_specifier, strings
from codemem.indexer.manifests import sound_manifests, table

_TYPED = (".ts", ".tsx", ".d.ts", ".mts", ".cts")
_UNTYPED = (".js", ".jsx", ".mjs", ".cjs")
SUFFIXES = _TYPED + _UNTYPED
_COMPILED = re.compile(r"\.(?:d\.[cm]?ts|[cm]?js|jsx)$")
_BUILD_FOLDER = re.compile(r"^(?:\./)?(?:dist|lib|build|out)/(?:(?:esm?|cjs|types|src)/)?")


class Options(NamedTuple):
    """What a tsconfig says about specifiers, with what it extends."""

    base_url: str | None = None
    paths: Mapping[str, Any] = {}
    paths_folder: str = ""


class Specifiers:
    def __init__(self, files: Container[str], manifests: Mapping[str, str]) -> None:
        self._files = files
        configs = {path: text for path, text in manifests.items() if _is_bundler_config(path)}
        own = {path: text for path, text in manifests.items() if file_name(path) == "package.json"}
        others = {path: manifests[path] for path in manifests.keys() - configs.keys() - own.keys()}
        self._tsconfigs = sound_manifests(TsConfig, others)
        self._by_folder = {each.folder: each for each in sound_manifests(PackageJson, own).values()}
        self._packages: dict[str, list[str]] = defaultdict(list)
        self._configs: dict[str, list[Options]] = defaultdict(list)
        for package in self._by_folder.values():
            self._packages[package.name].append(package.path)
        # Shortest first: `tsconfig.json` may only refer to `tsconfig.app.json` and the like.
        for path in sorted(manifests, key=lambda path: (len(path), path)):
            if file_name(path).startswith(("tsconfig", "jsconfig")):
                self._configs[folder_of(path)].append(self._options(path, {}))
        for path, text in sorted(configs.items()):
            folder = next((each.folder for each in self.packages_around(path)), folder_of(path))
            self._configs[folder].append(Options(paths=aliases_in(path, text)))

    def find(self, importer: str, specifier: str) -> str | None:
        suffixes = SUFFIXES if importer.endswith(_TYPED) else _UNTYPED + _TYPED
        for place in self._places(importer, before(specifier, "?")):
            stem = _COMPILED.sub("", place)
            candidates = [place] if importer.endswith(_UNTYPED) or stem == place else []
            candidates += [stem + suffix for suffix in suffixes]
            candidates += [join(place, "index") + suffix for suffix in suffixes]
            candidates += [f"{place}.vue", join(place, "index.vue")]
            if found := next((path for path in candidates if path in self._files), None):
                return found
        return None

    def _places(self, importer: str, specifier: str) -> Iterator[str]:
        """Yield where to look, best first. A place may lack its suffix, or be a folder."""
        if specifier.startswith("."):
            yield (place := join(folder_of(importer), specifier))
            yield from self._in_package(place, ".")
            return
        for folder in folders_above(importer):
            for options in self._configs.get(folder, ()):
                base = options.paths_folder if options.base_url is None else options.base_url
                yield from (join(base, target) for target in _mapped(options.paths, specifier))
                if options.base_url is not None:
                    yield join(options.base_url, specifier)
            own = self._by_folder.get(folder)
            for target in _mapped(own.imports if own else {}, specifier):
                yield from _sources_of(folder, target)
        manifest, inner = self._package_of(importer, specifier)
        if manifest:
            yield from self._in_package(folder_of(manifest), inner)

    def packages_around(self, path: str) -> list[PackageJson]:
        return [self._by_folder[f] for f in folders_above(path) if f in self._by_folder]

    def _package_of(self, importer: str, specifier: str) -> tuple[str, str]:
        """Split a bare specifier into a workspace package's manifest and a path within it."""
        name, inner = split_specifier(specifier)
        found = nearest(self._packages.get(name, ()), importer) if name else []
        return found[0] if len(found) == 1 else "", "/".join([".", *inner])

    def _in_package(self, folder: str, inner: str) -> Iterator[str]:
        if package := self._by_folder.get(folder):
            main_files = package.main_files if inner == "." else ()
            for target in (
                *_mapped(package.exports, inner),
                *main_files,
                inner,
                join("src", inner),
            ):
                yield from _sources_of(folder, target)

    def _options(self, path: str, known: dict[str, Options]) -> Options:
        """`known` has each file read once, which ends cycles and keeps diamonds cheap."""
        if path in known:
            return known[path]
        known[path] = Options()
        config, folder, options = self._tsconfigs.get(path), folder_of(path), Options()
        for name in config.parents if config else ():
            if parent := self._extended(path, name):
                inherited = self._options(parent, known)
                if inherited.base_url is not None:
                    options = options._replace(base_url=inherited.base_url)
                if inherited.paths:
                    options = inherited._replace(base_url=options.base_url)
        own = config.options if config else {}
        if isinstance(own.get("baseUrl"), str):
            options = options._replace(base_url=join(folder, own["baseUrl"]))
        if "paths" in own:
            options = options._replace(paths=table(own, "paths"), paths_folder=folder)
        known[path] = options
        return options

    def _extended(self, path: str, name: str) -> str | None:
        manifest, inner = (path, name) if name.startswith(".") else self._package_of(path, name)
        place = join(folder_of(manifest), inner)
        candidates = (place, f"{place}.json", join(place, "tsconfig.json")) if manifest else ()
        return next((found for found in candidates if found in self._tsconfigs), None)


def _sources_of(package: str, target: str) -> Iterator[str]:
    """A manifest names built files, whose sources are usually in `src`."""
    yield join(package, _BUILD_FOLDER.sub("src/", target))
    yield join(package, target)


def _mapped(targets: Mapping[str, Any], specifier: str) -> Iterator[str]:
    """Yield the targets of the key that fits best. A key may hold one `*`."""
    if specifier in targets:
        yield from strings(targets[specifier])
        return
    for key in sorted(targets, key=lambda key: -key.find("*")):
        prefix, star, suffix = key.partition("*")
        if star and specifier.startswith(prefix) and specifier.endswith(suffix):
            middle = specifier[len(prefix) :].removesuffix(suffix)
            yield from (target.replace("*", middle) for target in strings(targets[key]))
            return


def _is_bundler_config(path: str) -> bool:
    return any(fnmatchcase(file_name(path), pattern) for pattern in BUNDLER_CONFIGS)
