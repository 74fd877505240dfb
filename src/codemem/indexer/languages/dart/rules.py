"""How Dart's names are found: in a file's library, and in what the libraries it imports export."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import ClassVar

from codemem.indexer.generic.paths import folder_of, join, nearest
from codemem.indexer.generic.resolution import typed
from codemem.indexer.generic.resolution.library import Library, words
from codemem.indexer.generic.resolution.modules import about_paths, module_at, wildcards
from codemem.indexer.generic.resolution.outside import outside
from codemem.indexer.generic.spelling import EXPORTS
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.engine import Engine, Entry, Unit, declared
from codemem.indexer.inference.functions import returns
from codemem.indexer.inference.memo import query_or
from codemem.indexer.inference.values import OUTSIDE, Value, Values, union

OWN_LIBRARY = "<library>"  # What `part of` imports.
PART = "part"  # The name that a library takes from each of its parts.
_PACKAGE_NAME = re.compile(r"^name:[ \t]*['\"]?(\w+)", re.MULTILINE)


class DartRules(typed.TypedRules):
    overloads = shares_folder = False
    guesses_properties = True
    library = Library(
        wrappers=words("future futureor"),
        sequences=words("list set iterable queue stream"),
        pickers=words("firstwhere lastwhere singlewhere elementat removeat removelast putifabsent"),
        keepers=words("where tolist toset take skip sublist followedby"),
    )
    parts: ClassVar = {
        **dict.fromkeys(("first", "last", "single", "firstOrNull", "value"), typed.value_of),
        "key": typed.key_of,
        "keys": typed.every(typed.key_of),
        **dict.fromkeys(("values", "reversed"), typed.every(typed.value_of)),
        "entries": typed.every(typed.entry_of),
    }
    makers = re.compile("get|read|watch|find|of|call")
    mappers = words("map")
    common_methods = words(
        "toString toList toSet toJson hashCode isEmpty isNotEmpty forEach addAll containsKey"
        " startsWith endsWith indexOf replaceAll firstWhere removeWhere putIfAbsent compareTo"
        " copyWith addListener removeListener setState statusCode exitCode toLowerCase toUpperCase"
    )

    def imported(self, engine: Engine, unit: Unit, specifier: str) -> Values:
        if specifier == OWN_LIBRARY:
            return tuple([module_at(path) for path in declared(engine, "library of", unit.path)])
        found = about_paths(engine, self.included, unit.path, specifier)
        return tuple(map(module_at, found)) or OUTSIDE

    def included(self, origin: str, specifier: str) -> list[str]:
        if not specifier.startswith("package:"):
            return self.files.beside(origin, specifier)
        package, _, inside = specifier.removeprefix("package:").partition("/")
        paths = (join(folder, "lib", inside) for folder in self._packages.get(package, ()))
        return nearest((path for path in paths if path in self.paths), origin)

    @cached_property
    def _packages(self) -> dict[str, list[str]]:
        folders: dict[str, list[str]] = {}
        for path, text in self.manifests.items():
            for name in _PACKAGE_NAME.findall(text):
                folders.setdefault(name, []).append(folder_of(path))
        return folders

    def import_targets(
        self, engine: Engine, unit: Unit, statement: ir.Import
    ) -> Iterator[tuple[str, Sequence[str]]]:
        modules = self.imported(engine, unit, statement.specifier)
        return ((module.path, ()) for module in modules if module.kind == values.MODULE)

    def declarations(self, unit: Unit) -> Iterator[Entry]:
        yield from super().declarations(unit)
        for statement in unit.code.imports:
            if PART in statement.names:
                yield ("library of", join(folder_of(unit.path), statement.specifier)), unit.path

    def definers(self, engine: Engine, origin: str, full_name: str) -> list[tuple[str, str]]:
        """A library's own names hide those that it imports."""
        rows = dict(declared(engine, "name", full_name))
        for paths in _files_in_sight(engine, origin) if rows else ():
            if found := [(path, rows[path]) for path in paths if path in rows]:
                return found
        return []

    def lookup(self, engine: Engine, unit: Unit, namespace: str, name: str) -> Values:
        return _with_results(engine, super().lookup(engine, unit, namespace, name))

    def module_member(self, engine: Engine, module: Value, name: str) -> Values:
        return _with_results(engine, super().module_member(engine, module, name))

    def through_wildcards(self, engine: Engine, module: Value, name: str) -> Values:
        return ()  # `definers` has looked there.

    def root(self, engine: Engine, unit: Unit, name: str) -> Values:
        return outside(name)

    def trusts_guess(self, engine: Engine, unit: Unit, callee: ir.Member, method: Value) -> bool:
        own, _ = _files_in_sight(engine, unit.path)
        is_hidden = callee.name.startswith("_") and method.path not in own
        return typed.is_telling(engine, unit, callee) and not is_hidden


def _with_results(engine: Engine, found: Values) -> Values:
    """A getter outside any class stands for what it returns, too."""
    getters = [value for value in found if value.kind == values.GETTER]
    return union([found, *(returns(engine, *getter.place) for getter in getters)])


@query_or(((), ()))
def _files_in_sight(engine: Engine, path: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the files of a file's library with what it exports, and those that it imports."""
    library = next(iter(declared(engine, "library of", path)), path)
    imported = _exported(engine, _listed(engine, library, ""))
    return _exported(engine, (library,)), imported


def _exported(engine: Engine, libraries: Sequence[str]) -> tuple[str, ...]:
    found = list(libraries)
    for path in found:
        found += [other for other in _listed(engine, path, EXPORTS) if other not in found]
    return tuple(found)


def _listed(engine: Engine, path: str, namespace: str) -> list[str]:
    modules = wildcards(engine, path, namespace)
    return [module.path for module in modules if module.kind == values.MODULE]
