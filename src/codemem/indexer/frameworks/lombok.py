"""Lombok writes the getters and setters of a class's fields."""

import re
from collections.abc import Iterator

from codemem.indexer.frameworks.reading import held_by, receiver_of, uses_at
from codemem.indexer.inference import values
from codemem.indexer.inference.engine import Engine, Entry, Unit, declared_set
from codemem.indexer.inference.framework import Framework
from codemem.indexer.inference.members import member
from codemem.indexer.inference.values import Value, Values, holding
from codemem.indexer.inference.variables import Named, members_by_name
from codemem.schema.code import FIELD, Edge

_ACCESSOR = r"(get|is|set)([A-Z])(\w*)"


class Lombok(Framework):
    def declarations(self, unit: Unit) -> Iterator[Entry]:
        if any(statement.specifier.startswith("lombok") for statement in unit.code.imports):
            yield ("uses lombok", unit.path), True

    def inherited_member(self, engine: Engine, owner: Value, name: str) -> Values:
        field = _field(engine, owner, name) if not name.startswith("set") else None
        held = member(engine, (owner,), field.key.rpartition(".")[2]) if field else ()
        return holding(values.CALLABLE, held) if held else ()

    def additions(self, engine: Engine, unit: Unit) -> Iterator[Edge]:
        for index in unit.code.calls:
            name = unit.written_name(index)
            is_accessor = re.match(_ACCESSOR, name)
            for owner in (
                held_by(engine, unit, receiver_of(unit, unit.call(index))) if is_accessor else ()
            ):
                if field := _field(engine, owner, name):
                    yield from uses_at(
                        unit, index, [field[1:]], "written" if name[0] == "s" else "read"
                    )


FRAMEWORK = Lombok()


def _field(engine: Engine, owner: Value, method: str) -> Named | None:
    if not (owner.is_object and (found := re.match(_ACCESSOR, method))):
        return None
    members = members_by_name(engine, *owner.place)
    field = members.get(found[2].lower() + found[3]) if found[0] not in members else None
    is_written = field and field.kind == FIELD and declared_set(engine, "uses lombok", field.path)
    return field if is_written else None
