"""Lowers lists, sets, tuples and dictionaries, written out or as comprehensions."""

from tree_sitter import Node

from codemem.indexer.inference import ir
from codemem.indexer.inference.ir import UNKNOWN
from codemem.indexer.languages.python.lowering.assignments import assign
from codemem.indexer.languages.python.lowering.expressions import inner
from codemem.indexer.languages.python.lowering.narrowing import narrow
from codemem.indexer.languages.python.lowering.walk import TreeWalk, line_of
from codemem.indexer.languages.python.syntax import parts

_LONGEST_TUPLE = 8


def sequence(walk: TreeWalk, node: Node) -> int:
    return walk.code.wrap(ir.SEQUENCE, walk.code.all_of(_items(walk, node)))


def tuple_(walk: TreeWalk, node: Node) -> int:
    items = _items(walk, node)
    if len(items) > _LONGEST_TUPLE or all(map(ir.is_foreign, items)):
        return walk.code.wrap(ir.SEQUENCE, walk.code.all_of(items))
    return walk.code.tuple_of(tuple(items))


def splat(walk: TreeWalk, node: Node) -> int:
    return walk.code.wrap(ir.ELEMENT, inner(walk, node))


def dictionary(walk: TreeWalk, node: Node) -> int:
    return walk.code.all_of(_items(walk, node) or [walk.code.mapping(UNKNOWN, UNKNOWN)])


def pair(walk: TreeWalk, node: Node) -> int:
    key, *_, value = node.children
    return walk.code.pair(walk.value(key), walk.value(value))


def comprehension(walk: TreeWalk, node: Node) -> int:
    code, (body, *clauses) = walk.code, parts(node)
    mark = code.fork()
    for clause in clauses:
        walk.body.branches += 1
        if clause.type == "for_in_clause":
            source = walk.value(clause.child_by_field_name("right"))
            code.note_implied(source, "for", line_of(clause))
            assign(walk, clause.child_by_field_name("left"), code.wrap(ir.ELEMENT, source))
        else:
            walk.operands(clause)
            narrow(walk, clause.children[-1] if clause.child_count else None, True)
    element = walk.value(body)
    code.rewind(mark)
    return element if body.type == "pair" else code.wrap(ir.SEQUENCE, element)


def _items(walk: TreeWalk, node: Node) -> list[int]:
    return [walk.value(part) for part in parts(node)]
