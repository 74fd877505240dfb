"""Lowers the strings that may be paths or names. A sentence means nothing to a framework."""

from tree_sitter import Node

from codemem.indexer.generic.lowering.walk import Walk
from codemem.indexer.generic.syntax import QueryMatch, parts_of
from codemem.indexer.inference import ir
from codemem.indexer.inference.ir import FOREIGN, UNKNOWN

_QUOTES = "\"'`"


def text(walk: Walk, match: QueryMatch) -> int:
    node = match.node
    written = walk.text(node)
    holes = [part for part in parts_of(node) if part.type.endswith("substitution")]
    if not holes:
        # Go's routes may start with their method.
        is_prose = " " in written.replace(" /", "/", 1)
        return FOREIGN if is_prose else walk.code.text(written.strip(_QUOTES))
    if "/" not in written:
        return FOREIGN
    parts, end = [], node.start_byte + 1
    for hole in holes:
        parts += [_between(walk, end, hole.start_byte), _inside(walk, hole)]
        end = hole.end_byte
    return walk.code.joined([*parts, _between(walk, end, node.end_byte - 1)])


def joined(walk: Walk, match: QueryMatch) -> int:
    """Lower `a + b`. It is taken for a string only if some part of it is a path."""
    parts = [walk.value(part) for part in parts_of(match.node)]
    written = (walk.code.at(part) for part in parts if ir.is_literal(part))
    if any(
        one.op == ir.JOINED or (isinstance(one, ir.Text) and "/" in one.text) for one in written
    ):
        return walk.code.joined(parts)
    return UNKNOWN


def _between(walk: Walk, start: int, end: int) -> int:
    return walk.code.text(walk.syntax.between(start, end))


def _inside(walk: Walk, hole: Node) -> int:
    return walk.value(next(iter(parts_of(hole)), None))
