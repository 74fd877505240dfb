"""Rust's module trees, the crates of a Cargo workspace, and the traits that `impl` blocks add."""

from collections.abc import Iterator
from functools import cached_property

from codemem.indexer.generic.paths import (
    file_name,
    folder_of,
    folders_above,
    join,
    nearest,
    without_suffix,
)
from codemem.indexer.generic.resolution.modules import bound, extra_of, module_at, top_names
from codemem.indexer.generic.resolution.outside import is_outside, is_untold, outside
from codemem.indexer.generic.resolution.rules import GenericRules
from codemem.indexer.generic.spelling import (
    APART,
    enclosing,
    first_name,
    last_name,
    qualifier,
    qualify,
)
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.classes import declaration
from codemem.indexer.inference.engine import Engine, Entry, Unit, declared
from codemem.indexer.inference.functions import concrete, header
from codemem.indexer.inference.members import member
from codemem.indexer.inference.memo import query
from codemem.indexer.inference.values import Location, Value, Values, holding, union
from codemem.indexer.languages.rust import impls, library
from codemem.indexer.languages.rust.manifests import CargoToml
from codemem.indexer.manifests import sound_manifests
from codemem.schema.code import CONTAINS, STATIC, Edge, symbol_of

CHILD = "mod"  # Heads the path of a module that `mod name;` declares.
AT_PATH = "@"  # Follows it, before what `#[path]` says.
_OWN_FOLDER = ("mod.rs", "lib.rs", "main.rs")


class RustRules(GenericRules):
    records_paths = False  # The module tree is declared before any question can be asked.
    overloads = True  # `impl From<A>` beside `impl From<B>`
    library = library.LIBRARY
    common_methods = frozenset[str]()
    guesses_behind_libraries = True

    @cached_property
    def crates(self) -> dict[str, CargoToml]:
        """Each package, by its folder. A bare workspace is none."""
        found = sound_manifests(CargoToml, self.manifests).values()
        return {package.folder: package for package in found if package.name}

    def package_around(self, path: str) -> CargoToml | None:
        return next((self.crates[f] for f in folders_above(path) if f in self.crates), None)

    def module_name(self, unit: Unit) -> str:
        package = self.package_around(unit.path)
        folder, crate = (package.folder, package.crate) if package else ("", "crate")
        parts = without_suffix(unit.path[len(folder) :]).lstrip("/").removeprefix("src/").split("/")
        inner = parts[:-1] if f"{parts[-1]}.rs" in _OWN_FOLDER else parts
        return qualify(crate, ".".join(inner))

    def declarations(self, unit: Unit) -> Iterator[Entry]:
        for namespace, child in self._children(unit):
            yield ("parent", child), (unit.path, namespace)
        for implementation in extra_of(unit).implementations:
            yield ("impl", implementation.type_name), unit.path
        for key, _ in impls.trait_methods(unit):
            yield ("for a trait", unit.scopes[key].name), (unit.path, key)
        marked = (span for span in unit.spans if "macro_export" in "".join(span.decorators))
        exported = {symbol_of(span.key) + "!" for span in marked}
        for name in top_names(unit):
            if name.endswith("!"):
                yield ("macro", last_name(name)), (unit.path, name, name in exported)

    def further_edges(self, engine: Engine, unit: Unit) -> Iterator[Edge]:
        yield from impls.overrides_for_outsiders(engine, unit)
        for _, child in self._children(unit):
            yield Edge(
                CONTAINS, "", child, "", "package" if child.endswith("/mod.rs") else "submodule"
            )

    def _children(self, unit: Unit) -> Iterator[tuple[str, str]]:
        for statement in unit.code.imports:
            namespace, _, name = statement.specifier.partition(f"|{CHILD}.")
            if name and (child := self._child(unit.path, namespace, name)):
                yield namespace, child

    def _child(self, parent: str, namespace: str, name: str) -> str | None:
        """A crate's root may have any name, and its modules stand beside it."""
        name, _, given = name.partition(AT_PATH)
        is_beside = file_name(parent) in _OWN_FOLDER or (given and not namespace)
        folders = [] if is_beside else [without_suffix(parent)]
        for folder in (*folders, folder_of(parent)):
            for file in [given] if given else [f"{name}.rs", f"{name}/mod.rs"]:
                path = join(folder, *namespace.split("."), file)
                if path in self.paths and path != parent:
                    return path
        return None

    def lookup(self, engine: Engine, unit: Unit, namespace: str, name: str) -> Values:
        if name.endswith("!"):
            return self._macro_seen(engine, unit, namespace, name)
        namespace = self._module_around(unit, namespace)
        return (
            self._head(engine, unit, namespace, name)
            or self.through_wildcards(engine, module_at(unit.path, namespace), name)
            or outside(name)
        )

    def _macro_seen(self, engine: Engine, unit: Unit, namespace: str, name: str) -> Values:
        """A library's macro gives way only to one in a module around its use."""
        for outer in enclosing(namespace):
            if own := bound(engine, unit.path, qualify(outer, name)):
                return own
        bare = name.removesuffix("!")
        sources = [each.specifier for each in unit.code.imports if bare in each.names]
        is_foreign = any(is_outside(self.imported(engine, unit, each)) for each in sources)
        return () if is_foreign or bare in library.MACROS else self._macro(engine, unit.path, name)

    def _macro(self, engine: Engine, origin: str, name: str) -> Values:
        """Find the nearest that is exported, or is in the same package."""
        rows = {
            path: qualified
            for path, qualified, is_exported in declared(engine, "macro", name)
            if is_exported or self.package_around(path) is self.package_around(origin)
        }
        paths = nearest(rows, origin)
        return (bound(engine, paths[0], rows[paths[0]]) or ()) if len(paths) == 1 else ()

    def _module_around(self, unit: Unit, namespace: str) -> str:
        """A type's fields are read in the module that holds it."""
        return qualifier(namespace) if namespace in unit.scopes else namespace

    def _head(self, engine: Engine, unit: Unit, namespace: str, name: str) -> Values:
        if name in ("self", "super", "crate"):
            return self.module_member(engine, module_at(unit.path, namespace), name)
        if (found := bound(engine, unit.path, qualify(namespace, name))) is not None:
            return found or outside(name)
        return self._crate(unit.path, name)

    def _crate(self, origin: str, name: str) -> Values:
        package = self.package_around(origin)
        meant = package.renamed.get(name, name) if package else name
        named = [c for c in self.crates.values() if c.name.replace("-", "_") == meant]
        crates = named if meant != name else [c for c in self.crates.values() if c.crate == name]
        roots = [crate.root for crate in crates if crate.root in self.paths]
        return tuple(map(module_at, nearest(roots, origin)[:1]))

    def module_member(self, engine: Engine, module: Value, name: str) -> Values:
        if name == "self":
            return (module,)
        if name.endswith("!"):
            return self._macro(engine, module.path, name)
        if name == "super" and module.key:
            return (module_at(module.path, qualifier(module.key)),)
        if name == "super":
            parent = _parent_module(engine, module.path)
            return (parent,) if parent else ()
        if name == "crate":
            chain = [module.path]
            while (parent := _parent_module(engine, chain[-1])) and parent.path not in chain:
                chain.append(parent.path)
            return (module_at(chain[-1]),)
        return super().module_member(engine, module, name)

    def imported(self, engine: Engine, unit: Unit, specifier: str) -> Values:
        namespace, _, path = specifier.rpartition("|")
        head, *rest = path.split(".")
        if head == CHILD and rest:
            child = self._child(unit.path, namespace, ".".join(rest))
            return (module_at(child),) if child else ()
        # `use parse::parse` binds the name that its path starts with, so look past that binding.
        if f"{namespace}|{CHILD}.{head}" in (
            statement.specifier for statement in unit.code.imports
        ):
            found = self.imported(engine, unit, f"{namespace}|{CHILD}.{head}")
        elif _imports_itself(unit, namespace, head):
            found = self._crate(unit.path, head)
        else:
            found = self._head(engine, unit, namespace, head)
        for name in rest:
            found = member(engine, found, name)
        return found or outside(last_name(path))

    def import_targets(
        self, engine: Engine, unit: Unit, statement: ir.Import
    ) -> Iterator[tuple[str, tuple[str, ...]]]:
        if f"|{CHILD}." in statement.specifier:
            return
        for value in self.imported(engine, unit, statement.specifier):
            inner = union([member(engine, (value,), name) for name in statement.names])
            is_module = inner and all(found.kind == values.MODULE for found in inner)
            for target in inner if is_module else [value]:
                if target.kind in (values.MODULE, values.CLASS):
                    yield target.path, statement.names

    def bases_elsewhere(self, engine: Engine, unit: Unit, key: str) -> Values:
        files = declared(engine, "impl", last_name(symbol_of(key)))
        return union([_traits(engine, file, (unit.path, key)) for file in files])

    def missing_member(self, engine: Engine, owner: Value, name: str) -> Values:
        if name == "default" and owner.is_class:  # It is derived.
            return holding(values.CALLABLE, (values.instance_form(owner),))
        if (
            name == f"0{APART}"
            and owner.is_object
            and not declaration(engine, *owner.place, name, 0)
        ):
            return (owner,)  # It stood for a library's wrapper, such as `State<App>`.
        if not is_outside(behind := member(engine, impls.dereferenced(engine, owner, name), name)):
            return behind
        if given := impls.given_to_outsider(engine, owner, name):
            return given
        return () if name.endswith(APART) else super().missing_member(engine, owner, name)

    def container_member(self, container: Value, name: str) -> Values:
        if name in library.LOCKERS and container.kind == values.SEQUENCE:
            return holding(values.CALLABLE, library.guard_of(container))
        if container.key == library.GUARD and name not in self.library.pickers:
            return ()
        return super().container_member(container, name)

    def refined_result(self, engine: Engine, unit: Unit, call: ir.Call, found: Values) -> Values:
        return (library.result_of(engine, unit, call) or found) if is_outside(found) else found

    def choose(
        self, engine: Engine, unit: Unit, candidates: list[Value], call: ir.Call
    ) -> list[Value]:
        is_macro = unit.written_name(call.callee).endswith("!")  # It takes any arguments.
        return candidates if is_macro else super().choose(engine, unit, candidates, call)

    def trusts_guess(self, engine: Engine, unit: Unit, callee: ir.Member, method: Value) -> bool:
        """An object of a library's type may still have a trait of the project's."""
        described = header(engine, *method.place)
        is_kept_in = described.flags & (ir.PRIVATE | ir.PROTECTED)
        if (
            not library.has_unusual_name(callee.name)
            or callee.name.endswith("_mut")  # Libraries have one for every field.
            or described.flags & STATIC
            or method.place in declared(engine, "for a trait", callee.name)  # A library named it.
            or (is_kept_in and self.package_around(method.path) != self.package_around(unit.path))
        ):
            return False
        held = concrete(engine, engine.evaluate(unit, callee.owner))
        # What a library's function returns is known by the name of that function.
        is_unknown = all(is_untold(each) or each.key[:1].islower() for each in held)
        return is_unknown or bool(described.owner)  # Only a trait holds its methods.


def _parent_module(engine: Engine, path: str) -> Value | None:
    return next((module_at(*parent) for parent in declared(engine, "parent", path)), None)


def _imports_itself(unit: Unit, namespace: str, name: str) -> bool:
    """Say whether a module has `use name;` or `use name::name;`."""
    source = unit.expressions[top_names(unit).get(qualify(namespace, name), ir.UNKNOWN)]
    if isinstance(source, ir.Member):
        source = unit.expressions[source.owner]
    if not isinstance(source, ir.Imported):
        return False
    _, _, path = source.specifier.partition("|")
    return first_name(path) == name


@query
def _traits(engine: Engine, path: str, implementor: Location) -> Values:
    unit = engine.unit(path)
    return tuple(
        trait.with_detail()
        for implementation in extra_of(unit).implementations
        if any(value.place == implementor for value in engine.evaluate(unit, implementation.type))
        for trait in engine.evaluate(unit, implementation.base)
        if trait.kind == values.CLASS
    )
