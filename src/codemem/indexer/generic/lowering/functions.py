"""Lowers functions, lambdas and function types, each to a scope of its own."""

from functools import reduce

from tree_sitter import Node

from codemem.indexer.generic import operations
from codemem.indexer.generic.items import EXTENSION, OutlineItem
from codemem.indexer.generic.lowering.frames import NO_EXPECTATION, Expectation, Frame
from codemem.indexer.generic.lowering.parameters import expected_parameter
from codemem.indexer.generic.lowering.scopes import bound_name, contents, given_name
from codemem.indexer.generic.lowering.walk import Walk
from codemem.indexer.generic.spelling import qualify
from codemem.indexer.generic.syntax import QueryMatch
from codemem.indexer.inference import ir
from codemem.indexer.inference.ir import UNKNOWN
from codemem.schema.code import FUNCTION, STATIC

_ACCESS = {"private": ir.PRIVATE, "protected": ir.PROTECTED}


def named_function(walk: Walk, item: OutlineItem) -> int:
    is_member = walk.frames.top.is_class_body
    flags = item.flags | _ACCESS.get(item.access, 0)
    scope = _enter(walk, item.node, bound_name(walk, item), item.key, flags).scope
    if extended := item.match.get("extends"):
        _extend(walk, walk.type(extended))
    elif not walk.habits.keeps_this(item):
        _find_receiver(walk, item, is_member)
    contents(walk, item.match, item, is_function=True)
    walk.frames.leave()
    if "primary" in item.match.tags:  # Initialisers run in a primary constructor.
        walk.code.scope.caller = scope.key
    return walk.code.definition(scope.key)


def lambda_(walk: Walk, match: QueryMatch) -> int:
    """Read a function that is not a definition. It may still be a member, by its `@name`."""
    code, name = walk.code, given_name(walk, match)
    frame = _enter(walk, match.node, name)
    if "unbound" in match.tags:
        frame.this = UNKNOWN
    elif "receiver" in match.tags:
        given = match.get("object")
        receiver = walk.value(given) if given else expected_parameter(walk, operations.RECEIVER)
        frame.this, frame.shows_members = receiver, True
    elif "perhaps_receiver" in match.tags:  # The function that takes it decides.
        receivers = [expected_parameter(walk, operations.RECEIVER), frame.this]
        frame.this, frame.shows_members = operations.first(code, receivers), True
    if "it" in match.tags:
        walk.frames.declare(walk.habits.implicit_parameter, expected_parameter(walk, 0))
    contents(walk, match, is_function=True)
    if "self" in match.tags:
        frame.scope.declared = frame.type
    elif "reader" in match.tags:
        frame.scope.returned = [code.member(frame.this, f"@{name}")]
    walk.frames.leave()
    function = code.definition(frame.scope.key)
    if name:
        walk.frames.declare(name, code.call(function) if "lazy" in match.tags else function)
    return function


def signature(walk: Walk, match: QueryMatch) -> int:
    return walk.code.wrap(ir.TYPE_OF, lambda_(walk, match))


def _enter(walk: Walk, node: Node, name: str, key: str = "", flags: int = 0) -> Frame:
    code, outer = walk.code, walk.frames.top
    frame = walk.frames.enter(FUNCTION, name, key, flags)
    frame.expected = walk.expected.get(node.id, NO_EXPECTATION)
    if outer.is_class_body and outer.expected.type:  # A member of a literal whose type is known.
        member = code.member(code.wrap(ir.INSTANCE, outer.expected.type), name)
        frame.expected = Expectation(type=code.wrap(ir.TYPE_OF, member))
    return frame


def _extend(walk: Walk, extended: int) -> None:
    frame = walk.frames.top
    frame.scope.parameters.append(ir.Parameter("this", ir.RECEIVER, extended, None))
    frame.type, frame.this = extended, walk.code.wrap(ir.INSTANCE, extended)
    frame.shows_members = True


def _find_receiver(walk: Walk, item: OutlineItem, is_member: bool) -> None:
    """Set what `this` is in the function that has just been opened."""
    code, frame = walk.code, walk.frames.top
    if not is_member and (holder := walk.holders.get(item.owner or item.name)):
        frame.type = code.definition(holder.key)
    elif item.owner and walk.habits.has_detached_methods:
        head, *rest = item.owner.split(".")
        outermost = walk.frames.read(head, is_type=True)
        frame.type = frame.scope.owner = reduce(code.member, rest, outermost)
        frame.namespace = qualify(frame.namespace, item.owner)
        frame.shows_members = walk.habits.implicit_this
    elif item.parent and item.parent.kind == EXTENSION and item.parent.name:
        frame.scope.owner = frame.type
    elif not is_member:
        return
    frame.this = code.wrap(ir.SELF, frame.type)
    if item.flags & STATIC and walk.habits.has_class_receiver:
        frame.this = code.wrap(ir.TYPE_OF, frame.this)
