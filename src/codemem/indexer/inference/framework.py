"""What a framework adds to a language's rules. `indexer/frameworks` has a file for each.

A framework sees a file's expressions, with their string literals and decorators (`literals` reads
them), and is bound by the terms that `rules` states. It is asked nothing in a project that imports
none of its packages.
"""

from collections.abc import Iterable

from codemem.indexer.inference import ir
from codemem.indexer.inference.engine import Engine, Entry, Unit
from codemem.indexer.inference.values import Value, Values
from codemem.schema.code import Edge, Node, Request


class Framework:
    methods: frozenset[str] = frozenset()

    # Types. An empty answer leaves the question to the language.

    def parameter(self, engine: Engine, unit: Unit, function: str, name: str) -> Values:
        """Return what is passed to a parameter whose declaration does not say."""
        return ()

    def external_call(self, engine: Engine, unit: Unit, name: str, call: ir.Call) -> Values:
        """Return the result of calling the EXTERNAL of this name."""
        return ()

    def external_type(self, name: str, arguments: list[Values]) -> Values:
        """Return the objects of a generic type of the framework's."""
        return ()

    def method_result(self, engine: Engine, unit: Unit, name: str, call: ir.Call) -> Values:
        """Return the result of a call that has one of the names `methods`, and is not ours."""
        return ()

    def container_member(self, engine: Engine, container: Value, name: str) -> Values:
        """Return a member of a container that has a key, which only a framework gives it."""
        return ()

    def called(self, engine: Engine, unit: Unit, function: Value, call: ir.Call) -> Values:
        """The same for the result of a CALLABLE that has a key."""
        return ()

    def inherited_member(self, engine: Engine, owner: Value, name: str) -> Values:
        """Return a member that a class, or its object, gets from outside the project's source."""
        return ()

    def outside_member(self, engine: Engine, owner: Value, name: str) -> Values:
        """Return an object of the project's that an object from outside holds."""
        return ()

    # The graph

    def knows_hooks_of(self, base: str) -> bool:
        """Say whether `additions` has every method that a base class of this name calls."""
        return False

    def declarations(self, unit: Unit) -> Iterable[Entry]:
        """Yield rows for `engine.declared`, from this file alone."""
        return ()

    def rows(self, engine: Engine, unit: Unit) -> Iterable[Entry]:
        """Yield rows for `engine.learned`: in the last round of learning."""
        return ()

    def additions(self, engine: Engine, unit: Unit) -> Iterable[Node | Edge | Request]:
        return ()
