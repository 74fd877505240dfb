# mypy: ignore-errors
"""Rules for languages whose files add names to packages that the whole project shares."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from codemem.indexer.generic.lowering.frames import APART, FILE, is_anonymous, qualify
from codemem.indexer.generic.paths import SearchPath, nearest
from codemem.indexer.generic.resolution.rules import (
    GenericRules,
    about_paths,
    bound,
    enclosing,
    extra_of,
)
from codemem.indexer.generic.resolution.specials import is_outside, module_at, outside, rules_of
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.classes import Class, lineage
from codemem.indexer.inference.engine import Engine, Entry, Unit, declared
from codemem.indexer.inference.functions import parameter_types
from codemem.indexer.inference.members import member
from codemem.indexer.inference.memo import PROJECT, query
from codemem.indexer.inference.values import Value, Values, union
from codemem.schema.code import CLASS, symbol_of


class PackageRules(GenericRules):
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

    def declarations(self, unit: Unit) -> Iterator[Entry]:
        package, extra = self.package_of(unit), extra_of(unit)
        packages = set(enclosing(package))
        for name in sorted(unit.scopes[""].names.keys() - self.hidden_names(unit)):
            if not is_anonymous(name):
                holder, _, last = name.rpartition(".")
                yield ("name", qualify(package, name)), (unit.path, name)
                yield ("last name", last), True
                packages.update(enclosing(qualify(package, holder)))
        for name in sorted(packages):
            yield ("package", name), True
            yield ("last name", name.rpartition(".")[2]), True
        for key in extra.partial:
            yield ("part", qualify(package, symbol_of(key))), (unit.path, key)
            if unit.scopes[key].names or unit.scopes[key].bases[1:]:  # Not just a namespace.
                yield ("filled part", qualify(package, symbol_of(key))), (unit.path, key)
        for key, scope in unit.scopes.items():
            if scope.parameters and scope.parameters[0][1] == ir.RECEIVER:
                yield ("extension", scope.name), (unit.path, key)

    def lookup(self, engine: Engine, unit: Unit, namespace: str, name: str) -> Values:
        package, names = self.package_of(unit), unit.scopes[""].names
        is_known = declared(engine, "last name", name)  # Most names are a library's.
        for outer in enclosing(namespace):
            local = qualify(outer, name)
            if local in names and local not in extra_of(unit).partial:
                return union(bound(engine, unit.path, local))
            place = f"{unit.path}|{qualify(package, outer)}"
            if is_known and (own := self.own_member(engine, place, name)):
                return own[0]
        for outer in list(enclosing(package))[1:] if is_known and self.sees_outer_packages else ():
            if own := self.own_member(engine, f"{unit.path}|{outer}", name):
                return own[0]
        found = self._imported_whole(engine, unit, namespace, name) or self.root(engine, unit, name)
        for key in enclosing(namespace) if is_known and is_outside(found) else ():
            if (
                key
                and key in unit.scopes
                and (inherited := _nested(engine, (unit.path, key), name))
            ):
                return inherited
        return found

    def root(self, engine: Engine, unit: Unit, name: str) -> Values:
        """Look up the first part of a qualified name."""
        return self._package(engine, unit.path, name) or outside(name)

    def _imported_whole(self, engine: Engine, unit: Unit, namespace: str, name: str) -> Values:
        places = [
            f"{unit.path}|{outer}"
            for outer in enclosing(namespace)
            if outer in extra_of(unit).wildcards
        ]
        found = (self.through_wildcards(engine, place, name) for place in places)
        return next(filter(None, found), ())

    def imported(self, engine: Engine, unit: Unit, specifier: str) -> Values:
        if not specifier:
            return module_at(unit.path)
        head, *rest = specifier.split(".")
        found = union(self.own_member(engine, f"{unit.path}|", head))
        for name in rest:
            found = member(engine, found, name)
        return found or outside(specifier.rpartition(".")[2])

    def own_member(self, engine: Engine, place: str, name: str) -> tuple[Values, ...]:
        origin, _, package = place.rpartition("|")
        full_name = qualify(package, name)
        inner = self._defined(engine, origin, full_name) or (
            self._package(engine, origin, full_name),
        )
        return inner if inner != ((),) else ()

    def module_member(self, engine: Engine, module: str, name: str) -> Values:
        return union(self.own_member(engine, module, name)) or outside(name)

    def passed_on(self, engine: Engine, place: str) -> Values:
        return ()

    def _package(self, engine: Engine, origin: str, name: str) -> Values:
        return module_at(origin, name) if declared(engine, "package", name) else ()

    def _defined(self, engine: Engine, origin: str, full_name: str) -> tuple[Values, ...]:
        if self.partial and (main := _main_part(engine, PROJECT, full_name)):
            is_seen = self.sees_tests or self.is_test(origin) or not self.is_test(main[0])
            return ((values.Value(values.CLASS, *main),),) if is_seen else ()
        rows = self.definers(engine, origin, full_name)
        return (union([group for row in rows for group in bound(engine, *row)]),) if rows else ()

    def definers(self, engine: Engine, origin: str, full_name: str) -> list[tuple[str, str]]:
        """Return the files nearest to `origin` that define a name, and what each calls it."""
        rows = dict(declared(engine, "name", full_name))
        if rows and not self.sees_tests and not self.is_test(origin):
            rows = {path: name for path, name in rows.items() if not self.is_test(path)}
        return [(path, rows[path]) for path in nearest(rows, origin)]

    def main_part(self, engine: Engine, unit: Unit, key: str) -> Class:
        name = qualify(self.package_of(unit), symbol_of(key))
        main = _main_part(engine, PROJECT, name) if self.partial else ()
        return (main[0], main[1]) if main else (unit.path, key)

    def further_parts(self, engine: Engine, unit: Unit, key: str) -> Iterable[Class]:
        if key not in extra_of(unit).partial:
            return ()
        if (main := self.main_part(engine, unit, key)) != (unit.path, key):
            return [main]
        parts = declared(engine, "filled part", qualify(self.package_of(unit), symbol_of(key)))
        is_seen = self.sees_tests or self.is_test(unit.path)
        return [part for part in parts if part != main and (is_seen or not self.is_test(part[0]))]

    def bases_elsewhere(self, engine: Engine, path: str, key: str) -> Values:
        parts = self.further_parts(engine, engine.unit(path), key)
        return union([written_bases(engine, *part) for part in parts])

    def missing_member(self, engine: Engine, owner: Value, name: str) -> Values:
        """Find a nested class, or an extension method."""
        may_be_nested = owner[0] <= values.THIS_CLASS and declared(engine, "last name", name)
        if may_be_nested and (found := _nested(engine, owner[1:3], name)):
            return found
        if extensions := declared(engine, "extension", name):
            fitting = [place for place in extensions if _extends(engine, place, owner)]
            if fitting:
                return tuple(
                    values.Value(values.METHOD, path, key, _receiver(owner))
                    for path, key in fitting
                )
        return super().missing_member(engine, owner, name)

    def import_targets(
        self, engine: Engine, unit: Unit, statement: ir.Import
    ) -> Iterator[tuple[str, Sequence[str]]]:
        """A package has no file, so its import leads to the files whose names are used."""
        if statement.specifier.startswith(FILE):
            specifier = statement.specifier.removeprefix(FILE)
            yield from (
                (path, ()) for path in about_paths(engine, self.included, unit.path, specifier)
            )
            return
        for value in self.imported(engine, unit, statement.specifier):
            if value[0] == values.CLASS:
                yield value[1], statement.names
            elif value[0] == values.MODULE:
                package = value[1].rpartition("|")[2]
                for name in statement.names or self._names_used(engine, unit, value):
                    full_name = qualify(package, name)
                    rows = self.definers(engine, unit.path, full_name)
                    for path, _ in rows or self.definers(engine, unit.path, full_name + APART):
                        yield path, (name.removesuffix(APART),)

    def _names_used(self, engine: Engine, unit: Unit, package: Value) -> list[str]:
        wildcards = [index for group in extra_of(unit).wildcards.values() for index in group]
        is_whole = any(package in engine.evaluate(unit, index) for index in wildcards)
        expressions = unit.expressions
        if is_whole:
            specials = [e[1].split(" ") for e in expressions if e[0] == ir.SPECIAL]
            free = {words[-1] for words in specials if words[0] == "name"}
            return sorted(free - unit.scopes[""].names.keys())
        members = [
            e for e in expressions if e[0] == ir.MEMBER and expressions[e[1]][0] == ir.SPECIAL
        ]
        return sorted({e[2] for e in members if package in engine.evaluate(unit, e[1])})


def _receiver(owner: Value) -> Value:
    return values.as_kind(values.OBJECT, owner) if owner[0] <= values.THIS else owner


def _extends(engine: Engine, function: Class, owner: Value) -> bool:
    line = lineage(engine, owner[1], owner[2]) if owner[0] <= values.THIS else ()
    for _, extended in parameter_types(engine, *function)[:1]:
        for value in extended:
            if value[0] == values.VARIABLE:
                return not value[3] or any(bound[1:3] in line for bound in value[3])
            is_same = value[0] == owner[0] != values.OPAQUE and value[2].lower() == owner[2].lower()
            if value[1:3] in line or (is_same and value[0] > values.THIS):
                return True
    return False


def _nested(engine: Engine, outer: Class, name: str) -> Values:
    """Return the class of that name inside a class or one of its ancestors."""
    return next(filter(None, (_inner(engine, *part, name) for part in lineage(engine, *outer))), ())


@query
def _inner(engine: Engine, path: str, key: str, name: str) -> Values:
    rules = rules_of(engine)
    package = rules.package_of(engine.unit(path)) if isinstance(rules, PackageRules) else ""
    found = union(rules.own_member(engine, f"{path}|{qualify(package, symbol_of(key))}", name))
    return () if is_outside(found) else found


@query
def _main_part(engine: Engine, _: str, full_name: str) -> tuple[str, ...]:
    """By preference it is not in a test, and is in the file that is named after the class."""
    name = full_name.rpartition(".")[2].lower()

    def rank(part: Class) -> tuple[bool, bool]:
        stem = part[0].rpartition("/")[2].rpartition(".")[0]
        return engine.rules.is_test(part[0]), stem.replace("_", "").lower() != name

    return min(declared(engine, "part", full_name), key=rank, default=())


@query
def written_bases(engine: Engine, path: str, key: str) -> Values:
    unit = engine.unit(path)
    scope = unit.scopes.get(key)
    written = scope.bases[:-1] if scope and scope.kind == CLASS else ()
    return union([engine.evaluate(unit, base) for base in written])
