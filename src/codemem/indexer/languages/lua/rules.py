"""How Lua's modules and globals are found."""

from collections.abc import Iterable, Iterator, Sequence

from codemem.indexer.generic.paths import folders_above, join
from codemem.indexer.generic.resolution.modules import about_paths, bound, extra_of, top_names
from codemem.indexer.generic.resolution.packages import PackageRules
from codemem.indexer.generic.spelling import EXPORTS, WHOLE_MODULE, first_name, qualifier, qualify
from codemem.indexer.inference import ir
from codemem.indexer.inference.engine import Engine, Entry, Unit
from codemem.indexer.inference.functions import flags_of
from codemem.indexer.inference.values import OUTSIDE, Value, Values
from codemem.schema.code import STATIC


class LuaRules(PackageRules):
    has_open_classes = follows_arguments = guesses_behind_libraries = True
    shares_folder = has_extensions = sees_tests = False
    common_methods = frozenset(("is_dir", "is_file", "is_closing", "read_start", "read_stop"))

    def included(self, origin: str, specifier: str) -> list[str]:
        """The search path is not known, so try the usual roots, and the folders above."""
        stem = specifier.replace(".", "/")
        for relative in (f"{stem}.lua", f"{stem}/init.lua"):
            above = (join(folder, relative) for folder in folders_above(origin))
            found = self.files.find(origin, relative, ("lua", "src", "lib"))
            if found := found or [path for path in above if path in self.paths and path != origin]:
                return found[:1]
        return []

    def imported(self, engine: Engine, unit: Unit, specifier: str) -> Values:
        for path in about_paths(engine, self.included, unit.path, specifier):
            return bound(engine, path, qualify(EXPORTS, WHOLE_MODULE)) or ()
        return OUTSIDE

    def import_targets(
        self, engine: Engine, unit: Unit, statement: ir.Import
    ) -> Iterator[tuple[str, Sequence[str]]]:
        paths = about_paths(engine, self.included, unit.path, statement.specifier)
        return ((path, ()) for path in paths)

    def hidden_names(self, unit: Unit) -> Iterable[str]:
        """Other files see only the functions and classes that are not `local`."""
        local = set(extra_of(unit).private)
        return [n for n in top_names(unit) if n not in unit.scopes or first_name(n) in local]

    def definers(self, engine: Engine, origin: str, full_name: str) -> list[tuple[str, str]]:
        if bound(engine, origin, full_name) is not None:
            return [(origin, full_name)]
        return super().definers(engine, origin, full_name)

    def root(self, engine: Engine, unit: Unit, name: str) -> Values:
        return OUTSIDE

    def declarations(self, unit: Unit) -> Iterator[Entry]:
        yield from super().declarations(unit)
        for key, scope in unit.scopes.items():
            if qualifier(key):  # It may be a table within a table.
                yield ("last name", scope.name), True

    def trusts_guess(self, engine: Engine, unit: Unit, callee: ir.Member, method: Value) -> bool:
        is_telling = "_" in callee.name.strip("_") or not callee.name.islower()
        return is_telling and not flags_of(engine, method) & STATIC
