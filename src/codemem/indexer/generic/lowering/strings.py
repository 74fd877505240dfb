"""Lowers the strings that may be paths or names. A sentence means nothing to a framework."""

import re

from tree_sitter import Node

from codemem.indexer.generic.lowering.walk import Walk
from codemem.indexer.generic.syntax import QueryMatch, parts_of
from codemem.indexer.inference import ir
from codemem.indexer.inference.ir import FOREIGN, UNKNOWN
from codemem.text.routes import METHODS
from codemem.text.slots import may_be_path

_OPENING = re.compile(r"""[@$rb#]*+(?:\"{3}|["'`])|:""")
_METHOD_FIRST = re.compile(rf"""^["`](?:{"|".join(METHODS)}) +""")  # As in Go's routes.
_CLOSING = "\"'`#"
_PLAIN_PARTS = re.compile("content|fragment|escape|quote|start$|end$")


def text(walk: Walk, match: QueryMatch) -> int:
    return spelled(walk, match.node)


def spelled(walk: Walk, node: Node) -> int:
    """Lower a string literal, with whatever is interpolated in it."""
    written = walk.text(node)
    walk.code.note_operation(written, walk.line(node))
    opening = _OPENING.match(written)
    start = node.start_byte + (opening.end() if opening else 0)
    end = max(start, node.end_byte - (len(written) - len(written.rstrip(_CLOSING))))
    holes = [part for part in parts_of(node) if not _PLAIN_PARTS.search(part.type)]
    if not holes:
        is_prose = " " in _METHOD_FIRST.sub("", written).replace(" /", "/", 1)
        return FOREIGN if is_prose else _between(walk, start, end)
    if not may_be_path(written):
        return FOREIGN
    parts = []
    for hole in holes:
        brace = int(hole.prev_sibling is not None and hole.prev_sibling.type == "{")  # `"{$id}"`
        parts += [_between(walk, start, hole.start_byte - brace), _inside(walk, hole)]
        start = hole.end_byte + brace
    return walk.code.joined([*parts, _between(walk, start, max(start, end))])


def of_typed_literal(walk: Walk, node: Node) -> int:
    """The same where strings have a type, and one pattern takes `"/owners/" + id` whole."""
    if "string" in node.type:
        return spelled(walk, node)
    return _sum(walk, node) if may_be_path(walk.text(node)) else FOREIGN


def joined(walk: Walk, match: QueryMatch) -> int:
    """Lower `a + b`. It is taken for a string only if some part of it is a path."""
    return _sum(walk, match.node)


def _sum(walk: Walk, node: Node) -> int:
    parts = [walk.value(part) for part in parts_of(node)]
    has_path = any(walk.code.is_path(literal_in(walk, part)) for part in parts)
    if has_path or _METHOD_FIRST.match(walk.text(node)):
        return walk.code.joined(parts)
    is_likely = may_be_path(walk.text(node)) and " " not in walk.text(node).replace(" + ", "")
    return walk.code.marked(UNKNOWN, walk.code.joined(parts)) if is_likely else UNKNOWN


def literal_in(walk: Walk, value: int) -> int:
    """Return the literal that a value is or is marked with, or else UNKNOWN."""
    form = walk.code.at(value)
    marks = form.ignored if isinstance(form, ir.Either) else ()
    return next(filter(ir.is_literal, (value, *marks)), UNKNOWN)


def _between(walk: Walk, start: int, end: int) -> int:
    return walk.code.text(walk.syntax.between(start, end))


def _inside(walk: Walk, hole: Node) -> int:
    if not re.search("substitution|interpolation", hole.type):
        return walk.value(hole)
    return walk.value(next((part for part in parts_of(hole) if "brace" not in part.type), None))
