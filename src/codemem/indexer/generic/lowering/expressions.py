# mypy: ignore-errors
"""Lowers expressions and types. A type is an expression whose value is a class."""

import re
from typing import TYPE_CHECKING, ClassVar

from tree_sitter import Node

from codemem.indexer.generic.lowering.walk import Readers, Walk
from codemem.indexer.generic.outline import Outline
from codemem.indexer.generic.syntax import Match, dotted, parts_of
from codemem.indexer.inference import ir
from codemem.indexer.inference.ir import FOREIGN, UNKNOWN

if TYPE_CHECKING:
    from codemem.indexer.generic.language import GenericLanguage

_NAME_NODES = re.compile(
    r"identifier|name$|^(?:constant|this|self|super|base|relative_scope)|_variable$"
    r"|^(?:primitive|predefined|integral|floating_point|boolean|this|implicit)_type|^sized_type"
)
_UNTYPED = ("var", "auto", "any", "unknown", "dynamic", "mixed", "_")
_LAST_WORD = re.compile(r"\w*$")
_MOST_ELEMENTS = 16


class ExpressionReader(Walk):
    def __init__(self, outline: Outline, language: "GenericLanguage") -> None:
        super().__init__(outline, language)
        self.in_type = False
        self.notes_types = True
        self._is_name: dict[str, bool] = {}

    def value(self, node: Node | None) -> int:
        if node is None:
            return UNKNOWN
        if match := self.shapes.get(node.id):
            return self.shaped(match)
        if self.is_name(node):
            return self._name(node)
        return UNKNOWN if node.named_child_count and "string" not in node.type else FOREIGN

    def type(self, node: Node | None, is_annotation: bool = True) -> int:
        if node is None:
            return UNKNOWN
        outside = self.in_type, self.notes_types
        self.in_type, self.notes_types = True, is_annotation
        found = self.value(node)
        self.in_type, self.notes_types = outside
        return found

    def instance(self, node: Node | None) -> int:
        return self.code.wrap(ir.INSTANCE, self.type(node))

    def is_name(self, node: Node) -> bool:
        kind = node.type
        if kind not in self._is_name:
            self._is_name[kind] = bool(_NAME_NODES.search(kind))
        return self._is_name[kind]

    def applied(self, match: Match, is_annotation: bool = True) -> int:
        """Read a `@type` with its `@arguments`."""
        node = match.get("type")
        base = self.type(node, is_annotation)
        arguments = [self.type(part) for part in self._type_arguments(match)]
        if not arguments or base <= FOREIGN:
            return base
        name = _LAST_WORD.search(self.text(node)[-40:])
        return self.code.special(f"generic {name and name[0]}", base, *arguments)

    def _type_arguments(self, match: Match) -> list[Node]:
        return [part for part in parts_of(match.get("arguments")) if part.type != "lifetime"]

    def _name(self, node: Node) -> int:
        name, frame, code = self.text(node), self.names.top, self.code
        keyword = self.language.keywords.get(name)
        if keyword == "super":
            return code.wrap(ir.SUPER, frame.type)
        if keyword == "this" and not self.in_type:
            return frame.this
        if keyword:
            return code.wrap(ir.TYPE_OF, code.wrap(ir.SELF, frame.type))
        if self.in_type and name in _UNTYPED:
            return UNKNOWN
        value = self.names.read(name, self.in_type)
        if not (self.in_type or self.language.has_properties or name[:1].isupper()):
            return value
        return (
            value if self.names.local(name) and not self.in_type else self._noted(value, node, name)
        )

    def _noted(self, value: int, node: Node, name: str) -> int:
        """Note a name that may be a class or a property."""
        if self.in_type:
            if self.notes_types:
                self.code.note_annotation(value, self.line(node))
            return value
        expression = self.code.expressions[value]
        candidates = expression[2] if expression[:2] == (ir.SPECIAL, "first") else (value,)
        for candidate in candidates if self.language.has_properties else ():
            if self.code.expressions[candidate][0] == ir.MEMBER and candidate != value:
                self.code.note_read(candidate, self.line(node))
        if name[:1].isupper() or (self.language.has_properties and expression[0] == ir.MEMBER):
            self.code.note_read(value, self.line(node))
        return value

    def _path(self, match: Match) -> int:
        """Read a name with namespaces in it, or the first part of one. No variable hides it."""
        text = self.text(match.node)
        head, *rest = dotted(text).split(".")
        if text.startswith(("\\", "::")):
            value = self.code.add((ir.IMPORT, head))
        elif self.language.keywords.get(head) == "type":
            return self._name(match.node)
        else:
            value = self.names.read(head, is_type=True)
        for name in rest:
            value = self.code.member(value, name)
        return self._noted(value, match.node, text.rpartition(":")[2] if rest else head)

    def _member(self, match: Match) -> int:
        node = match.captures["name"][0]
        name = self.name_at(node, match)
        value = self.code.member(self._holder(match), name)
        return self._noted(value, node, name)

    def _holder(self, member: Match) -> int:
        owner = member.get("object")
        return self.value(owner) if owner else self.names.top.this

    def _operands(self, match: Match) -> list[Node]:
        return match.all("value") or parts_of(match.get("arguments") or match.node)[:_MOST_ELEMENTS]

    def _either(self, match: Match) -> int:
        if "arms" in match.tags:  # They have scopes of their own.
            self.sweep(match.node)
        return self.code.either([self.value(node) for node in self._operands(match)])

    def _held(self, node: Node) -> int:
        return self.instance(node) if self.in_type else self.value(node)

    def _container(self, expression: ir.Expression, contents: list[int]) -> int:
        value = self.code.add(expression, contents)
        return self.code.wrap(ir.TYPE_OF, value) if self.in_type else value

    def _sequence(self, match: Match) -> int:
        if node := match.get("type"):
            element = self.instance(node)
        else:
            element = self.code.either([self._held(node) for node in self._operands(match)])
        return self._container((ir.SEQUENCE, element), [element])

    def _mapping(self, match: Match) -> int:
        contents = [self.instance(match.get("key")), self.instance(match.get("value"))]
        return self._container((ir.MAPPING, *contents), contents)

    def _tuple(self, match: Match) -> int:
        nodes = self._operands(match)
        if len(nodes) == 1:
            return self.value(nodes[0])
        items = [self._held(node) for node in nodes]
        return self._container((ir.TUPLE, tuple(items)), items)

    def _index(self, match: Match) -> int:
        return self.code.index(self.value(match.get("object")), (FOREIGN,))

    def _field_type(self, match: Match) -> int:
        field = self.code.member(self.instance(match.get("type")), self.text(match.get("name")))
        return self.code.wrap(ir.TYPE_OF, field)

    def _type_of(self, match: Match) -> int:
        in_type, self.in_type = self.in_type, False
        value = self.value(match.get("value"))
        self.in_type = in_type
        return self.code.wrap(ir.TYPE_OF, value)

    def _cast(self, match: Match) -> int:
        return self.instance(match.get("type"))

    def _mention(self, match: Match) -> int:
        """Read `X.class` or `instanceof X`, which uses a class and holds none of its objects."""
        node = match.captures["type"][0]
        self.code.note_read(self.type(node, is_annotation=False), self.line(node))
        return self.code.special(f"literal {match.tags[0]}")

    EXPRESSIONS: ClassVar[Readers] = {
        "cast": _cast,
        "either": _either,
        "element": lambda self, m: self.code.wrap(ir.ELEMENT, self.value(m.get("value"))),
        "field_type": _field_type,
        "generic": lambda self, m: self.applied(m, self.notes_types),
        "index": _index,
        "literal": lambda self, m: self.code.special(f"literal {m.tags[0]}"),
        "mapping": _mapping,
        "member": _member,
        "mention": _mention,
        "path": _path,
        "qualified": _member,
        "read": lambda self, m: self._name(m.node),
        "same": lambda self, m: self.value(m.get("value")),
        "sequence": _sequence,
        "tuple": _tuple,
        "type_of": _type_of,
    }
