"""Finds the file that a JavaScript or TypeScript specifier names."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from typing import Any, NamedTuple

from codemem.indexer.generic.paths import file_name, folder_of, folders_above, join, nearest
from codemem.indexer.generic.spelling import before
from codemem.indexer.languages.node.aliases import aliases_in
from codemem.indexer.manifests import is_bundler_config, read_json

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
        configs = {path: text for path, text in manifests.items() if is_bundler_config(path)}
        self._manifests = {p: read_json(text) for p, text in manifests.items() if p not in configs}
        self._packages: dict[str, list[str]] = defaultdict(list)
        self._configs: dict[str, list[Options]] = defaultdict(list)
        for path, manifest in self._manifests.items():
            if f"/{path}".endswith("/package.json") and isinstance(manifest.get("name"), str):
                self._packages[manifest["name"]].append(path)
        # Shortest first: `tsconfig.json` may only refer to `tsconfig.app.json` and the like.
        for path in sorted(manifests, key=lambda path: (len(path), path)):
            if file_name(path).startswith(("tsconfig", "jsconfig")):
                self._configs[folder_of(path)].append(self._options(path, {}))
        for path, text in sorted(configs.items()):
            self._configs[self._package_around(path)].append(Options(paths=aliases_in(path, text)))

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
            yield from self._in_package(join(place, "package.json"), ".")
            return
        for folder in folders_above(importer):
            for options in self._configs.get(folder, ()):
                base = options.paths_folder if options.base_url is None else options.base_url
                yield from (join(base, target) for target in _mapped(options.paths, specifier))
                if options.base_url is not None:
                    yield join(options.base_url, specifier)
            own = self._manifests.get(join(folder, "package.json"), {})
            for target in _mapped(_table(own, "imports"), specifier):
                yield from _sources_of(folder, target)
        manifest, inner = self._package_of(importer, specifier)
        yield from self._in_package(manifest, inner)

    def _package_around(self, path: str) -> str:
        packages = (f for f in folders_above(path) if join(f, "package.json") in self._manifests)
        return next(packages, folder_of(path))

    def _package_of(self, importer: str, specifier: str) -> tuple[str, str]:
        """Split a bare specifier into a workspace package's manifest and a path within it."""
        parts = specifier.split("/")
        length = 2 if specifier.startswith("@") else 1
        found = nearest(self._packages.get("/".join(parts[:length]), ()), importer)
        return found[0] if len(found) == 1 else "", "/".join([".", *parts[length:]])

    def _in_package(self, path: str, inner: str) -> Iterator[str]:
        if (manifest := self._manifests.get(path)) is None:
            return
        exports = _table(manifest, "exports")
        if not any(key.startswith(".") for key in exports):
            exports = {".": manifest.get("exports")}
        targets = list(_mapped(exports, inner))
        if inner == ".":
            targets += _strings(
                [manifest.get(key) for key in ("source", "module", "main", "types")]
            )
        for target in (*targets, inner, join("src", inner)):
            yield from _sources_of(folder_of(path), target)

    def _options(self, path: str, known: dict[str, Options]) -> Options:
        """`known` has each file read once, which ends cycles and keeps diamonds cheap."""
        if path in known:
            return known[path]
        known[path] = Options()
        config, folder, options = self._manifests.get(path, {}), folder_of(path), Options()
        for name in _strings(config.get("extends")):
            if parent := self._extended(path, name):
                inherited = self._options(parent, known)
                if inherited.base_url is not None:
                    options = options._replace(base_url=inherited.base_url)
                if inherited.paths:
                    options = inherited._replace(base_url=options.base_url)
        own = _table(config, "compilerOptions")
        if isinstance(own.get("baseUrl"), str):
            options = options._replace(base_url=join(folder, own["baseUrl"]))
        if "paths" in own:
            options = options._replace(paths=_table(own, "paths"), paths_folder=folder)
        known[path] = options
        return options

    def _extended(self, path: str, name: str) -> str | None:
        manifest, inner = (path, name) if name.startswith(".") else self._package_of(path, name)
        place = join(folder_of(manifest), inner)
        candidates = (place, f"{place}.json", join(place, "tsconfig.json")) if manifest else ()
        return next((found for found in candidates if found in self._manifests), None)


def _sources_of(package: str, target: str) -> Iterator[str]:
    """A manifest names built files, whose sources are usually in `src`."""
    yield join(package, _BUILD_FOLDER.sub("src/", target))
    yield join(package, target)


def _mapped(table: Mapping[str, Any], specifier: str) -> Iterator[str]:
    """Yield the targets of the key that fits best. A key may hold one `*`."""
    if specifier in table:
        yield from _strings(table[specifier])
        return
    for key in sorted(table, key=lambda key: -key.find("*")):
        prefix, star, suffix = key.partition("*")
        if star and specifier.startswith(prefix) and specifier.endswith(suffix):
            middle = specifier[len(prefix) :].removesuffix(suffix)
            yield from (target.replace("*", middle) for target in _strings(table[key]))
            return


def _strings(value: Any) -> list[str]:
    """Flatten a list of targets, or a table of them by condition."""
    if isinstance(value, dict | list):
        values = value.values() if isinstance(value, dict) else value
        return [text for inner in values for text in _strings(inner)]
    return [value] if isinstance(value, str) else []


def _table(manifest: Mapping[str, Any], key: str) -> dict[str, Any]:
    value = manifest.get(key)
    return value if isinstance(value, dict) else {}
