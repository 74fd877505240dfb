"""Lowers calls and their arguments."""

from tree_sitter import Node

from codemem.indexer.inference import ir
from codemem.indexer.inference.ir import UNKNOWN
from codemem.indexer.languages.python import FAMILY
from codemem.indexer.languages.python.lowering.annotations import annotation
from codemem.indexer.languages.python.lowering.assignments import fill
from codemem.indexer.languages.python.lowering.strings import formatted
from codemem.indexer.languages.python.lowering.walk import TreeWalk
from codemem.indexer.languages.python.syntax import text
from codemem.schema.code import METHOD

_ADDERS = frozenset({"append", "appendleft", "add", "insert"})


def call(walk: TreeWalk, node: Node) -> int:
    code, children = walk.code, node.children
    function, listed, owner, name = children[0], children[-1], None, "()"
    kind = function.type
    if kind == "attribute":
        owner, name = walk.owner_and_name(function)
        callee = code.member(owner, name)
    elif kind == "identifier":
        name = walk.source[function.start_byte : function.end_byte].decode()
        if name == "super" and (own_class := walk.own_class()):
            return code.wrap(ir.SUPER, walk.dotted(text(_first(listed))) or own_class)
        callee = code.lookup(name)
    else:
        callee = walk.value(function)
    arguments, keywords = _arguments(walk, listed)
    if name == "format" and owner and ir.is_literal(owner):
        return formatted(walk, owner)
    if FAMILY.kept_calls.fullmatch(name):
        keywords += (
            code.extent(
                (node.start_point.row + 1, node.start_point.column),
                (node.end_point.row + 1, node.end_point.column),
            ),
        )
    if name == "cast" and arguments:
        arguments = (annotation(walk, _first(listed)), *arguments[1:])
    if name in _ADDERS and owner and arguments and not ir.is_plain(added := arguments[-1]):
        fill(walk, function.children[0], owner, code.wrap(ir.SEQUENCE, added))
    result = code.call(callee, arguments, keywords, function.end_point.row + 1)
    # What a recursive call returns adds little to the other returns, and is costly to follow.
    return UNKNOWN if name == code.scope.name and _is_recursive(walk, owner) else result


def _first(arguments: Node) -> Node | None:
    return arguments.named_child(0) if arguments.named_child_count else None


def _is_recursive(walk: TreeWalk, owner: int | None) -> bool:
    scope = walk.code.scope
    is_own = owner is None or walk.code.operation(owner) == ir.SELF
    return is_own and not scope.declared and bool(scope.flags & METHOD) == (owner is not None)


def _arguments(walk: TreeWalk, node: Node) -> tuple[tuple[int, ...], tuple[tuple[str, int], ...]]:
    if node.type != "argument_list":
        return (walk.value(node),), ()
    arguments, keywords, in_place = [], [], True
    for child in node.named_children:
        kind = child.type
        if kind == "keyword_argument":
            children = child.children
            keywords.append((walk.text(children[0]), walk.value(children[-1])))
        elif kind in ("list_splat", "dictionary_splat"):
            walk.operands(child)
            in_place = False
        elif not child.is_extra:
            value = walk.value(child)
            if in_place:
                arguments.append(value)
    return tuple(arguments), tuple(keywords)
