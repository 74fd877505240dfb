"""Lists a file's definitions, and the names that it exports."""

from typing import Any

from tree_sitter import Node

from codemem.indexer.languages.python.syntax import last_code, parts, string_value
from codemem.indexer.languages.python.traits import access_of
from codemem.schema.code import Definition


class DefinitionList:
    def __init__(self, source: bytes) -> None:
        self._source = source
        self.definitions: list[Definition] = []
        self.exported: list[str] | None = None  # `__all__`, if it is written out.
        self._counts: dict[str, int] = {}
        self._overloads: dict[str, int] = {}  # Where each symbol's latest `@overload` stub is.

    def add(
        self, kind: str, name: str, parent: int, named: Node, whole: Node, **traits: Any
    ) -> int:
        """Add a definition, in the place of its `@overload` stubs if it has any."""
        definitions = self.definitions
        symbol = f"{definitions[parent].symbol}.{name}" if parent >= 0 else name
        first_line, start_byte = whole.start_point.row + 1, whole.start_byte
        index = self._overloads.pop(symbol, len(definitions))
        if index == len(definitions):
            self._counts[symbol] = self._counts.get(symbol, 0) + 1
        elif index == len(definitions) - 1:
            first_line, start_byte = definitions[index].first_line, definitions[index].start_byte
        key = symbol if self._counts[symbol] == 1 else f"{symbol}#{self._counts[symbol]}"
        end = last_code(whole, self._source)
        lines = named.start_point.row + 1, first_line, end.end_point.row + 1
        place = kind, name, symbol, key, parent, *lines, start_byte, end.end_byte
        definitions[index : index + 1] = [Definition(*place, access=access_of(name), **traits)]
        return index

    def amend(self, index: int, **traits: Any) -> None:
        self.definitions[index] = self.definitions[index]._replace(**traits)

    def mark_overload(self, index: int) -> None:
        self._overloads[self.definitions[index].symbol] = index

    def export(self, statement: Node) -> None:
        """Read an assignment or an addition to `__all__`."""
        right = statement.child_by_field_name("right")
        items = [] if right is None else [right] if right.type == "string" else parts(right)
        names = [string_value(item) for item in items]
        if statement.type == "assignment":
            self.exported = []
        if None in names:
            self.exported = None
        elif self.exported is not None:
            self.exported += filter(None, names)
