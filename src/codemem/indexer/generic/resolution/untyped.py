"""When a method may be guessed, in languages where most receivers have no declared type."""

from codemem.indexer.generic import operations
from codemem.indexer.generic.resolution.packages import PackageRules
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.classes import lineage
from codemem.indexer.inference.dispatch import functions
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.functions import concrete, flags_of, header
from codemem.indexer.inference.values import Location, Value
from codemem.schema.code import STATIC


class UntypedRules(PackageRules):
    guesses_behind_libraries = True
    guesses_overrides = False
    common_methods = frozenset()  # `trusts_guess` decides, since it sees the receiver's name.

    def is_telling(self, name: str) -> bool:
        """Say whether a library is unlikely to have a method of this name."""
        return False

    def may_be_mixed_in(self, engine: Engine, class_name: str) -> bool:
        """Say whether classes may get its methods in a way that their definitions do not show."""
        return False

    def class_hint(self, unit: Unit, receiver: ir.Expression) -> str:
        if isinstance(receiver, ir.Name):  # A closure reads a variable from around it.
            receiver = unit.expressions[unit.scopes[receiver.scope].names.get(receiver.name, 0)]
        if isinstance(receiver, ir.Call) and not receiver.given:
            receiver = unit.expressions[receiver.callee]
        if isinstance(receiver, operations.First):
            receiver = unit.expressions[receiver.candidates[-1]]
        name: str = getattr(receiver, "name", "")
        return name.lstrip("@$").replace("_", "").lower().removeprefix("current")

    def trusts_guess(self, engine: Engine, unit: Unit, callee: ir.Member, method: Value) -> bool:
        """The receiver must be named after the class, or the method have a name of its own."""
        cls = method.receiver.place
        class_name = header(engine, *cls).name
        held = engine.evaluate(unit, callee.owner)
        is_known = any(map(_is_a_librarys, concrete(engine, held))) or (
            bool(held) and all(_is_of_another_class(engine, each, cls) for each in held)
        )
        if is_known and not self.may_be_mixed_in(engine, class_name):
            return False
        if flags_of(engine, method) & STATIC:
            is_alone = len(functions(engine, *cls, callee.name, 0)) == 1
            return is_alone and self.is_telling(callee.name)
        hint = self.class_hint(unit, unit.expressions[callee.owner])
        return self.is_telling(callee.name) or class_name.lower() == hint


def _is_a_librarys(value: Value) -> bool:
    is_of_a_class = value.kind == values.EXTERNAL and value.key.isalnum() and value.key[0].isupper()
    return is_of_a_class or value.kind in values.WRAPPERS


def _is_of_another_class(engine: Engine, value: Value, cls: Location) -> bool:
    """Say whether a value is an object of the project's that cannot be of this class."""
    return value.is_object and value.place not in lineage(engine, *cls)
