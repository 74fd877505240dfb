"""What a framework may add to a language's rules, and how inference asks those that are in use."""

import re
from collections.abc import Iterable, Iterator

from codemem.indexer.frameworks.view import Codebase, Expression, File
from codemem.indexer.inference import ir
from codemem.indexer.inference.calls import runnable
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.tables import Entry as Entry
from codemem.indexer.inference.values import HANDLE, Value, Values
from codemem.indexer.plugins import imported
from codemem.schema.code import Edge, Node, Request

Addition = Node | Edge | Request
ROUTER_CLASS = "Router|Blueprint|Flask|App|Api|API"  # In the names of a project's own.


class Framework:
    """It is asked nothing in a project that imports none of its packages."""

    methods: frozenset[str] = frozenset()
    router_classes: frozenset[str] = frozenset()  # Those that a project may extend.
    naming: frozenset[str] = frozenset()  # The calls that give the URL of a route, by its name.

    # Types. An empty answer leaves the question to the language.

    def parameter(self, file: File, function: str, name: str) -> Values:
        """Return what is passed to a parameter whose declaration does not say."""
        return ()

    def method_result(self, call: Expression) -> Values:
        """Return the result of a call that has one of the names `methods`, and is not ours."""
        return ()

    def called(self, function: Value, call: Expression) -> Values:
        """The same for a CALLABLE that has a key, which only a framework gives it."""
        return ()

    def external_type(self, name: str, arguments: list[Values]) -> Values:
        """Return the objects of a generic type of the framework's."""
        return ()

    def container_member(self, container: Value, name: str) -> Values:
        """Return a member of a container that has a key."""
        return ()

    def inherited_member(self, codebase: Codebase, owner: Value, name: str) -> Values:
        """Return a member that a class, or its object, gets from outside the project's source."""
        return ()

    def outside_member(self, codebase: Codebase, owner: Value, name: str) -> Values:
        """Return an object of the project's that an object from outside holds."""
        return ()

    # The graph

    def knows_hooks_of(self, base: str) -> bool:
        """Say whether `additions` has every method that a base class of this name calls."""
        return False

    def declarations(self, file: File) -> Iterable[Entry]:
        """Yield topics and rows for `Codebase.declared`, from what this file spells out."""
        return ()

    def rows(self, file: File) -> Iterable[Entry]:
        """Yield those for `Codebase.learned`, once types are known."""
        return ()

    def additions(self, file: File) -> Iterable[Addition]:
        return ()


class InUse:
    """The frameworks that a project uses. The first to know a type decides."""

    def __init__(self, modules: Iterable[str]) -> None:
        self._all: list[Framework] = [imported(module, "FRAMEWORK") for module in modules]
        self._methods = {name for each in self._all for name in each.methods}
        self._router_classes = {name for each in self._all for name in each.router_classes}
        self.naming = {name for each in self._all for name in each.naming}

    def parameter(self, engine: Engine, unit: Unit, function: str, name: str) -> Values:
        file = File(unit, engine)
        return _first(each.parameter(file, function, name) for each in self._all)

    def method_result(self, engine: Engine, unit: Unit, called: Values, call: ir.Call) -> Values:
        name = unit.written_name(call.callee) if self._methods else ""
        if name not in self._methods or runnable(engine, called):
            return ()
        seen = Expression(File(unit, engine), call)
        return _first(each.method_result(seen) for each in self._all if name in each.methods)

    def router_made(self, engine: Engine, unit: Unit, made: Value, call: ir.Call) -> Values:
        """An object of a project's own class of router is a router too."""
        if not self._router_classes or not re.search(ROUTER_CLASS, made.key):
            return ()
        bases = Codebase(engine).outside_bases(made.place)
        is_router = any(base.rpartition(".")[2] in self._router_classes for base in bases)
        return (Value(HANDLE, *Expression(File(unit, engine), call).place),) if is_router else ()

    def called(self, engine: Engine, unit: Unit, function: Value, call: ir.Call) -> Values:
        seen = Expression(File(unit, engine), call)
        return _first(each.called(function, seen) for each in self._all)

    def external_type(self, name: str, arguments: list[Values]) -> Values:
        return _first(each.external_type(name, arguments) for each in self._all)

    def container_member(self, container: Value, name: str) -> Values:
        return _first(each.container_member(container, name) for each in self._all)

    def inherited_member(self, engine: Engine, owner: Value, name: str) -> Values:
        codebase = Codebase(engine)
        return _first(each.inherited_member(codebase, owner, name) for each in self._all)

    def outside_member(self, engine: Engine, owner: Value, name: str) -> Values:
        codebase = Codebase(engine)
        return _first(each.outside_member(codebase, owner, name) for each in self._all)

    def knows_hooks_of(self, base: str) -> bool:
        return any(each.knows_hooks_of(base) for each in self._all)

    def declarations(self, unit: Unit) -> list[Entry]:
        return [row for each in self._all for row in each.declarations(File(unit, None))]

    def rows(self, engine: Engine, unit: Unit) -> list[Entry]:
        return [row for each in self._all for row in each.rows(File(unit, engine))]

    def additions(self, engine: Engine, unit: Unit) -> set[Addition]:
        return {added for each in self._all for added in each.additions(File(unit, engine))}


def _first(answers: Iterator[Values]) -> Values:
    return next(filter(None, answers), ())
