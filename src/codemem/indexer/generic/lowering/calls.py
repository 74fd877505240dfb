"""Lowers calls, and tells the functions passed to one what is expected of them."""

from typing import NamedTuple

from tree_sitter import Node

from codemem.indexer.generic import operations
from codemem.indexer.generic.lowering.frames import NO_EXPECTATION, Expectation
from codemem.indexer.generic.lowering.names import owner_of
from codemem.indexer.generic.lowering.walk import DEEPEST, Walk, is_name
from codemem.indexer.generic.spelling import APART, CONSTRUCTOR_NAME
from codemem.indexer.generic.syntax import QueryMatch, parts_of
from codemem.indexer.inference import ir
from codemem.indexer.inference.ir import UNKNOWN

_Keywords = tuple[tuple[str, int], ...]


class Callee(NamedTuple):
    value: int
    node: Node  # The call counts as being on this node's line.


def call(walk: Walk, match: QueryMatch) -> int:
    if "word" in match.tags and walk.frames.local(walk.text(match.node)):
        return walk.frames.read(walk.text(match.node))
    for node in match.all("absorbed"):
        walk.values[node.id] = UNKNOWN
    code, in_type, walk.in_type = walk.code, walk.in_type, False
    if walk.depth > DEEPEST // 2:
        _unwind_chain(walk, match)
    callee = _callee(walk, match)
    arguments, keywords = _arguments(walk, callee.value, match)
    if types := parts_of(match.get("types")) + match.all("type_argument"):
        keywords += ((ir.TYPE_ARGUMENTS, _type_arguments(walk, types)),)
    if walk.habits.family.kept_calls.fullmatch(walk.text(callee.node)):
        keywords += (
            code.extent(walk.point(callee.node.start_byte), walk.point(match.node.end_byte - 1)),
        )
    value = code.call(callee.value, arguments, keywords, walk.line(callee.node))
    walk.in_type = in_type
    if body := match.get("body"):  # An anonymous subclass.
        walk.expected[body.id] = Expectation(type=callee.value)
        return code.wrap(ir.INSTANCE, walk.value(body))
    if wrapped := walk.wrapped.get(match.node.id):
        return code.definition(wrapped)
    return UNKNOWN if "reference" in match.tags else value


def _type_arguments(walk: Walk, nodes: list[Node]) -> int:
    types = tuple(map(walk.type, nodes))
    if not walk.code.scope.caller:  # Only a function has annotations.
        for named, node in zip(types, nodes, strict=True):
            walk.code.note_read(named, walk.line(node))
    return walk.code.tuple_of(types)


def _unwind_chain(walk: Walk, match: QueryMatch) -> None:
    """Read the links of `a.b().c()` from the first, so that a long chain is not too deep."""
    links: list[Node] = []
    link: QueryMatch | None = match
    while (
        link
        and link.role in ("call", "member")
        and (inner := link.get("object") or link.get("callee"))
    ):
        link = None if inner.id in walk.values else walk.shapes.get(inner.id)
        if link and link.role == "call":
            links.append(inner)
    for node in reversed(links):
        walk.value(node)


def unread(walk: Walk, node: Node) -> Callee:
    """Lower what is called or assigned to, without noting it as a read as well."""
    shape = walk.shapes.get(node.id)
    if shape and shape.role in ("member", "qualified") and node.id not in walk.values:
        name = shape.one("name")
        walk.values[node.id] = UNKNOWN
        spelled = walk.name_at(name, shape).removesuffix(APART)
        return Callee(walk.code.member(owner_of(walk, shape), spelled), name)
    if shape and shape.role == "path":
        return Callee(walk.type(node, is_annotation=False), node)
    if shape is None and is_name(node) and walk.text(node) not in walk.habits.keywords:
        return Callee(walk.frames.read(walk.text(node)), node)
    return Callee(walk.value(node), node)


def _callee(walk: Walk, match: QueryMatch) -> Callee:
    if node := match.get("name"):
        return Callee(_named(walk, match, node), node)
    if node := match.get("type"):
        return Callee(walk.type(node, is_annotation=False), node)
    if node := match.get("callee"):
        return unread(walk, node)
    return Callee(_implied(walk, match), match.node)


def _named(walk: Walk, match: QueryMatch, node: Node) -> int:
    code, frames, name = walk.code, walk.frames, walk.name_at(node, match)
    if owner := match.get("object"):
        held = walk.value(owner)
        return code.member(code.wrap(ir.ELEMENT, held) if "element" in match.tags else held, name)
    if "own" in match.tags:
        candidates = [code.member(frames.top.this, name), frames.global_name(name)]
        return operations.first(code, candidates)
    is_variable = "local" in match.tags and frames.local(walk.text(node))
    return frames.read(walk.text(node) if is_variable else name)


def _implied(walk: Walk, match: QueryMatch) -> int:
    """Find the callee of `new()`, `this(...)` or `super(...)`."""
    code, frame = walk.code, walk.frames.top
    if "expected" in match.tags:
        return walk.expected.get(match.node.id, NO_EXPECTATION).type
    if like := match.get("like"):  # `cart = new()`
        return operations.class_of(code, walk.frames.read(walk.text(like)))
    if "own" in match.tags:
        return frame.this
    receiver = code.wrap(ir.SUPER if "super" in match.tags else ir.SELF, frame.type)
    if "same" not in match.tags:
        return code.member(receiver, CONSTRUCTOR_NAME)
    return code.member(receiver, next((s.name for s in frame.scope.outwards() if s.name), ""))


def _arguments(walk: Walk, callee: int, match: QueryMatch) -> tuple[tuple[int, ...], _Keywords]:
    if "reference" in match.tags:
        return (operations.spread(walk.code),), ()
    nodes, keywords = parts_of(match.get("arguments")) + match.all("argument"), []
    while nodes and (shape := walk.shapes.get(nodes[-1].id)) and shape.get("keyword"):
        keyword = walk.habits.member_name(walk.text(shape.get("keyword")), shape)
        keywords.append((keyword, walk.value(nodes.pop())))
    nodes += match.all("block")
    return _positional(walk, callee, [walk.bare(node) for node in nodes]), tuple(keywords)


def _positional(walk: Walk, callee: int, nodes: list[Node]) -> tuple[int, ...]:
    """Read functions last: the other arguments help to say what their parameters hold."""
    shapes = (walk.shapes.get(node.id) for node in nodes)
    late = [n for n, shape in enumerate(shapes) if shape and shape.role in ("lambda", "item")]
    arguments = [UNKNOWN if n in late else walk.value(node) for n, node in enumerate(nodes)]
    call_so_far = walk.code.call(callee, tuple(arguments)) if late else UNKNOWN
    for position in late:
        walk.expected[nodes[position].id] = Expectation(call=call_so_far, argument=position)
        arguments[position] = walk.value(nodes[position])
    return tuple(arguments)
