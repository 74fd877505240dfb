"""Lowers the expressions and types that are made of others: containers, casts, alternatives."""

import re

from tree_sitter import Node

from codemem.indexer.generic import operations
from codemem.indexer.generic.lowering import names
from codemem.indexer.generic.lowering.strings import of_typed_literal
from codemem.indexer.generic.lowering.walk import Walk
from codemem.indexer.generic.syntax import QueryMatch, parts_of
from codemem.indexer.inference import ir
from codemem.indexer.inference.ir import FOREIGN

_NOT_IN_A_WORD = re.compile(r"\W")
_LONGEST_TYPE_NAME = 40
_MOST_ELEMENTS = 16


def same(walk: Walk, match: QueryMatch) -> int:
    return walk.value(match.get("value"))


def either(walk: Walk, match: QueryMatch) -> int:
    if "arms" in match.tags:  # They have scopes of their own.
        walk.sweep(match.node)
    return walk.code.either([walk.value(node) for node in _operands(match)])


def literal(walk: Walk, match: QueryMatch) -> int:
    (type_name,) = match.tags
    value = operations.literal(walk.code, type_name)
    text = of_typed_literal(walk, match.node) if type_name == "string" else FOREIGN
    return walk.code.marked(value, text) if ir.is_literal(text) else value


def arithmetic(walk: Walk, match: QueryMatch) -> int:
    return walk.code.special("arithmetic", *[walk.value(part) for part in parts_of(match.node)])


def mention(walk: Walk, match: QueryMatch) -> int:
    """Read `X.class` or `instanceof X`, which uses a class and holds none of its objects."""
    node = match.one("type")
    mentioned = walk.type(node, is_annotation=False)
    walk.code.note_read(mentioned, walk.line(node))
    return walk.code.marked(literal(walk, match), mentioned)


def cast(walk: Walk, match: QueryMatch) -> int:
    if "bare" in match.tags:  # The name of a type without fields is also its one object.
        return walk.code.wrap(ir.INSTANCE, names.path(walk, match))
    return walk.instance(match.get("type"))


def generic(walk: Walk, match: QueryMatch) -> int:
    return applied(walk, match, walk.notes_types)


def applied(walk: Walk, match: QueryMatch, is_annotation: bool) -> int:
    """Read a `@type` with its `@arguments`."""
    node = match.get("type")
    base = walk.type(node, is_annotation)
    written = parts_of(match.get("arguments"))
    arguments = tuple([walk.type(part) for part in written if part.type != "lifetime"])
    if not arguments or ir.is_plain(base):
        return base
    name = _NOT_IN_A_WORD.split(walk.text(node)[-_LONGEST_TYPE_NAME:])[-1]
    return operations.applied(walk.code, name, base, arguments)


def field_type(walk: Walk, match: QueryMatch) -> int:
    field = walk.code.member(walk.instance(match.get("type")), walk.text(match.get("name")))
    return walk.code.wrap(ir.TYPE_OF, field)


def type_of(walk: Walk, match: QueryMatch) -> int:
    in_type, walk.in_type = walk.in_type, False
    value = walk.value(match.get("value"))
    walk.in_type = in_type
    return walk.code.wrap(ir.TYPE_OF, value)


def index(walk: Walk, match: QueryMatch) -> int:
    return walk.code.index(walk.value(match.get("object")), (FOREIGN,))


def element(walk: Walk, match: QueryMatch) -> int:
    return walk.code.wrap(ir.ELEMENT, walk.value(match.get("value")))


def sequence(walk: Walk, match: QueryMatch) -> int:
    if node := match.get("type"):
        held = walk.instance(node)
    elif "whole" in match.tags:  # It may be a table that a framework reads.
        held = walk.code.all_of([walk.value(node) for node in parts_of(match.node)])
    else:
        held = walk.code.either([_held(walk, node) for node in _operands(match)])
    return _container(walk, walk.code.sequence(held))


def entry(walk: Walk, match: QueryMatch) -> int:
    """Read `key => value` in an array as its value, marked with the pair."""
    value = walk.value(match.get("value"))
    if value == FOREIGN:
        return value
    return walk.code.marked(value, walk.code.mapping(walk.value(match.get("key")), value))


def mapping(walk: Walk, match: QueryMatch) -> int:
    key, value = walk.instance(match.get("key")), walk.instance(match.get("value"))
    return _container(walk, walk.code.mapping(key, value))


def tuple_(walk: Walk, match: QueryMatch) -> int:
    nodes = _operands(match)
    if len(nodes) == 1:
        return walk.value(*nodes)
    return _container(walk, walk.code.tuple_of(tuple([_held(walk, node) for node in nodes])))


def _operands(match: QueryMatch) -> list[Node]:
    return match.all("value") or parts_of(match.get("arguments") or match.node)[:_MOST_ELEMENTS]


def _held(walk: Walk, node: Node) -> int:
    return walk.instance(node) if walk.in_type else walk.value(node)


def _container(walk: Walk, value: int) -> int:
    return walk.code.wrap(ir.TYPE_OF, value) if walk.in_type else value
