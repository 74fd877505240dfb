"""Lowers the expressions that are neither calls nor collections."""

from tree_sitter import Node

from codemem.indexer.inference import ir
from codemem.indexer.inference.ir import FOREIGN, UNKNOWN
from codemem.indexer.python.lowering.narrowing import narrow
from codemem.indexer.python.lowering.walk import QUOTES, TreeWalk
from codemem.indexer.python.syntax import parts, text


def inner(walk: TreeWalk, node: Node) -> int:
    return walk.code.either([walk.value(part) for part in parts(node)])


def string(walk: TreeWalk, node: Node) -> int:
    """Keep what may be a name or a path. A sentence means nothing to a framework."""
    quoted = walk.source[node.start_byte : node.end_byte].lstrip(b"rRuU")
    if quoted[:1] not in QUOTES:
        return walk.operands(node)
    is_prose = b" " in quoted and quoted.count(b" ") > quoted.count(b", ")
    return FOREIGN if is_prose else walk.code.text(quoted.strip(quoted[:1]).decode())


def attribute(walk: TreeWalk, node: Node) -> int:
    value = walk.code.member(*walk.owner_and_name(node))
    walk.code.note_read(value, node.end_point.row + 1)
    return value


def subscript(walk: TreeWalk, node: Node) -> int:
    owner, *keys = parts(node)
    container, arguments = walk.value(owner), tuple([walk.value(key) for key in keys])
    first = keys[0] if keys else owner
    if first.type == "slice":
        return container
    written = text(first) if keys and first.type == "integer" else ""
    position = int(written) if len(written) == 1 else None
    return walk.code.index(container, arguments, position)


def binary(walk: TreeWalk, node: Node) -> int:
    """Read a chain in a loop: long ones lean left, deeper than recursion may go."""
    code, kind, rights = walk.code, node.type, []
    left: Node | None = node
    while left and left.type == kind:
        rights.append(left.child_by_field_name("right"))
        left = left.child(0)
    values = [leftmost := walk.value(left)]
    operator = text(node.child_by_field_name("operator"))
    mark = code.fork()
    for right in reversed(rights):
        if kind == "boolean_operator":
            walk.body.branches += 1
            narrow(walk, left, operator == "and")
        values.append(walk.value(right))
        left = right
    if kind == "boolean_operator":
        code.join([code.rewind(mark), {}])
    if operator in ("or", "|"):
        return code.either(values)
    return values[-1] if operator == "and" else leftmost


def conditional(walk: TreeWalk, node: Node) -> int:
    walk.body.branches += 1
    first, test, otherwise, *_ = *parts(node), None, None
    walk.value(test)
    mark = walk.code.fork()
    narrow(walk, test, True)
    value = walk.value(first)
    walk.code.rewind(mark)
    return walk.code.either([value, walk.value(otherwise)])


def lambda_(walk: TreeWalk, node: Node) -> int:
    mark = walk.code.fork()
    parameters = node.child_by_field_name("parameters")
    for parameter in parts(parameters) if parameters else ():
        default = walk.value(parameter.child_by_field_name("value"))
        name = text(parameter.child_by_field_name("name") or parameter)
        walk.code.bind(name.lstrip("*"), default)
    result = walk.value(node.child_by_field_name("body"))
    walk.code.rewind(mark)
    return walk.code.returning(result)


def yield_(walk: TreeWalk, node: Node) -> int:
    value = inner(walk, node)
    delegates = any(child.type == "from" for child in node.children)
    walk.body.yielded.append(walk.code.wrap(ir.ELEMENT, value) if delegates else value)
    return UNKNOWN
