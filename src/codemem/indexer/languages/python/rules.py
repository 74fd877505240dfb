"""What Python does its own way: imports, decorators and `with`."""

from collections.abc import Iterable, Iterator, Sequence
from posixpath import dirname

from codemem.indexer.frameworks import frameworks_shown
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.engine import Engine, Entry, Unit
from codemem.indexer.inference.functions import concrete
from codemem.indexer.inference.members import methods, operator_result
from codemem.indexer.inference.memo import query
from codemem.indexer.inference.names import file_member
from codemem.indexer.inference.rules import Rules
from codemem.indexer.inference.values import OUTSIDE, Value, Values, instances, union
from codemem.indexer.languages.python import FAMILY, OWN_PACKAGES, is_template, library
from codemem.indexer.languages.python.imports import absolute_imports, find_module
from codemem.indexer.languages.python.layout import module_file, package_contents, submodule
from codemem.indexer.languages.python.modules import Modules, is_test_path
from codemem.schema.code import CONTAINS, Edge


class PythonRules(Rules):
    constructors = ("__new__", "__init__")
    call_operator = "__call__"
    iteration = ("__iter__", "__next__")
    index_operator = "__getitem__"
    descriptor = "__get__"
    implied_methods = library.IMPLIED_METHODS
    records_paths = True
    common_methods = library.COMMON_METHODS

    def __init__(self, modules: Modules) -> None:
        self.modules = modules

    def module_name(self, unit: Unit) -> str:
        return "" if is_template(unit.path) else self.modules.name(unit.path)

    def is_test(self, path: str) -> bool:
        return is_test_path(path)

    def frameworks(self, unit: Unit) -> Iterable[str]:
        imported = (statement.specifier for statement in unit.code.imports)
        return frameworks_shown(FAMILY, set(filter(self._is_outside, imported)))

    def _is_outside(self, module: str) -> bool:
        """A framework's own source is read as any other code."""
        package = module.partition(".")[0]
        return package not in OWN_PACKAGES or not self.modules.is_top_level(package)

    def declarations(self, unit: Unit) -> Iterable[Entry]:
        return absolute_imports(unit) if self.modules.root_is_package else ()

    def import_targets(
        self, engine: Engine, unit: Unit, statement: ir.Import
    ) -> Iterator[tuple[str, Sequence[str]]]:
        place = find_module(engine, unit.path, statement.specifier)
        if place is None:
            return
        if not statement.names and (path := module_file(engine, place)):
            yield path, ()
        for name in statement.names:
            if path := module_file(engine, submodule(engine, place, name) or place):
                yield path, (name,)

    def further_edges(self, engine: Engine, unit: Unit) -> Iterator[Edge]:
        for path in package_contents(engine, unit.path):
            is_package = self.modules.place(path) == dirname(path)
            yield Edge(CONTAINS, "", path, "", "package" if is_package else "submodule")

    def module_file(self, engine: Engine, module: str) -> str | None:
        return module_file(engine, module)

    def imported(self, engine: Engine, unit: Unit, specifier: str) -> Values:
        """Evaluate `a.b`, `a.b:name` for `from a.b import name`, or `a.b:` for the `a` of `a.b`."""
        module, colon, name = specifier.partition(":")
        place = find_module(engine, unit.path, module)
        if colon and not name:
            for _ in range(module.count(".")):
                place = place and dirname(place)
            module = module.partition(".")[0]
        if place is None:
            return library.external(f"{module}.{name}" if name else module)
        if not name:
            return (Value(values.MODULE, place),)
        if module_file(engine, place) == unit.path:
            return _submodule(engine, place, name)
        return self.module_member(engine, Value(values.MODULE, place), name)

    def module_member(self, engine: Engine, module: Value, name: str) -> Values:
        path = module_file(engine, module.path)
        found = file_member(engine, path, name) if path else ()
        return found or _submodule(engine, module.path, name)

    def wildcard_member(self, engine: Engine, module: Value, name: str) -> Values:
        path = module_file(engine, module.path)
        if path is None:
            return ()
        if exported := _exported(engine, path):
            return self.module_member(engine, module, name) if name in exported else ()
        return () if name.startswith("_") else file_member(engine, path, name)

    def free_name(self, engine: Engine, unit: Unit, name: str) -> Values:
        return library.external(name)

    def class_hint(self, unit: Unit, receiver: ir.Expression) -> str:
        if isinstance(receiver, ir.ParameterRead):
            visitor = unit.scopes[receiver.function]
            is_visited = [one.name for one in visitor.parameters[1:2]] == [receiver.name]
            if is_visited and visitor.name.startswith("visit") and visitor.name != "visit":
                return visitor.name.removeprefix("visit").replace("_", "").lower()
        return super().class_hint(unit, receiver)

    def adds_members(self, base: Value) -> bool:
        return base.kind != values.TYPE and base.key not in library.EMPTY_BASES

    def special(self, engine: Engine, unit: Unit, name: str, operands: tuple[int, ...]) -> Values:
        first = engine.evaluate(unit, operands[0])
        if name == "entered":
            return union([_entered(engine, manager) for manager in concrete(engine, first)])
        if name == "caught":
            listed = [
                group for value in first if value.kind == values.TUPLE for group in value.contents
            ]
            return instances(union([first, *listed]))
        second = engine.evaluate(unit, operands[1])
        if name == "declared":
            return values.refine(instances(first), () if second == OUTSIDE else second)
        return _decorated(engine, first, second)

    def external_type(self, name: str, arguments: list[Values]) -> Values:
        return library.generic_type(name, arguments)

    def external_call(self, engine: Engine, unit: Unit, name: str, call: ir.Call) -> Values:
        return library.call(engine, unit, name, call)

    def container_member(self, container: Value, name: str) -> Values:
        return library.container_member(container, name)


@query
def _exported(engine: Engine, path: str) -> tuple[str, ...]:
    return tuple(engine.unit(path).code.extra or ())


def _submodule(engine: Engine, module: str, name: str) -> Values:
    child = submodule(engine, module, name)
    return (Value(values.MODULE, child),) if child else ()


def _entered(engine: Engine, manager: Value) -> Values:
    if manager.kind == values.SEQUENCE:  # A generator, under `contextmanager`.
        return manager.first
    for name in ("__enter__", "__aenter__") if manager.kind in values.OBJECTS else ():
        if methods(engine, manager, name):
            return operator_result(engine, manager, name)
    return (manager,)


def _decorated(engine: Engine, function: Values, returned: Values) -> Values:
    """A wrapper stands for the function inside it. An object that replaces it is seen as well."""
    return union([function, tuple([value for value in returned if value.kind in values.OBJECTS])])
