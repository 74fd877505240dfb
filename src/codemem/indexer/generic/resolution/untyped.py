"""When a method may be guessed, in languages where most receivers have no declared type."""

from codemem.indexer.generic import operations
from codemem.indexer.generic.resolution.packages import PackageRules
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.functions import concrete, flags_of, header
from codemem.indexer.inference.values import Value
from codemem.schema.code import STATIC


class UntypedRules(PackageRules):
    guesses_behind_libraries = True
    common_methods = frozenset()  # `trusts_guess` decides, since it sees the receiver's name.

    def is_telling(self, name: str) -> bool:
        """Say whether a library is unlikely to have a method of this name."""
        return False

    def may_be_added_to_library(self, engine: Engine, class_name: str) -> bool:
        return False

    def class_hint(self, unit: Unit, receiver: ir.Expression) -> str:
        if isinstance(receiver, ir.Name):  # A closure reads a variable from around it.
            receiver = unit.expressions[unit.scopes[receiver.scope].names.get(receiver.name, 0)]
        if isinstance(receiver, ir.Call):
            receiver = unit.expressions[receiver.callee]
        if isinstance(receiver, operations.First):
            receiver = unit.expressions[receiver.candidates[-1]]
        name: str = getattr(receiver, "name", "")
        return name.lstrip("@$").replace("_", "").lower().removeprefix("current")

    def trusts_guess(self, engine: Engine, unit: Unit, callee: ir.Member, method: Value) -> bool:
        """The receiver must be named after the class, or the method have a name of its own."""
        class_name = header(engine, *method.receiver.place).name
        receivers = concrete(engine, engine.evaluate(unit, callee.owner))
        is_a_librarys = any(map(_is_known_as_a_librarys, receivers))
        if is_a_librarys and not self.may_be_added_to_library(engine, class_name):
            return False
        is_named_so = class_name.lower() == self.class_hint(unit, unit.expressions[callee.owner])
        return self.is_telling(callee.name) or (
            is_named_so and not flags_of(engine, method) & STATIC
        )


def _is_known_as_a_librarys(value: Value) -> bool:
    is_of_its_class = (
        value.kind == values.EXTERNAL and value.key.isalnum() and value.key[0].isupper()
    )
    return is_of_its_class or value.kind in values.WRAPPERS
