"""The questions that a language answers its own way. Each has a default that knows nothing.

A hook may read the `unit` that it is given, and the paths and manifests of the tree. Whatever it
needs from another file must come through a `memo.query` (such as `names.file_member`) or through
`engine.declared`, or edits to that file would go unnoticed.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

from codemem.indexer.inference import dispatch, ir
from codemem.indexer.inference.engine import Engine, Entry, Unit
from codemem.indexer.inference.values import OUTSIDE, Location, Value, Values
from codemem.schema.code import Edge

Operation = Callable[[Engine, Unit, Any], Values]


class Rules:
    # What evaluates each operation that the front end adds with `ir.add_operations`.
    operations: Mapping[int, Operation] = {}
    # Members that run when a class is called. Bind constructors under one of these names.
    constructors: tuple[str, ...] = ("<init>",)
    # The member that runs when an object is called.
    call_operator = ""
    # Members that lead from an iterable object to its iterator, and from that to an element.
    iteration: tuple[str, str] = ("", "")
    # The member that runs when an object is subscripted.
    index_operator = ""
    # By operation of `Builder.note_implied`, the members that it runs.
    implied_methods: Mapping[str, tuple[str, ...]] = {}
    # The files of a folder see each other's names without imports.
    shares_folder = False
    # The member that runs when an object that a class holds is read.
    descriptor = ""
    # Functions that share a name are told apart by their arguments, and inherited side by side.
    overloads = False
    # A method may be declared away from its type, which `OpenScope.owner` then names.
    detached_methods = False
    # Members may come from outside a type and its bases. See `missing_member`.
    has_missing_members = False
    # A function may be called as a member of its first parameter. See `extensions`.
    has_extensions = False
    # A loop over a mapping yields its entries, each of which is known as the mapping itself.
    iterates_entries = False
    # A property is one definition, with its setter, and may be static or belong to no class.
    has_whole_properties = False
    # Redefining a concrete method hides it, and does not change what calls to it run.
    dispatches_abstract_only = False
    # A class may have several parts. See `further_parts`.
    partial = False
    # How many overrides of a concrete method still get a `dispatch` edge each.
    widest_dispatch = 8
    # The hooks learn which files exist only through queries owned by `memo.PATHS`. Otherwise
    # everything is resolved again when a file is added or removed.
    records_paths = False
    # A member that a class lacks may come from a subclass, or be assigned from outside.
    has_open_classes = True
    # Untyped parameters take the values that callers pass.
    follows_arguments = True
    # A guessed method brings its overrides with it.
    guesses_overrides = True
    # A method of an unknown object may be guessed from its name, unless the name is one of these.
    # None turns guessing off.
    common_methods: frozenset[str] | None = None
    # What comes out of a library counts as an unknown object too.
    guesses_behind_libraries = False
    guesses_properties = False  # So may a property that is read from it.
    has_static_properties = False  # Reading one from its class runs it.

    # Files

    def module_name(self, unit: Unit) -> str:
        return unit.namespace

    def prefix(self, unit: Unit) -> str:
        """Return what precedes a symbol in its fully qualified name."""
        return self.module_name(unit)

    def is_test(self, path: str) -> bool:
        return False

    def frameworks(self, unit: Unit) -> Iterable[str]:
        """Yield the module of each framework that a file shows to be in use."""
        return ()

    def declarations(self, unit: Unit) -> Iterable[Entry]:
        """Yield rows for `engine.declared`, from this file alone: say, its namespace's names."""
        return ()

    def import_targets(
        self, engine: Engine, unit: Unit, statement: ir.Import
    ) -> Iterable[tuple[str, Sequence[str]]]:
        """Yield each file that an import statement uses, with the symbols taken from it."""
        return ()

    def further_edges(self, engine: Engine, unit: Unit) -> Iterable[Edge]:
        """Yield edges that only this language has, such as CONTAINS."""
        return ()

    def passed_over(self, engine: Engine, unit: Unit) -> Collection[str]:
        """Return the files that are named like something which this one takes from outside."""
        return ()

    # Names

    def imported(self, engine: Engine, unit: Unit, specifier: str) -> Values:
        """Evaluate an IMPORT expression, usually to a MODULE or an EXTERNAL value."""
        return OUTSIDE

    def module_file(self, engine: Engine, module: str) -> str | None:
        """Return the file of the MODULE value that has this path."""
        return module

    def module_member(self, engine: Engine, module: Value, name: str) -> Values:
        """Look a name up in a MODULE value."""
        return ()

    def wildcard_member(self, engine: Engine, module: Value, name: str) -> Values:
        """The same, for a module whose names were all imported."""
        return self.module_member(engine, module, name)

    def free_name(self, engine: Engine, unit: Unit, name: str) -> Values:
        """Look up a name that the file neither binds nor imports: a sibling's, or a builtin."""
        return OUTSIDE

    def class_hint(self, unit: Unit, receiver: ir.Expression) -> str:
        """Return, in lower case, the class that an unknown object seems to be named after."""
        if not isinstance(receiver, ir.Name | ir.ParameterRead | ir.Member):
            return ""
        return receiver.name.replace("_", "").lower()

    def trusts_guess(self, engine: Engine, unit: Unit, callee: ir.Member, method: Value) -> bool:
        """Say whether a method that was found by its name is likely to be the one meant."""
        return True

    # Classes

    def further_parts(self, engine: Engine, unit: Unit, key: str) -> Iterable[Location]:
        """Yield the path and key of each other part of a partial or reopened class."""
        return ()

    def adds_members(self, base: Value) -> bool:
        """Say whether a base class from outside the project may bring members of its own."""
        return True

    def may_call_members(self, base: Value) -> bool:
        """Say whether such a base may call the members of the classes that extend it."""
        return self.adds_members(base)

    def missing_member(self, engine: Engine, owner: Value, name: str) -> Values:
        """Return a member that the owner does not declare, such as a nested class."""
        return ()

    def extensions(self, engine: Engine, unit: Unit, read: ir.Member) -> list[Value]:
        """Return the functions that a member stands for, where its owner has no such member."""
        return []

    def choose(
        self, engine: Engine, unit: Unit, candidates: list[Value], call: ir.Call
    ) -> list[Value]:
        """Keep the functions that a call's arguments select."""
        return candidates

    def accepts(self, engine: Engine, unit: Unit, method: Value, call: int) -> bool:
        """Say whether a method that was guessed can take a call's arguments."""
        return dispatch.accepts(engine, method, unit.call(call))

    def ancestors_outside(self, name: str) -> tuple[str, ...]:
        """Return a library's class and all its supertypes, or nothing if they are not known."""
        return ()

    def can_override(self, engine: Engine, one: Location, other: Location) -> bool:
        """Say whether one method can override another of the same name."""
        return True

    # Libraries

    def special(self, engine: Engine, unit: Unit, name: str, operands: tuple[int, ...]) -> Values:
        """Evaluate a SPECIAL expression."""
        return ()

    def external_type(self, name: str, arguments: list[Values]) -> Values:
        """Return the objects of a library's generic type, given the objects of its arguments."""
        return OUTSIDE

    def external_call(self, engine: Engine, unit: Unit, name: str, call: ir.Call) -> Values:
        """Return the result of a CALL expression whose callee is the EXTERNAL of this name."""
        return OUTSIDE

    def refined_result(self, engine: Engine, unit: Unit, call: ir.Call, found: Values) -> Values:
        """Add what a call's own arguments say of its result: a lambda, a class or a type."""
        return found

    def container_member(self, container: Value, name: str) -> Values:
        """Return a member of a SEQUENCE, MAPPING or TUPLE. A method is a CALLABLE value."""
        return OUTSIDE
