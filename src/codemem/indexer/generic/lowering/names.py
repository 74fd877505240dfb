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
    may_matter = walk.habits.has_properties or text[:1].isupper()
    if walk.in_type or (may_matter and not walk.frames.local(text)):
        _note(walk, value, node, text)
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
    _note(walk, value, match.node, text.rpartition(":")[-1] if rest else head)
    return value


def member(walk: Walk, match: QueryMatch) -> int:
    node = match.one("name")
    text = walk.name_at(node, match)
    value = walk.code.member(owner_of(walk, match), text)
    _note(walk, value, node, text)
    return value


def owner_of(walk: Walk, member: QueryMatch) -> int:
    owner = member.get("object")
    return walk.value(owner) if owner else walk.frames.top.this


def _note(walk: Walk, value: int, node: Node, text: str) -> None:
    """Note a name that may be a class or a property."""
    code, has_properties = walk.code, walk.habits.has_properties
    if walk.in_type:
        if walk.notes_types:
            code.note_annotation(value, walk.line(node))
        return
    expression = code.at(value)
    if has_properties and isinstance(expression, operations.First):
        for candidate in expression.candidates:
            if isinstance(code.at(candidate), ir.Member):
                code.note_read(candidate, walk.line(node))
    if text[:1].isupper() or (has_properties and isinstance(expression, ir.Member)):
        code.note_read(value, walk.line(node))
