"""Rebinds the locals whose type is known once an `isinstance` test has come out one way."""

from tree_sitter import Node

from codemem.indexer.languages.python.lowering.walk import TreeWalk
from codemem.indexer.languages.python.syntax import parts, text


def narrow(walk: TreeWalk, test: Node | None, holds: bool) -> None:
    if test is None or walk.source.find(b"isinstance", test.start_byte, test.end_byte) < 0:
        return
    pending = [(test, holds)]
    while pending:
        node, holds = pending.pop()
        kind, inner = node.type, parts(node)
        if kind in ("not_operator", "parenthesized_expression"):
            pending += [(part, holds != (kind == "not_operator")) for part in inner]
        elif kind == "boolean_operator":
            if holds == (text(node.child_by_field_name("operator")) == "and"):
                pending += [(part, holds) for part in inner]
        elif kind == "call" and holds and text(node.child(0)) == "isinstance":
            _narrow_argument(walk, parts(inner[-1]))


def _narrow_argument(walk: TreeWalk, arguments: list[Node]) -> None:
    match arguments:
        case [name, tested] if name.type == "identifier":
            options = parts(tested) if tested.type == "tuple" else [tested]
            narrow_name(walk, text(name), walk.code.either([walk.dotted(text(o)) for o in options]))


def narrow_name(walk: TreeWalk, name: str, tested: int) -> None:
    code = walk.code
    if code.scope.caller:
        code.bind(name, code.narrowed(code.lookup(name), tested))
