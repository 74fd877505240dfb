"""Rules for languages whose files add names to packages that the whole project shares."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial

from codemem.indexer.generic import operations
from codemem.indexer.generic.paths import SearchPath, file_name, nearest, without_suffix
from codemem.indexer.generic.resolution.extensions import extensions_of
from codemem.indexer.generic.resolution.modules import (
    about_paths,
    bound,
    extra_of,
    module_at,
    top_names,
)
from codemem.indexer.generic.resolution.outside import is_outside, outside
from codemem.indexer.generic.resolution.rules import GenericRules
from codemem.indexer.generic.spelling import APART, FILE, enclosing, last_name, qualifier, qualify
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.classes import lineage
from codemem.indexer.inference.engine import Engine, Entry, Unit, declared
from codemem.indexer.inference.functions import header
from codemem.indexer.inference.members import member
from codemem.indexer.inference.memo import PROJECT, query, query_or
from codemem.indexer.inference.values import Location, Value, Values, union
from codemem.schema.code import CLASS, symbol_of


class PackageRules(GenericRules):
    shares_folder = has_extensions = True
    sees_outer_packages = False  # Code in `a.b` may name what is in `a` without an import.
    sees_tests = True  # Code that is not a test may use what a test file defines.

    def package_of(self, unit: Unit) -> str:
        return unit.namespace

    @cached_property
    def files(self) -> SearchPath:
        return SearchPath(self.paths)

    def included(self, origin: str, specifier: str) -> list[str]:
        """Return the file that an `@Import.file` names."""
        return self.files.beside(origin, specifier) or self.files.find(origin, specifier)

    def hidden_names(self, unit: Unit) -> Iterable[str]:
        return extra_of(unit).private

    def sees(self, origin: str, path: str) -> bool:
        """Say whether code in one file may use what another defines."""
        return self.sees_tests or self.is_test(origin) or not self.is_test(path)

    def declarations(self, unit: Unit) -> Iterator[Entry]:
        package = self.package_of(unit)
        packages = set(enclosing(package))
        for name in sorted(top_names(unit).keys() - self.hidden_names(unit)):
            if not ir.is_nameless(name):
                yield ("name", qualify(package, name)), (unit.path, name)
                yield ("last name", last_name(name)), True
                packages.update(enclosing(qualify(package, qualifier(name))))
        for name in sorted(packages):
            yield ("package", name), True
            yield ("last name", last_name(name)), True
        for key in extra_of(unit).partial:
            yield ("part", qualify(package, symbol_of(key))), (unit.path, key)
            if unit.scopes[key].names or _listed_bases(unit.scopes[key]):  # Not just a namespace.
                yield ("filled part", qualify(package, symbol_of(key))), (unit.path, key)
        for key, scope in unit.scopes.items():
            if any(first.mode == ir.RECEIVER for first in scope.parameters[:1]):
                yield ("extension", scope.name), (unit.path, key)

    # Names

    def lookup(self, engine: Engine, unit: Unit, namespace: str, name: str) -> Values:
        is_known = bool(declared(engine, "last name", name))  # Most names are a library's.
        if (own := self._in_own_packages(engine, unit, namespace, name, is_known)) is not None:
            return own
        found = self._imported_whole(engine, unit, namespace, name) or self.root(engine, unit, name)
        for key in enclosing(namespace) if is_known and is_outside(found) else ():
            is_class = key and key in unit.scopes
            if is_class and (inherited := _nested(engine, (unit.path, key), name)):
                return inherited
        return found

    def _in_own_packages(
        self, engine: Engine, unit: Unit, namespace: str, name: str, is_known: bool
    ) -> Values | None:
        package = self.package_of(unit)
        for outer in enclosing(namespace):
            local = qualify(outer, name)
            if local in top_names(unit) and local not in extra_of(unit).partial:
                return bound(engine, unit.path, local) or ()
            module = module_at(unit.path, qualify(package, outer))
            if is_known and (own := self.own_member(engine, module, name)) is not None:
                return own
        for outer in list(enclosing(package))[1:] if is_known and self.sees_outer_packages else ():
            if (own := self.own_member(engine, module_at(unit.path, outer), name)) is not None:
                return own
        return None

    def root(self, engine: Engine, unit: Unit, name: str) -> Values:
        """Look up the first part of a qualified name."""
        return _package(engine, unit.path, name) or outside(name)

    def _imported_whole(self, engine: Engine, unit: Unit, namespace: str, name: str) -> Values:
        importing = [outer for outer in enclosing(namespace) if outer in extra_of(unit).wildcards]
        found = (self.through_wildcards(engine, module_at(unit.path, n), name) for n in importing)
        return next(filter(None, found), ())

    def imported(self, engine: Engine, unit: Unit, specifier: str) -> Values:
        if not specifier:
            return (module_at(unit.path),)
        head, *rest = specifier.split(".")
        found = self.own_member(engine, module_at(unit.path), head) or ()
        for name in rest:
            found = member(engine, found, name)
        return found or outside(last_name(specifier))

    def own_member(self, engine: Engine, module: Value, name: str) -> Values | None:
        origin, full_name = module.path, qualify(module.key, name)
        if self.partial and (main := _main_part(engine, PROJECT, full_name)):
            if self.sees(origin, main.path):
                return (main,)
        elif rows := self.definers(engine, origin, full_name):
            return union([bound(engine, *row) or () for row in rows])
        return _package(engine, origin, full_name) or None

    def module_member(self, engine: Engine, module: Value, name: str) -> Values:
        return self.own_member(engine, module, name) or outside(name)

    def passed_on(self, engine: Engine, module: Value) -> Values:
        return ()

    def definers(self, engine: Engine, origin: str, full_name: str) -> list[tuple[str, str]]:
        """Return the files nearest to `origin` that define a name, and what each calls it."""
        rows = {p: name for p, name in declared(engine, "name", full_name) if self.sees(origin, p)}
        return [(path, rows[path]) for path in nearest(rows, origin)]

    # Classes

    def main_part(self, engine: Engine, unit: Unit, key: str) -> Location:
        name = qualify(self.package_of(unit), symbol_of(key))
        main = _main_part(engine, PROJECT, name) if self.partial else None
        return main.place if main else (unit.path, key)

    def further_parts(self, engine: Engine, unit: Unit, key: str) -> Iterable[Location]:
        if key not in extra_of(unit).partial:
            return ()
        if (main := self.main_part(engine, unit, key)) != (unit.path, key):
            return [main]
        parts = declared(engine, "filled part", qualify(self.package_of(unit), symbol_of(key)))
        return [(p, key) for p, key in parts if (p, key) != main and self.sees(unit.path, p)]

    def bases_elsewhere(self, engine: Engine, unit: Unit, key: str) -> Values:
        parts = self.further_parts(engine, unit, key)
        return union([written_bases(engine, *part) for part in parts])

    def missing_member(self, engine: Engine, owner: Value, name: str) -> Values:
        """Find a nested class."""
        may_nest = owner.kind in values.OBJECTS_AND_CLASSES and declared(engine, "last name", name)
        nested = _nested(engine, owner.place, name) if may_nest else ()
        return nested or super().missing_member(engine, owner, name)

    def extensions(self, engine: Engine, unit: Unit, read: ir.Member) -> list[Value]:
        if not declared(engine, "extension", read.name):
            return []
        owners = engine.evaluate(unit, read.owner)
        if any(owner.kind == values.MODULE for owner in owners):
            return []
        if not is_outside(member(engine, owners, read.name)):  # A member wins.
            return []
        is_in_sight = partial(self.has_in_sight, engine, unit)
        return extensions_of(engine, unit.path, owners, read.name, is_in_sight)

    def has_in_sight(self, engine: Engine, unit: Unit, place: Location) -> bool:
        """Say whether a file can name a definition without saying where it is."""
        if place[0] == unit.path:
            return True
        found = self.lookup(engine, unit, "", header(engine, *place).name)
        return any(value.place == place for value in found)

    # Imports

    def passed_over(self, engine: Engine, unit: Unit) -> set[str]:
        files = [one.specifier for one in unit.code.imports if one.specifier.startswith(FILE)]
        return {
            path
            for specifier in files
            for path in about_paths(engine, self.namesakes, unit.path, specifier.removeprefix(FILE))
        }

    def namesakes(self, origin: str, specifier: str) -> list[str]:
        """Return the files that an import of something outside the project only resembles."""
        if self.included(origin, specifier):
            return []
        stem = without_suffix(file_name(specifier.strip('<>"')))
        return [path for path in self._by_stem.get(stem, ()) if path != origin]

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        paths: dict[str, list[str]] = {}
        for path in self.paths:
            paths.setdefault(without_suffix(file_name(path)), []).append(path)
        return paths

    def import_targets(
        self, engine: Engine, unit: Unit, statement: ir.Import
    ) -> Iterator[tuple[str, Sequence[str]]]:
        """A package has no file, so its import leads to the files whose names are used."""
        if statement.specifier.startswith(FILE):
            specifier = statement.specifier.removeprefix(FILE)
            for path in about_paths(engine, self.included, unit.path, specifier):
                yield path, ()
            return
        for value in self.imported(engine, unit, statement.specifier):
            if value.kind == values.CLASS:
                yield value.path, statement.names
            elif value.kind == values.MODULE:
                for name in statement.names or _names_used(engine, unit, value):
                    full_name = qualify(value.key, name)
                    rows = self.definers(engine, unit.path, full_name)
                    for path, _ in rows or self.definers(engine, unit.path, full_name + APART):
                        yield path, (name.removesuffix(APART),)


def _package(engine: Engine, origin: str, name: str) -> Values:
    return (module_at(origin, name),) if declared(engine, "package", name) else ()


def _names_used(engine: Engine, unit: Unit, package: Value) -> list[str]:
    wildcards = [index for group in extra_of(unit).wildcards.values() for index in group]
    expressions = unit.expressions
    if any(package in engine.evaluate(unit, index) for index in wildcards):
        free = {e.name for e in expressions if isinstance(e, operations.Global)}
        return sorted(free - top_names(unit).keys())
    members = [e for e in expressions if isinstance(e, ir.Member)]
    of_names = [
        e for e in members if expressions[e.owner].op in (operations.GLOBAL, operations.FIRST)
    ]
    return sorted({e.name for e in of_names if package in engine.evaluate(unit, e.owner)})


def _nested(engine: Engine, outer: Location, name: str) -> Values:
    """Return the class of that name inside a class or one of its ancestors."""
    return next(filter(None, (_inner(engine, *part, name) for part in lineage(engine, *outer))), ())


@query
def _inner(engine: Engine, path: str, key: str, name: str) -> Values:
    assert isinstance(engine.rules, PackageRules)
    outer = qualify(engine.rules.package_of(engine.unit(path)), symbol_of(key))
    found = engine.rules.own_member(engine, module_at(path, outer), name) or ()
    return () if is_outside(found) else found


@query_or(None)
def _main_part(engine: Engine, _: str, full_name: str) -> Value | None:
    """By preference it is not in a test, and is in the file that is named after the class."""

    def rank(part: Value) -> tuple[bool, bool]:
        stem = without_suffix(file_name(part.path)).replace("_", "")
        return engine.rules.is_test(part.path), stem.lower() != last_name(full_name).lower()

    parts = [Value(values.CLASS, *part) for part in declared(engine, "part", full_name)]
    return min(parts, key=rank, default=None)


def _listed_bases(scope: ir.Scope) -> tuple[int, ...]:
    """Leave out the last base, which stands for those that are given elsewhere."""
    return scope.bases[:-1] if scope.kind == CLASS else ()


@query
def written_bases(engine: Engine, path: str, key: str) -> Values:
    unit = engine.unit(path)
    listed = _listed_bases(unit.scopes[key]) if key in unit.scopes else ()
    return union([engine.evaluate(unit, base) for base in listed])
