"""Lowers names: bare ones, members, and paths through namespaces."""

from tree_sitter import Node

from codemem.indexer.generic import operations
from codemem.indexer.generic.lowering.walk import Walk
from codemem.indexer.generic.syntax import QueryMatch, dotted
from codemem.indexer.inference import ir
from codemem.indexer.inference.ir import UNKNOWN

_UNTYPED = ("var", "auto", "any", "unknown", "dynamic", "mixed", "_")


def name(walk: Walk, node: Node) -> int:
    text, frame, code = walk.text(node), walk.frames.top, walk.code
    keyword = walk.habits.keywords.get(text)
    if keyword == "super":
        return code.wrap(ir.SUPER, frame.type)
    if keyword == "this" and not walk.in_type:
        return frame.this
    if keyword:
        return code.wrap(ir.TYPE_OF, code.wrap(ir.SELF, frame.type))
    if walk.in_type and text in _UNTYPED:
        return UNKNOWN
    value = walk.frames.read(text, walk.in_type)
    if walk.in_type or not walk.frames.local(text) or code.operation(value) == ir.DEFINITION:
        _note(walk, value, node)
    return value


def read(walk: Walk, match: QueryMatch) -> int:
    return name(walk, match.node)


def path(walk: Walk, match: QueryMatch) -> int:
    """Read a name with namespaces in it, or the first part of one. No variable hides it."""
    text = walk.text(match.node)
    head, *rest = dotted(text).split(".")
    if text.startswith(("\\", "::")):
        value = walk.code.imported(head)
    elif walk.habits.keywords.get(head) == "type":
        return name(walk, match.node)
    else:
        value = walk.frames.read(head, is_type=True)
    for part in rest:
        value = walk.code.member(value, part)
    _note(walk, value, match.node)
    return value


def member(walk: Walk, match: QueryMatch) -> int:
    node = match.one("name")
    text = walk.name_at(node, match)
    if walk.habits.keywords.get(walk.text(match.get("object"))) == "type":
        local = walk.frames.local(text)
        if local and local.is_type:  # `Self::Item`, where the block around says what that is.
            return walk.frames.read(text, is_type=True)
    value = walk.code.member(owner_of(walk, match), text)
    _note(walk, value, node)
    return value


def owner_of(walk: Walk, member: QueryMatch) -> int:
    owner = member.get("object")
    return walk.value(owner) if owner else walk.frames.top.this


def _note(walk: Walk, value: int, node: Node) -> None:
    """Note a name that may be a definition, a field or a property."""
    code, line = walk.code, walk.line(node)
    if walk.in_type:
        if walk.notes_types:
            code.note_annotation(value, line)
        return
    expression = code.at(value)
    if isinstance(expression, operations.First):
        for candidate in expression.candidates:
            if code.operation(candidate) == ir.MEMBER:
                code.note_read(candidate, line)
    code.note_read(value, line)
