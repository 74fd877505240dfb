"""The one context that handlers share. It visits a file's matches in order, each once."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from typing import NamedTuple

from tree_sitter import Node

from codemem.indexer.generic.extra import Extra
from codemem.indexer.generic.habits import Habits
from codemem.indexer.generic.lowering.frames import Expectation, Frames
from codemem.indexer.generic.outline import SourceOutline
from codemem.indexer.generic.syntax import QueryMatch
from codemem.indexer.inference import ir
from codemem.indexer.inference.builder import Builder, OpenScope
from codemem.indexer.inference.ir import FOREIGN, UNKNOWN
from codemem.schema.code import CONSTANT, TYPE_ALIAS

DEEPEST = 100  # Keeps within Python's recursion limit. What lies deeper is not read.
SCOPE_ROLES = ("item", "lambda", "signature", "record", "block")
FILE_NODE = 0  # Stands for the file among the ids of nodes that open a scope.

_NAME_NODES = re.compile(
    r"identifier|name$|^(?:constant|this|self|super|base|relative_scope)|_variable$"
    r"|^(?:primitive|predefined|integral|floating_point|boolean|this|implicit)_type|^sized_type"
)


class Handlers(NamedTuple):
    name: Callable[["Walk", Node], int]  # For a bare name, which no pattern need match.
    expressions: Mapping[str, Callable[["Walk", QueryMatch], int]]  # A node has at most one.
    effects: tuple[str, ...]  # The expressions that matter even if their value is not used.
    statements: Mapping[str, Callable[["Walk", QueryMatch], None]]  # At one node, in this order.


class Walk:
    """A step is a statement or an effect. A handler may take the steps inside its node early."""

    def __init__(self, outline: SourceOutline, habits: Habits, handlers: Handlers) -> None:
        self.syntax, self.habits, self._handlers = outline.syntax, habits, handlers
        self.text = self.syntax.text
        self.code = Builder()
        self.frames = Frames(self.code)
        self.extra = Extra({}, [], [], [])

        # What the query found, by the id of each node.
        scoped = [item for item in outline.items if item.kind not in (CONSTANT, TYPE_ALIAS)]
        self.items = {part.node.id: part for item in scoped for part in (item, *item.overloads)}
        self.shapes = self.syntax.by_node(*handlers.expressions)
        for identity, item in self.items.items():
            self.shapes[identity] = QueryMatch(item.node, "item", [], {})
        self.patterns = self.syntax.by_node("pattern")
        # A call that wraps a function, such as `memo(() => ...)`, stands for that function.
        self.wrapped = {n.id: item.key for item in outline.items for n in item.match.all("bound")}

        # What the walk has learned, by the id of each node.
        self.values: dict[int, int] = {}
        self.defining_names: set[int] = set()
        self.expected: dict[int, Expectation] = {}

        # Where the walk is.
        self.depth = 0
        self.in_type = False
        self.notes_types = True  # A class that a type names is a reference to it.
        self.body_starts = 0  # Parameters past this byte belong to some nested type.
        self.leading: list[QueryMatch] = []  # Type parameters written before their definition.
        self.holders: dict[str, OpenScope] = {}  # Nameless classes, for members of functions.

        found = (self.syntax.by_node(role).values() for role in handlers.statements)
        statements = [match for matches in found for match in matches]
        effects = [match for match in self.shapes.values() if match.role in handlers.effects]
        self._steps = sorted(statements + effects, key=_position)
        self._starts = [step.node.start_byte for step in self._steps]
        self._pending: list[QueryMatch | None] = list(self._steps)

    # Steps

    def sweep(self, node: Node, until: int | None = None, only: str = "") -> None:
        """Take the steps within a node that have not been taken."""
        pending, end = self._pending, node.end_byte if until is None else until
        first = bisect_left(self._starts, node.start_byte)
        self.depth += 1
        for index in range(first, bisect_left(self._starts, end, first)):
            step = pending[index]
            if step is None or step.node.end_byte > end or (only and step.role != only):
                continue
            pending[index] = None
            if self.depth >= DEEPEST:
                self.code.cut_short(self.line(step.node))
            elif handler := self._handlers.statements.get(step.role):
                handler(self, step)
            else:
                self._shaped(step)
        self.depth -= 1

    def discard(self, node: Node, role: str) -> None:
        first = bisect_left(self._starts, node.start_byte)
        for index in range(first, bisect_left(self._starts, node.end_byte, first)):
            if self._steps[index].role == role:
                self._pending[index] = None

    @cached_property
    def hoisted(self) -> dict[int, list[QueryMatch]]:
        """The steps whose names hold for a whole scope, by the node of that scope."""
        roles = ("item", "declare") if self.habits.hoists_variables else ("item",)
        grouped = defaultdict(list)
        around: list[QueryMatch] = []
        for step in self._steps:
            while around and around[-1].node.end_byte <= step.node.start_byte:
                around.pop()
            if step.role in roles:
                grouped[around[-1].node.id if around else FILE_NODE].append(step)
            if step.role in SCOPE_ROLES:
                around.append(step)
        return grouped

    @cached_property
    def given_members(self) -> set[str]:
        """Each `name` of an assignment to `name.member` or `name.prototype.member`."""
        assignments = self.syntax.find("assign") if self.habits.hoists_variables else []
        targets = filter(None, (self.shapes.get(m.one("target").id) for m in assignments))
        return {self.text(target.get("object")).removesuffix(".prototype") for target in targets}

    # Values

    def value(self, node: Node | None) -> int:
        if node is None:
            return UNKNOWN
        if match := self.shapes.get(node.id):
            return self._shaped(match)
        if is_name(node):
            return self._handlers.name(self, node)
        return UNKNOWN if node.named_child_count and "string" not in node.type else FOREIGN

    def type(self, node: Node | None, is_annotation: bool = True) -> int:
        """Read a type, which is an expression whose value is a class."""
        if node is None:
            return UNKNOWN
        outside = self.in_type, self.notes_types
        self.in_type, self.notes_types = True, is_annotation
        found = self.value(node)
        self.in_type, self.notes_types = outside
        return found

    def instance(self, node: Node | None) -> int:
        return self.code.wrap(ir.INSTANCE, self.type(node))

    def _shaped(self, match: QueryMatch) -> int:
        identity = match.node.id
        value = self.values.get(identity)
        if value is None:
            if self.depth >= DEEPEST:
                self.code.cut_short(self.line(match.node))
                return UNKNOWN
            self.values[identity] = UNKNOWN
            self.depth += 1
            value = self.values[identity] = self._handlers.expressions[match.role](self, match)
            self.depth -= 1
        return value

    # Nodes

    def bare(self, node: Node) -> Node:
        """Look through parentheses and the like."""
        while (shape := self.shapes.get(node.id)) and shape.role == "same":
            node = shape.one("value")
        return node

    def name_at(self, node: Node, match: QueryMatch) -> str:
        """Read a node as the name of a member or variable, and never again as an expression."""
        self.values.setdefault(node.id, UNKNOWN)
        return self.habits.member_name(self.text(node), match)

    def line(self, node: Node) -> int:
        return self.syntax.line(node.start_byte)

    def point(self, offset: int) -> tuple[int, int]:
        """Return a line and a column."""
        return self.syntax.line(offset), offset - self.syntax.source.rfind(b"\n", 0, offset)


def is_name(node: Node) -> bool:
    return _is_name_type(node.type)


@cache
def _is_name_type(node_type: str) -> bool:
    return bool(_NAME_NODES.search(node_type))


def _position(step: QueryMatch) -> tuple[int, int]:
    return step.node.start_byte, -step.node.end_byte
