"""Go's packages, which are folders, and its interfaces, which a type need not name."""

import sys
from collections.abc import Iterator, Sequence
from functools import cached_property

from codemem.indexer.generic.paths import file_name, folder_of, folders_above, join, nearest
from codemem.indexer.generic.resolution.modules import about_paths, module_at
from codemem.indexer.generic.resolution.outside import outside
from codemem.indexer.generic.resolution.overloads import have_same_signature
from codemem.indexer.generic.resolution.packages import PackageRules, written_bases
from codemem.indexer.generic.spelling import first_name
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.engine import Engine, Entry, Unit, declared
from codemem.indexer.inference.memo import PROJECT, query
from codemem.indexer.inference.values import Location, Value, Values
from codemem.indexer.languages.go.manifests import GoMod
from codemem.indexer.manifests import sound_manifests
from codemem.schema.code import FUNCTION, INTERFACE


class GoRules(PackageRules):
    dispatches_abstract_only = True
    sees_tests = False

    @cached_property
    def modules(self) -> dict[str, GoMod]:
        """Each module, by its folder."""
        found = sound_manifests(GoMod, self.manifests).values()
        return {module.folder: module for module in found if module.name}

    @cached_property
    def required_hosts(self) -> set[str]:
        return {
            path.partition("/")[0] for each in self.modules.values() for path, *_ in each.needs()
        }

    @cached_property
    def _packages(self) -> dict[str, list[str]]:
        """The folders that each import path names."""
        packages: dict[str, list[str]] = {}
        for folder in self.folders:
            packages.setdefault(self._import_path(folder), []).append(f"{folder}/")
        return packages

    def _import_path(self, folder: str) -> str:
        root = next((f for f in folders_above(f"{folder}/") if f in self.modules), None)
        return (
            folder
            if root is None
            else join(self.modules[root].name, folder[len(root) :].lstrip("/"))
        )

    def module_name(self, unit: Unit) -> str:
        return self._import_path(folder_of(unit.path))

    def prefix(self, unit: Unit) -> str:
        return unit.namespace

    def package_of(self, unit: Unit) -> str:
        is_apart = unit.namespace.endswith("_test") and self.is_test(unit.path)
        return _package_in(folder_of(unit.path)) + ("_test" if is_apart else "")

    def leader_of(self, folder: str) -> str | None:
        candidates = (join(folder, "doc.go"), join(folder, f"{file_name(folder)}.go"))
        return next((path for path in candidates if path in self.paths), None)

    def files_of(self, importer: str, specifier: str) -> list[str]:
        """Return the files of the package that an import names."""
        folders = nearest(self._packages.get(specifier, ()), importer) if self.modules else []
        files = [path for folder in folders[:1] for path in self.folders[folder_of(folder)]]
        return [path for path in files if not path.endswith("_test.go")]

    def imported(self, engine: Engine, unit: Unit, specifier: str) -> Values:
        for path in about_paths(engine, self.files_of, unit.path, specifier):
            return (module_at(unit.path, _package_in(folder_of(path))),)
        return outside(specifier)

    def import_targets(
        self, engine: Engine, unit: Unit, statement: ir.Import
    ) -> Iterator[tuple[str, Sequence[str]]]:
        """A package that is imported only to be initialised is used whole."""
        used = list(super().import_targets(engine, unit, statement))
        files = about_paths(engine, self.files_of, unit.path, statement.specifier)
        return iter(used or [(path, ()) for path in files])

    def declarations(self, unit: Unit) -> Iterator[Entry]:
        yield from super().declarations(unit)
        for key, scope in unit.scopes.items():
            if scope.owner:
                yield (
                    ("methods", self.package_of(unit), first_name(key)),
                    (scope.name, unit.path, key),
                )
            elif scope.kind == FUNCTION and unit.scopes[scope.parent].flags & INTERFACE:
                yield ("methods", self.package_of(unit), scope.parent), (scope.name, unit.path, key)
                together = tuple(unit.scopes[scope.parent].names)
                yield ("required", scope.name), (unit.path, scope.parent, together)

    def bases_elsewhere(self, engine: Engine, unit: Unit, key: str) -> Values:
        """Return the project's interfaces whose every method the type has."""
        if unit.scopes[key].flags & INTERFACE:
            return ()
        offered = dict(_method_set(engine, unit.path, key))
        candidates = {place for name in offered for place in _known_by(engine, PROJECT, name)}
        return tuple(
            Value(values.CLASS, path, interface)
            for path, interface in sorted(candidates)
            if self.sees(unit.path, path)
            and all(
                _satisfies(engine, name, offered.get(name), required)
                for name, required in _method_set(engine, path, interface)
            )
        )


def _package_in(folder: str) -> str:
    return "/" + folder.replace(".", "·")  # Dots would nest it in another package.


def _satisfies(engine: Engine, name: str, method: Location | None, required: Location) -> bool:
    if method is None:
        return False
    is_visible = name[:1].isupper() or len({folder_of(path) for path, _ in (method, required)}) == 1
    return is_visible and have_same_signature(engine, method, required)


@query
def _known_by(engine: Engine, _: str, name: str) -> tuple[Location, ...]:
    """Return the interfaces whose rarest method this is, so that a common one suggests few."""

    def rarity(method: str) -> tuple[int, str]:
        return len(declared(engine, "required", method)) or sys.maxsize, method

    rows = declared(engine, "required", name)
    return tuple(
        [(path, key) for path, key, names in rows if min([name, *names], key=rarity) == name]
    )


@query
def _method_set(engine: Engine, path: str, key: str) -> tuple[tuple[str, Location], ...]:
    """Return a type's methods by name, with those of what it embeds."""
    assert isinstance(engine.rules, GoRules)
    methods: dict[str, Location] = {}
    for base in written_bases(engine, path, key):
        if base.kind == values.CLASS and base.place != (path, key):
            methods.update(_method_set(engine, *base.place))
    own = declared(engine, "methods", engine.rules.package_of(engine.unit(path)), key)
    return tuple((methods | {name: (file, method) for name, file, method in own}).items())
