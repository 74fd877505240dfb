"""Lists fields: what a class body assigns, what methods set, and a module's own variables."""

from tree_sitter import Node

from codemem.indexer.languages.python.syntax import last_code, parts, text
from codemem.indexer.languages.python.traits import access_of
from codemem.schema.code import CLASS, CONSTRUCTOR, FIELD, METHOD, Definition

_IN_BODY, _IN_CONSTRUCTOR, _IN_METHOD = range(3)  # Where a field stands, by preference.


class FieldList:
    def __init__(self, source: bytes, definitions: list[Definition]) -> None:
        self._source = source
        self._definitions = definitions
        self._found: dict[str, tuple[int, Definition]] = {}

    def note(self, statement: Node, target: Node, within: int) -> None:
        """Read one target of an assignment in the body of the definition at an index."""
        around, kind = self._definitions[within], target.type
        if kind == "identifier":
            if around.kind == CLASS:
                self._add(statement, target, within, _IN_BODY)
        elif kind == "attribute":
            receiver, *_, name = target.children
            if around.flags & METHOD and text(receiver) in ("self", "cls"):
                rank = _IN_CONSTRUCTOR if around.flags & CONSTRUCTOR else _IN_METHOD
                self._add(statement, name, around.parent, rank)
        elif kind in ("pattern_list", "tuple_pattern"):
            for part in parts(target):
                if part.type != "tuple_pattern":
                    self.note(statement, part, within)

    def note_global(self, statement: Node, target: Node) -> None:
        self._add(statement, target, -1, _IN_BODY)

    def fields(self) -> list[Definition]:
        """A name that is also a method's or a property's is not a field."""
        defined = {definition.symbol for definition in self._definitions}
        fields = (field for symbol, (_, field) in self._found.items() if symbol not in defined)
        return sorted(fields, key=lambda field: field.start_byte)

    def _add(self, statement: Node, named: Node, owner: int, rank: int) -> None:
        name = text(named)
        symbol = f"{self._definitions[owner].symbol}.{name}" if owner >= 0 else name
        if symbol not in self._found or rank < self._found[symbol][0]:
            end = last_code(statement, self._source)
            rows = named.start_point.row, statement.start_point.row, end.end_point.row
            line, first_line, last_line = (row + 1 for row in rows)
            place = line, first_line, last_line, statement.start_byte, end.end_byte
            field = Definition(FIELD, name, symbol, symbol, owner, *place, access=access_of(name))
            self._found[symbol] = rank, field
