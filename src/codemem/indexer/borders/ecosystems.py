"""How the languages of each package registry name modules, their own and other projects'."""

import builtins
from collections.abc import Iterable, Iterator
from sys import stdlib_module_names
from typing import cast

from codemem.indexer.generic.paths import folders_above, without_suffix
from codemem.indexer.generic.resolution.modules import about_paths, extra_of, top_names
from codemem.indexer.generic.resolution.packages import PackageRules
from codemem.indexer.generic.spelling import EXPORTS, qualify
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.memo import PATHS, query_or
from codemem.indexer.inference.values import Location, Value
from codemem.indexer.languages.go.rules import GoRules
from codemem.indexer.languages.node.rules import NodeRules
from codemem.indexer.languages.python.imports import find_module
from codemem.indexer.languages.python.layout import module_file
from codemem.indexer.languages.python.rules import PythonRules
from codemem.indexer.manifests import read_json
from codemem.schema import trails
from codemem.schema.trails import Trail


class Ecosystem:
    """The defaults suit the query-driven languages."""

    name = ""

    def outside(self, engine: Engine, unit: Unit, specifier: str) -> Trail:
        """Return the trail of an import that is not the project's; () for the standard library."""
        raise NotImplementedError

    def free_name(self, name: str) -> Trail:
        """Return the trail of a name that nothing binds, where a package needs no import."""
        return ()

    def may_be_wildcard(self, name: str) -> bool:
        return True

    def imports(self, statement: ir.Import) -> Iterator[tuple[str, Trail]]:
        """Yield a specifier and further steps for the module, and for each name taken from it."""
        yield statement.specifier, ()
        yield from ((statement.specifier, (name,)) for name in statement.names)

    def taken_from(self, engine: Engine, unit: Unit, specifier: str) -> tuple[Value, str] | None:
        """Return the project's module and the name, if a specifier names something in one."""
        return None

    def binders(self, engine: Engine, module: Value, name: str) -> Iterable[Location]:
        """Yield each file that may bind a module's member, with what that file calls it."""
        yield module.path, qualify(module.key, name)

    def module_id(self, engine: Engine, module: Value) -> str:
        return qualify(_module_name(engine, module.path), module.key)

    def own_module(self, engine: Engine, unit: Unit) -> str:
        return engine.rules.module_name(unit)

    def other_ids(self, engine: Engine, unit: Unit) -> Iterable[str]:
        """Yield further names by which others import the file."""
        return ()

    def exports(self, unit: Unit) -> Iterator[tuple[str, int]]:
        """Yield each name that others can reach, with any namespace, and its expression."""
        private = set(extra_of(unit).private)
        return ((name, index) for name, index in top_names(unit).items() if name not in private)

    def passed_on(self, unit: Unit) -> dict[str, list[int]]:
        """Return the modules whose names are all offered again, by the offering namespace."""
        return {}

    def wildcards(self, unit: Unit) -> list[int]:
        return [index for group in extra_of(unit).wildcards.values() for index in group]

    def dotted(self, name: str) -> Trail:
        head, *rest = name.split(".")
        return (f"{self.name}:{head}", *rest)


class PyPI(Ecosystem):
    name = trails.PYPI

    def outside(self, engine: Engine, unit: Unit, specifier: str) -> Trail:
        module, colon, name = specifier.partition(":")
        top = module.partition(".")[0]
        if not top or top in stdlib_module_names or top == "typing_extensions":
            return ()
        if find_module(engine, unit.path, module) is not None:
            return ()
        return self.dotted(top if colon and not name else qualify(module, name))

    def may_be_wildcard(self, name: str) -> bool:
        return not hasattr(builtins, name)

    def imports(self, statement: ir.Import) -> Iterator[tuple[str, Trail]]:
        yield statement.specifier, ()
        yield from ((f"{statement.specifier}:{name}", ()) for name in statement.names)

    def taken_from(self, engine: Engine, unit: Unit, specifier: str) -> tuple[Value, str] | None:
        module, _, name = specifier.partition(":")
        place = find_module(engine, unit.path, module) if name else None
        if place is None or module_file(engine, place) == unit.path:
            return None
        return Value(values.MODULE, place), name

    def binders(self, engine: Engine, module: Value, name: str) -> Iterable[Location]:
        path = module_file(engine, module.path)
        return [(path, name)] if path else []

    def module_id(self, engine: Engine, module: Value) -> str:
        return _python_module(engine, PATHS, module.path)

    def own_module(self, engine: Engine, unit: Unit) -> str:
        return _python_module(
            engine, PATHS, cast(PythonRules, engine.rules).modules.place(unit.path)
        )

    def exports(self, unit: Unit) -> Iterator[tuple[str, int]]:
        return iter(unit.scopes[""].names.items())

    def passed_on(self, unit: Unit) -> dict[str, list[int]]:
        return {"": unit.code.wildcards}

    def wildcards(self, unit: Unit) -> list[int]:
        return unit.code.wildcards


class Npm(Ecosystem):
    name = trails.NPM

    def outside(self, engine: Engine, unit: Unit, specifier: str) -> Trail:
        if specifier.startswith((".", "/", "#", "node:")) or _is_own(engine, unit, specifier):
            return ()
        return (f"{self.name}:{specifier}",)

    def may_be_wildcard(self, name: str) -> bool:
        return False

    def module_id(self, engine: Engine, module: Value) -> str:
        return qualify(f"./{module.path}", _without_exports(module.key))

    def own_module(self, engine: Engine, unit: Unit) -> str:
        return f"./{unit.path}"

    def other_ids(self, engine: Engine, unit: Unit) -> Iterator[str]:
        """Try the specifiers that might lead to the file, and keep those that do."""
        rules = cast(NodeRules, engine.rules)
        for folder in folders_above(unit.path):
            manifest = read_json(rules.manifests.get(f"{folder}/package.json".lstrip("/"), ""))
            if isinstance(package := manifest.get("name"), str):
                inner = without_suffix(unit.path[len(folder) :].lstrip("/")).removesuffix("/index")
                listed = manifest.get("exports")
                keys = [key[1:] for key in listed] if isinstance(listed, dict) else []
                bare = inner.removeprefix("src/")
                ends = {"", *keys, f"/{inner}", f"/{bare}", f"/dist/{bare}", f"/lib/{bare}"}
                for specifier in sorted(package + end for end in ends if end[:1] in "/"):
                    if unit.path in about_paths(engine, rules.files_named, "", specifier):
                        yield specifier
                return

    def exports(self, unit: Unit) -> Iterator[tuple[str, int]]:
        named = top_names(unit).items()
        return ((_without_exports(n), index) for n, index in named if n.startswith(EXPORTS))

    def passed_on(self, unit: Unit) -> dict[str, list[int]]:
        return {"": extra_of(unit).wildcards.get(EXPORTS, [])}


class _SharedPackages(Ecosystem):
    def binders(self, engine: Engine, module: Value, name: str) -> Iterable[Location]:
        rules = cast(PackageRules, engine.rules)
        return rules.definers(engine, module.path, qualify(module.key, name))


class Go(_SharedPackages):
    name = trails.GO

    def outside(self, engine: Engine, unit: Unit, specifier: str) -> Trail:
        head = specifier.partition("/")[0]
        manifests = cast(GoRules, engine.rules).manifests.values()
        is_standard = "." not in head and not any(f"{head} v" in text for text in manifests)
        if is_standard or _is_own(engine, unit, specifier):
            return ()
        return (f"{self.name}:{specifier}",)

    def may_be_wildcard(self, name: str) -> bool:
        return name[:1].isupper()

    def module_id(self, engine: Engine, module: Value) -> str:
        return ""  # A package is never a value.

    def exports(self, unit: Unit) -> Iterator[tuple[str, int]]:
        return ((name, index) for name, index in super().exports(unit) if name[:1].isupper())


class Maven(_SharedPackages):
    name = trails.MAVEN

    def outside(self, engine: Engine, unit: Unit, specifier: str) -> Trail:
        """A package can be spread over projects, so only a class is surely this one's."""
        found = engine.rules.imported(engine, unit, specifier)
        if specifier.startswith(("java.", "kotlin.")) or any(value.is_class for value in found):
            return ()
        return self.dotted(specifier)

    def free_name(self, name: str) -> Trail:
        return self.dotted(name) if name in ("com", "org", "net", "io") else ()

    def module_id(self, engine: Engine, module: Value) -> str:
        return module.key


class Cargo(Ecosystem):
    name = trails.CARGO
    _NOT_A_DEPENDENCY = ("std", "core", "alloc", "crate", "self", "super", "mod", "")

    def outside(self, engine: Engine, unit: Unit, specifier: str) -> Trail:
        path = specifier.rpartition("|")[2]
        if path.partition(".")[0] in self._NOT_A_DEPENDENCY or _is_own(engine, unit, specifier):
            return ()
        return self.dotted(path)

    def free_name(self, name: str) -> Trail:
        is_crate = name.islower() and name.isidentifier() and name not in self._NOT_A_DEPENDENCY
        return self.dotted(name) if is_crate else ()

    def exports(self, unit: Unit) -> Iterator[tuple[str, int]]:
        return iter(top_names(unit).items())  # With what `pub use` brings in.

    def passed_on(self, unit: Unit) -> dict[str, list[int]]:
        return extra_of(unit).wildcards


_NPM, _MAVEN = Npm(), Maven()
BY_LANGUAGE: dict[str, Ecosystem] = {
    "python": PyPI(),
    "typescript": _NPM,
    "javascript": _NPM,
    "vue": _NPM,
    "svelte": _NPM,
    "go": Go(),
    "java": _MAVEN,
    "kotlin": _MAVEN,
    "rust": Cargo(),
}


def _is_own(engine: Engine, unit: Unit, specifier: str) -> bool:
    return any(value.path for value in engine.rules.imported(engine, unit, specifier))


def _without_exports(name: str) -> str:
    return name.removeprefix(EXPORTS).removeprefix(".")


@query_or("")
def _python_module(engine: Engine, _: str, place: str) -> str:
    modules = cast(PythonRules, engine.rules).modules
    return modules.name(modules.file(place) or f"{place}/__init__.py")


@query_or("")
def _module_name(engine: Engine, path: str) -> str:
    return engine.rules.module_name(engine.unit(path))
