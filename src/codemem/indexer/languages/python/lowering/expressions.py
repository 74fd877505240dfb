"""Lowers the expressions that are neither calls nor collections."""

from tree_sitter import Node

from codemem.indexer.inference import ir
from codemem.indexer.inference.ir import FOREIGN, UNKNOWN
from codemem.indexer.languages.python.lowering.narrowing import narrow
from codemem.indexer.languages.python.lowering.strings import added, formatted
from codemem.indexer.languages.python.lowering.walk import TreeWalk, line_of
from codemem.indexer.languages.python.syntax import parts, text


def inner(walk: TreeWalk, node: Node) -> int:
    return walk.code.either([walk.value(part) for part in parts(node)])


def attribute(walk: TreeWalk, node: Node) -> int:
    value = walk.code.member(*walk.owner_and_name(node))
    walk.code.note_read(value, node.end_point.row + 1)
    return value


def subscript(walk: TreeWalk, node: Node) -> int:
    owner, *keys = parts(node)
    container, arguments = walk.value(owner), tuple([walk.value(key) for key in keys])
    first = keys[0] if keys else owner
    walk.code.note_implied(container, "[]", line_of(node))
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
    if kind == "binary_operator":
        code.note_implied(leftmost, operator, line_of(node))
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
    if operator == "+":
        return added(walk, values)
    if operator == "%":
        return formatted(walk, leftmost)
    return values[-1] if operator == "and" else leftmost


def comparison(walk: TreeWalk, node: Node) -> int:
    operands = [walk.value(part) for part in parts(node)]
    for position, sign in enumerate(node.children_by_field_name("operators")[: len(operands) - 1]):
        if sign.type.endswith("in"):
            walk.code.note_implied(operands[position + 1], "in", line_of(node))
        elif not sign.type.startswith("is"):
            walk.code.note_implied(operands[position], sign.type, line_of(node))
    return FOREIGN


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
