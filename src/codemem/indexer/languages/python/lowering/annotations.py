"""Lowers type annotations, in which a string is more code and every name is a reference."""

from tree_sitter import Node

from codemem.indexer.inference import ir
from codemem.indexer.inference.ir import FOREIGN, UNKNOWN
from codemem.indexer.languages.python.lowering.walk import TreeWalk, line_of
from codemem.indexer.languages.python.syntax import parse, parts, string_value, text

_UNIONS = frozenset({"union_type", "binary_operator", "type", "parenthesized_expression"})
_VAGUE = frozenset({"Any", "object"})
_LONGEST_QUOTED_TYPE = 500


def annotation(walk: TreeWalk, node: Node | None, function: str | None = None) -> int:
    """Read a type. The names in it are references of a function, by default the open one."""
    return _type(walk, node, function, line_of(node)) if node else UNKNOWN


def type_variable(walk: TreeWalk, name: str, bound: Node | None) -> int:
    return walk.code.type_variable(name, annotation(walk, bound))


def type_parameters(walk: TreeWalk, definition: Node) -> tuple[str, ...]:
    """Bind the `T` of `def first[T]`."""
    listed = definition.child_by_field_name("type_parameters")
    if listed is None:
        return ()
    names = []
    for parameter in parts(listed):
        name, colon, _ = (part.strip() for part in text(parameter).partition(":"))
        bound = parameter.children[0].children[-1] if colon else None
        walk.code.bind(name, type_variable(walk, name, bound))
        names.append(name)
    return tuple(names)


def _type(walk: TreeWalk, node: Node, function: str | None, line: int) -> int:
    code, kind = walk.code, node.type
    if kind in ("identifier", "attribute", "member_type"):
        written = text(node)
        if (short := written.split(".")[-1]) in _VAGUE:
            return UNKNOWN
        if short == "Self":
            return code.wrap(ir.TYPE_OF, code.wrap(ir.SELF, walk.own_class()))
        named = walk.dotted(written)
        code.note_annotation(named, line, function)
        if code.operation(named) == ir.INDEX:  # An alias of this file, which has become its value.
            code.note_annotation(code.name("", written), line, function)
        return named
    if kind in ("none", "ellipsis") or walk.too_deep(node):
        return FOREIGN
    walk.nesting += 1
    found = UNKNOWN
    if kind in _UNIONS or kind in ("module", "expression_statement", "list"):
        found = code.either([_type(walk, part, function, line) for part in parts(node)])
    elif kind in ("generic_type", "subscript"):
        found = _applied(walk, node, function, line)
    elif kind == "string" and len(quoted := string_value(node) or "") < _LONGEST_QUOTED_TYPE:
        found = _type(walk, parse(f"({quoted})".encode()).root_node, function, line)
    walk.nesting -= 1
    return found


def _applied(walk: TreeWalk, node: Node, function: str | None, line: int) -> int:
    generic, *arguments = parts(node)
    if node.type == "generic_type" and arguments:
        arguments = parts(arguments[0])
    name = text(generic).split(".")[-1]
    if name == "Literal":
        return FOREIGN
    if name == "Annotated" and arguments:
        is_quoted = walk.source[node.start_byte : node.end_byte] != node.text
        for metadata in () if is_quoted else arguments[1:]:
            walk.value(next(iter(parts(metadata)), None) if metadata.type == "type" else metadata)
        return _type(walk, arguments[0], function, line)
    if name.lower() == "tuple" and arguments and text(arguments[-1]) == "...":
        element = _type(walk, arguments[0], function, line)
        return walk.code.index(walk.code.imported("typing:Sequence"), (element,))
    lowered = tuple([_type(walk, argument, function, line) for argument in arguments])
    return walk.code.index(_type(walk, generic, function, line), lowered)
