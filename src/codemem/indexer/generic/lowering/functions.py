# mypy: ignore-errors
"""Lowers functions, lambdas and function types, each to a scope of its own."""

from functools import reduce
from typing import ClassVar

from tree_sitter import Node

from codemem.indexer.generic.lowering.frames import qualify
from codemem.indexer.generic.lowering.scopes import ScopeReader
from codemem.indexer.generic.lowering.walk import Readers
from codemem.indexer.generic.outline import EXTENSION, Item
from codemem.indexer.generic.syntax import Match
from codemem.indexer.inference import ir
from codemem.indexer.inference.builder import OpenScope
from codemem.indexer.inference.ir import UNKNOWN
from codemem.schema.code import FUNCTION, STATIC


class FunctionReader(ScopeReader):
    def named_function(self, item: Item) -> int:
        is_member = self.names.in_class
        scope = self._enter(item.node, self.bound_name(item), item.key, item.flags)
        if extended := item.match.get("extends"):
            self._extend(self.type(extended))
        elif not self.language.keeps_this(item):
            self._find_receiver(item, is_member)
        self.contents(item.match, item, is_function=True)
        self.names.leave()
        if "primary" in item.match.tags:  # Initialisers run in a primary constructor.
            self.code.scope.caller = scope.key
        return self.code.definition(scope.key)

    def _lambda(self, match: Match) -> int:
        """Read a function that is not a definition. It may still be a member, by its `@name`."""
        code, name = self.code, self.given_name(match)
        scope, frame = self._enter(match.node, name), self.names.top
        if "unbound" in match.tags:
            frame.this = UNKNOWN
        elif "receiver" in match.tags:
            frame.this, frame.shows_members = self.callback_parameter(0), True
        elif "it" in match.tags:
            self.names.declare("it", self.callback_parameter(0))
        self.contents(match, is_function=True)
        if "self" in match.tags:
            scope.declared = frame.type
        elif "reader" in match.tags:
            scope.returned = [code.member(frame.this, f"@{name}")]
        self.names.leave()
        if name:
            self.names.declare(name, code.definition(scope.key))
        return code.definition(scope.key)

    def _enter(self, node: Node, name: str, key: str = "", flags: int = 0) -> OpenScope:
        code, literal = self.code, self.names.top.expected[0] if self.names.in_class else UNKNOWN
        frame = self.names.enter(FUNCTION, name, key, flags)
        frame.expected = self.expected.get(node.id, (UNKNOWN, -1))
        if literal:  # A member of an object literal whose type is known.
            member = code.member(code.wrap(ir.INSTANCE, literal), name)
            frame.expected = code.wrap(ir.TYPE_OF, member), -1
        return frame.scope

    def _extend(self, extended: int) -> None:
        frame = self.names.top
        frame.scope.parameters.append(("this", ir.RECEIVER, extended, None))
        frame.type, frame.this = extended, self.code.wrap(ir.INSTANCE, extended)
        frame.shows_members = True

    def _find_receiver(self, item: Item, is_member: bool) -> None:
        """Set what `this` is in the function that has just been opened."""
        code, frame = self.code, self.names.top
        if not is_member and (holder := self.holders.get(item.owner or item.name)):
            frame.type = code.definition(holder.key)
        elif item.owner and self.language.has_detached_methods:
            head, *rest = item.owner.split(".")
            frame.type = frame.scope.owner = reduce(
                code.member, rest, self.names.read(head, is_type=True)
            )
            frame.namespace = qualify(frame.namespace, item.owner)
            frame.shows_members = self.language.implicit_this
        elif item.parent and item.parent.kind == EXTENSION and item.parent.name:
            frame.scope.owner = frame.type
        elif not is_member:
            return
        frame.this = code.wrap(ir.SELF, frame.type)
        if item.flags & STATIC and self.language.has_class_receiver:
            frame.this = code.wrap(ir.TYPE_OF, frame.this)

    EXPRESSIONS: ClassVar[Readers] = ScopeReader.EXPRESSIONS | {
        "lambda": _lambda,
        "signature": lambda self, m: self.code.wrap(ir.TYPE_OF, self._lambda(m)),
    }
