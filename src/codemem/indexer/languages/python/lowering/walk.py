"""The one context that handlers share."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from tree_sitter import Node

from codemem.indexer.inference import ir
from codemem.indexer.inference.builder import Builder, OpenScope
from codemem.indexer.inference.ir import FOREIGN, UNKNOWN
from codemem.indexer.languages.python.lowering.fields import FieldList
from codemem.indexer.languages.python.lowering.listing import DefinitionList
from codemem.indexer.languages.python.syntax import statements
from codemem.schema.code import CLASS

DEEPEST_NESTING = 150
QUOTES = b"'\""

_CONSTANTS = frozenset({"integer", "float", "true", "false", "none", "ellipsis", "comment"})
_EXITS = frozenset({"return_statement", "raise_statement"})
_NAMING = (ir.NAME, ir.DEFINITION, ir.IMPORT)


class NodeHandlers(NamedTuple):
    expressions: Mapping[str, Callable[["TreeWalk", Node], int]]
    statements: Mapping[str, Callable[["TreeWalk", Node], object]]


class Body:
    """What is gathered while the file, or one class or function, is read."""

    def __init__(self, definition: int = -1) -> None:
        self.definition = definition  # Its index in the listing.
        self.branches = 0
        self.yielded: list[int] = []
        self.outer_names: dict[str, OpenScope] = {}  # `global` and `nonlocal`


class TreeWalk:
    def __init__(self, source: bytes, handlers: NodeHandlers) -> None:
        self.source = source
        self._expressions, self._statements = handlers
        self.code = Builder()
        self.listing = DefinitionList(source)
        self.fields = FieldList(source, self.listing.definitions)
        self.body = Body()
        self.nesting = 0

    def block(self, node: Node | None) -> bool:
        """Read a run of statements, and say whether control can reach its end."""
        if node is None or self.too_deep(node):
            return True
        self.nesting += 1
        kind = ""
        for statement in statements(node):
            if (found := statement.type) != "comment":
                kind = found
                if handler := self._statements.get(kind):
                    handler(self, statement)
                else:
                    self.value(statement)
        self.nesting -= 1
        return kind not in _EXITS

    def value(self, node: Node | None) -> int:
        if node is None:
            return UNKNOWN
        kind = node.type
        if kind == "identifier":
            code = self.code
            name = self.source[node.start_byte : node.end_byte].decode()
            value = code.lookup(name)
            if code.operation(value) in _NAMING:
                code.note_read(value, node.start_point.row + 1)
            elif code.scope is code.file:  # There a name has already become what it holds.
                code.note_read(code.name("", name), node.start_point.row + 1)
            return value
        if kind in _CONSTANTS:
            return FOREIGN
        if self.nesting >= DEEPEST_NESTING and self.too_deep(node):
            return UNKNOWN
        self.nesting += 1
        value = self._expressions.get(kind, TreeWalk.operands)(self, node)
        self.nesting -= 1
        return value

    def operands(self, node: Node) -> int:
        """Read an expression whose parts matter, and whose own value does not."""
        for child in node.named_children:
            if child.type != "string" or self.source[child.start_byte] not in QUOTES:
                self.value(child)
        return FOREIGN

    def dotted(self, written: str) -> int:
        first, *rest = names = written.split(".")
        if not all(name.isidentifier() for name in names):
            return UNKNOWN
        value = self.code.lookup(first)
        for name in rest:
            value = self.code.member(value, name)
        return value

    def owner_and_name(self, attribute: Node) -> tuple[int, str]:
        children = attribute.children
        name = children[-1]
        return self.value(children[0]), self.source[name.start_byte : name.end_byte].decode()

    def own_class(self) -> int:
        around = (scope for scope in self.code.scope.outwards() if scope.kind == CLASS)
        return next((self.code.definition(scope.key) for scope in around), UNKNOWN)

    def text(self, node: Node) -> str:
        """Slicing the source is twice as fast as `Node.text`, which hot paths avoid."""
        return self.source[node.start_byte : node.end_byte].decode()

    def too_deep(self, node: Node) -> bool:
        if self.nesting < DEEPEST_NESTING:
            return False
        self.code.cut_short(line_of(node))
        return True


def line_of(node: Node) -> int:
    return node.start_point.row + 1
