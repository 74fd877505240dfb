"""What a framework adds to a language's rules. `indexer/frameworks` has a file for each.

A framework sees a file's expressions, with their string literals and decorators (`literals` reads
them), and is bound by the terms that `rules` states. It is asked nothing in a project that imports
none of its packages.
"""

from collections.abc import Iterable

from codemem.indexer.inference import ir
from codemem.indexer.inference.engine import Engine, Entry, Unit
from codemem.indexer.inference.values import Value, Values
from codemem.schema.code import Edge, Node


class Framework:
    # Types. An empty answer leaves the question to the language.

    def parameter(self, engine: Engine, unit: Unit, function: str, name: str) -> Values:
        """Return what is passed to a parameter whose declaration does not say."""
        return ()

    def external_call(self, engine: Engine, unit: Unit, name: str, call: ir.Call) -> Values:
        """Return the result of calling the EXTERNAL of this name."""
        return ()

    def inherited_member(self, engine: Engine, owner: Value, name: str) -> Values:
        """Return a member that a class, or its object, gets from a base outside the project."""
        return ()

    # The graph

    def rows(self, engine: Engine, unit: Unit) -> Iterable[Entry]:
        """Yield rows for `engine.learned`: what other files need to know of this one."""
        return ()

    def nodes(self, engine: Engine, unit: Unit) -> Iterable[Node]:
        return ()

    def edges(self, engine: Engine, unit: Unit) -> Iterable[Edge]:
        return ()
