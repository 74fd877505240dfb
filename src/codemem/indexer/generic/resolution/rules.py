"""What the query-driven languages share in resolution. A subclass says how modules are found."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import cast

from codemem.indexer.frameworks import frameworks_shown
from codemem.indexer.generic import operations
from codemem.indexer.generic.habits import Habits
from codemem.indexer.generic.paths import folder_of
from codemem.indexer.generic.resolution import evaluation, expectations, overloads
from codemem.indexer.generic.resolution.library import Library
from codemem.indexer.generic.resolution.modules import about_paths, bound, module_at, wildcards
from codemem.indexer.generic.resolution.outside import is_outside, outside, outside_object
from codemem.indexer.generic.spelling import (
    APART,
    CALL_NAME,
    CONSTRUCTOR_NAME,
    INDEX_NAME,
    enclosing,
    last_name,
    qualify,
)
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.members import member
from codemem.indexer.inference.memo import query
from codemem.indexer.inference.rules import Rules
from codemem.indexer.inference.values import Location, Value, Values, holding
from codemem.indexer.language import SourceTree
from codemem.schema.code import CONTAINS, Edge


class GenericRules(Rules):
    constructors = (CONSTRUCTOR_NAME,)
    call_operator = CALL_NAME
    index_operator = INDEX_NAME
    follows_arguments = has_open_classes = False
    library = Library()
    has_missing_members = records_paths = True
    # Files that may leave out an argument whose default is not in the definition that they call.
    lenient_suffixes: tuple[str, ...] = ()

    def __init__(self, tree: SourceTree, habits: Habits) -> None:
        self._habits = habits
        self.paths, self.manifests = tree.languages, tree.manifests
        self.detached_methods = habits.has_detached_methods
        self._tests: dict[str, bool] = {}
        self.folders: dict[str, list[str]] = {}
        for path in self.paths:
            self.folders.setdefault(folder_of(path), []).append(path)
        self.operations = {
            operations.GLOBAL: lambda engine, unit, e: self.lookup(
                engine, unit, e.namespace, e.name
            ),
            operations.NAMESPACE: lambda _, unit, e: (module_at(unit.path, e.name),),
            operations.FIRST: evaluation.first,
            operations.APPLIED: partial(evaluation.applied, self.library),
            operations.LITERAL: lambda engine, unit, e: outside_object(e.type_name),
            operations.SPREAD: lambda *_: (),
            operations.CLASS_OF: evaluation.class_of,
            operations.WHOLE_CLASS: self._whole_class,
            operations.BASES_ELSEWHERE: lambda engine, unit, e: self.bases_elsewhere(
                engine, unit, e.key
            ),
            operations.NTH_RESULT: evaluation.nth_result,
            operations.PAYLOAD: partial(evaluation.payload, self.library),
            operations.CALLBACK_PARAMETER: partial(expectations.callback_parameter, self.library),
            operations.SIGNATURE_PARAMETER: expectations.signature_parameter,
            operations.ARGUMENT_TYPE: expectations.argument_type,
        }

    # For subclasses

    def lookup(self, engine: Engine, unit: Unit, namespace: str, name: str) -> Values:
        """Return what a name means in a namespace, when no function or class around has it."""
        for outer in enclosing(namespace):
            if (found := bound(engine, unit.path, qualify(outer, name))) is not None:
                return found
        return outside(name)

    def own_member(self, engine: Engine, module: Value, name: str) -> Values | None:
        """Return what a module itself binds to a name, or None if it binds no such name."""
        return bound(engine, module.path, qualify(module.key, name))

    def passed_on(self, engine: Engine, module: Value) -> Values:
        """Return the modules whose names a module offers as its own."""
        return wildcards(engine, *module.place)

    def bases_elsewhere(self, engine: Engine, unit: Unit, key: str) -> Values:
        """Return the bases that a class is given outside its own definition."""
        return ()

    def main_part(self, engine: Engine, unit: Unit, key: str) -> Location:
        """Return the part that stands for the whole of a partial or reopened class."""
        return unit.path, key

    def leader_of(self, folder: str) -> str | None:
        """Return the file that stands for a folder, as `index.ts` does."""
        return None

    # What the engine asks

    def is_test(self, path: str) -> bool:
        if path not in self._tests:
            self._tests[path] = self._habits.is_test(path)
        return self._tests[path]

    def frameworks(self, unit: Unit) -> Iterable[str]:
        imported = {statement.specifier for statement in unit.code.imports}
        return frameworks_shown(self._habits.family, imported)

    def module_member(self, engine: Engine, module: Value, name: str) -> Values:
        return _module_member(engine, module.path, module.key, name)

    def through_wildcards(self, engine: Engine, module: Value, name: str) -> Values:
        """Search the modules that one imports whole. They may import one another."""
        seen, sources = {module}, list(wildcards(engine, *module.place))
        for source in sources:
            if source.kind == values.CLASS:
                if not is_outside(found := member(engine, (source,), name)):
                    return found
            elif source.kind == values.MODULE and source not in seen:
                seen.add(source)
                if (own := self.own_member(engine, source, name)) is not None:
                    return own
                sources += self.passed_on(engine, source)
        return ()

    def import_targets(
        self, engine: Engine, unit: Unit, statement: ir.Import
    ) -> Iterable[tuple[str, Sequence[str]]]:
        for value in self.imported(engine, unit, statement.specifier):
            if value.kind == values.MODULE:
                yield value.path, statement.names

    def further_edges(self, engine: Engine, unit: Unit) -> Iterator[Edge]:
        for path in about_paths(engine, self.contents, unit.path):
            is_inner = folder_of(path) != folder_of(unit.path)
            yield Edge(CONTAINS, "", path, "", "package" if is_inner else "submodule")

    def contents(self, leader: str) -> list[str]:
        """Return the files beside one that stands for its folder, and those of the subfolders."""
        folder = folder_of(leader)
        if self.leader_of(folder) != leader:
            return []
        inner = [
            self.leader_of(other) for other in self.folders if other and folder_of(other) == folder
        ]
        return [path for path in (*self.folders[folder], *inner) if path and path != leader]

    def adds_members(self, base: Value) -> bool:
        return False

    def may_call_members(self, base: Value) -> bool:
        return True

    def container_member(self, container: Value, name: str) -> Values:
        return self.library.method(container, name.removesuffix(APART))

    def missing_member(self, engine: Engine, owner: Value, name: str) -> Values:
        if name.removesuffix(APART).lower() in self.library.identities:
            return holding(values.CALLABLE, (owner,))
        if owner.kind != values.TYPE:
            return ()
        # `TimeUnit.SECONDS` is most likely a `TimeUnit`, while `net.URL` is a type.
        objects = owner.first
        is_of_a_class = is_outside(objects) and all(value.key[:1].isupper() for value in objects)
        return objects if name.isupper() and is_of_a_class else outside(name)

    def external_call(self, engine: Engine, unit: Unit, name: str, call: ir.Call) -> Values:
        return self.library.result(last_name(name).removesuffix(APART))

    def choose(
        self, engine: Engine, unit: Unit, candidates: list[Value], call: ir.Call
    ) -> list[Value]:
        if not self.overloads:
            return candidates
        is_lenient = unit.path.endswith(self.lenient_suffixes)
        return overloads.choose(engine, unit, candidates, call, is_lenient)

    def can_override(self, engine: Engine, one: Location, other: Location) -> bool:
        return not self.overloads or overloads.have_same_parameters(engine, one, other)

    def _whole_class(self, engine: Engine, unit: Unit, part: ir.Defined) -> Values:
        return (Value(values.CLASS, *self.main_part(engine, unit, part.key)),)


def rules_of(engine: Engine) -> GenericRules:
    return cast(GenericRules, engine.rules)


@query
def _module_member(engine: Engine, path: str, namespace: str, name: str) -> Values:
    rules, module = rules_of(engine), module_at(path, namespace)
    own = rules.own_member(engine, module, name)
    return rules.through_wildcards(engine, module, name) if own is None else own
