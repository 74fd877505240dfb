"""Lombok writes the getters and setters of a class's fields."""

import re
from collections.abc import Iterator

from codemem.indexer.frameworks.framework import Entry, Framework
from codemem.indexer.frameworks.reading import places
from codemem.indexer.frameworks.view import Codebase, File, Named
from codemem.indexer.inference import values
from codemem.indexer.inference.values import Value, Values, holding
from codemem.schema.code import FIELD, Edge

_ACCESSOR = r"(get|is|set)([A-Z])(\w*)"


class Lombok(Framework):
    def declarations(self, file: File) -> Iterator[Entry]:
        if file.imports("lombok"):
            yield ("uses lombok", file.path), True

    def inherited_member(self, codebase: Codebase, owner: Value, name: str) -> Values:
        field = None if name.startswith("set") else _field(codebase, owner, name)
        held = codebase.member((owner,), field.key.rpartition(".")[2]) if field else ()
        return holding(values.CALLABLE, held) if held else ()

    def additions(self, file: File) -> Iterator[Edge]:
        for callee, calls in file.callees():
            for call in calls if re.match(_ACCESSOR, callee.name) else ():
                fields = (_field(file.codebase, owner, call.name) for owner in call.receiver.held)
                label = "written" if call.name.startswith("set") else "read"
                yield from call.uses(places(filter(None, fields)), label)


FRAMEWORK = Lombok()


def _field(codebase: Codebase, owner: Value, method: str) -> Named | None:
    if not (owner.is_object and (found := re.match(_ACCESSOR, method))):
        return None
    members = codebase.members_of(owner.place)
    field = members.get(found[2].lower() + found[3]) if found[0] not in members else None
    is_written = field and field.kind == FIELD and codebase.is_declared("uses lombok", field.path)
    return field if is_written else None
