"""A definition, or something that holds definitions, while its file is being read."""

from dataclasses import dataclass, field

from tree_sitter import Node

from codemem.indexer.generic.syntax import QueryMatch
from codemem.schema.code import CLASS, CONSTANT, FUNCTION, TYPE_ALIAS

KINDS = (FUNCTION, CLASS, CONSTANT, TYPE_ALIAS)
# These shape the names of what they hold, and are not definitions themselves.
NAMESPACE = "namespace"
EXTENSION = "extension"  # More members for a type: `impl T`, `class << self`.
OBJECT = "object"  # An anonymous class or object literal.


@dataclass(eq=False, slots=True)
class OutlineItem:
    match: QueryMatch
    kind: str
    name: str
    parent: "OutlineItem | None"
    owner: str  # The type that a method declared away from it names.
    span: Node  # With what wraps it: `export`, `template <T>`.
    words: set[str]  # The modifiers and keywords before the name.
    docstring: str = ""
    decorators: tuple[str, ...] = ()
    start: Node | None = None  # The first decorator or overload signature, if before the span.
    symbol: str = ""
    key: str = ""
    index: int = -1  # Among the definitions.
    flags: int = 0
    access: str = ""  # As set by a modifier, a section or a statement.
    section: str = ""  # The access that members get from here on.
    branches: int = 0
    overloads: list["OutlineItem"] = field(default_factory=list)

    @property
    def node(self) -> Node:
        """The node that holds the parameters and body. A name may only be bound to it."""
        return self.match.get("value") or self.match.node

    @property
    def body(self) -> Node | None:
        return self.match.get("body") or self.node.child_by_field_name("body")

    @property
    def is_member(self) -> bool:
        return self.parent is not None and self.parent.kind in (CLASS, EXTENSION)

    @property
    def is_local(self) -> bool:
        return any(item.kind in (FUNCTION, OBJECT) for item in self.ancestors())

    def ancestors(self) -> list["OutlineItem"]:
        found, item = [], self.parent
        while item:
            found.append(item)
            item = item.parent
        return found
