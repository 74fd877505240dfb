"""Lowers assignments, and what they are made to."""

from tree_sitter import Node

from codemem.indexer.inference import ir
from codemem.indexer.inference.ir import FOREIGN, UNKNOWN
from codemem.indexer.languages.python.lowering.annotations import annotation, type_variable
from codemem.indexer.languages.python.lowering.walk import TreeWalk, line_of
from codemem.indexer.languages.python.syntax import keyword_argument, parts, text
from codemem.indexer.languages.python.traits import top_level_kind
from codemem.schema.code import FUNCTION

_PATTERNS = frozenset({"pattern_list", "tuple_pattern", "list_pattern", "tuple", "list"})
_NOT_MADE_HERE = (ir.SELF, ir.TYPE_OF, ir.PARAMETER, ir.MEMBER, ir.ELEMENT, ir.NARROWED, ir.IMPORT)


def expression_statement(walk: TreeWalk, node: Node) -> None:
    for child in node.named_children:
        kind = child.type
        if kind == "assignment":
            _assignment(walk, child)
        elif kind == "augmented_assignment":
            _augmented(walk, child)
        else:
            walk.value(child)


def _assignment(walk: TreeWalk, statement: Node) -> None:
    targets, kind = [], "assignment"
    right: Node | None = statement
    while right and kind == "assignment":
        targets.append(right.child(0) or right)
        right = right.child_by_field_name("right")
        kind = right.type if right else "none"
    value = UNKNOWN if kind == "none" else walk.value(right)  # `None` awaits the real value.
    if right and kind == "call" and walk.text(right.children[0]).endswith("TypeVar"):
        value = type_variable(walk, text(targets[0]), keyword_argument(right, "bound"))
    if declared := statement.child_by_field_name("type"):
        if text(declared).endswith("TypeAlias"):
            value = annotation(walk, right)
        else:
            value = walk.code.special("declared", annotation(walk, declared), value)
    for target in targets:
        assign(walk, target, value)
        _define(walk, statement, target)


def _augmented(walk: TreeWalk, node: Node) -> None:
    code, target = walk.code, node.children[0]
    before = walk.value(target)
    added = walk.value(node.child_by_field_name("right"))
    if target.type == "attribute":
        code.note_write(before, line_of(target))
    elif ir.is_literal(before) and code.operation(before) in (ir.TEXT, ir.JOINED):
        code.bind(text(target), code.joined((before, added)))
    if code.operation(added) == ir.SEQUENCE and target.type == "identifier":
        code.bind_also(text(target), added)
    if code.scope is code.file and text(target) == "__all__":
        walk.listing.export(node)


def type_alias(walk: TreeWalk, node: Node) -> None:
    if left := node.child_by_field_name("left"):
        aliased = annotation(walk, node.child_by_field_name("right"))
        walk.code.bind(_alias_name(left), aliased or FOREIGN)
        _define(walk, node, left)


def _alias_name(written: Node) -> str:
    name, _, _ = text(written).partition("[")
    return name


def _define(walk: TreeWalk, statement: Node, target: Node) -> None:
    """List the constant, type alias or field that an assignment makes."""
    if walk.code.scope is walk.code.file:
        name = _alias_name(target) if target.type == "type" else text(target)
        if name == "__all__":
            walk.listing.export(statement)
        elif name.isidentifier() and (kind := top_level_kind(name, statement)):
            walk.listing.add(kind, name, walk.body.definition, target, statement)
        elif name.isidentifier():
            walk.fields.note_global(statement, target)
    elif walk.body.definition >= 0:
        walk.fields.note(statement, target, walk.body.definition)


def walrus(walk: TreeWalk, node: Node) -> int:
    value = walk.value(node.child_by_field_name("value"))
    assign(walk, node.child_by_field_name("name"), value)
    return value


def outer_names(walk: TreeWalk, node: Node) -> None:
    """Read `global` or `nonlocal`."""
    for name in map(text, parts(node)):
        scope = walk.code.scope.parent if node.type == "nonlocal_statement" else None
        while scope and not (scope.kind == FUNCTION and name in scope.late):
            scope = scope.parent
        walk.body.outer_names[name] = scope or walk.code.file


def assign(walk: TreeWalk, target: Node | None, value: int) -> None:
    if target is None or walk.too_deep(target):
        return
    code, kind = walk.code, target.type
    walk.nesting += 1
    if kind == "identifier":
        name = walk.text(target)
        if name in walk.body.outer_names:
            code.bind_also(name, value, walk.body.outer_names[name])
        code.bind(name, value)
    elif kind == "attribute":
        owner, name = walk.owner_and_name(target)
        code.store(owner, name, value)
        code.note_write(code.member(owner, name), line_of(target))
    elif kind == "subscript":
        container, key, *_ = *[walk.value(part) for part in parts(target)], UNKNOWN
        code.note_implied(container, "[]=", line_of(target))
        if not ir.is_plain(value):
            fill(walk, target.children[0], container, code.mapping(key, value))
    elif kind in _PATTERNS:
        for position, part in enumerate(parts(target)):
            assign(walk, part, code.index(value, (), position))
    else:
        inner = UNKNOWN if kind.startswith("list_splat") else value
        for part in parts(target):
            assign(walk, part, inner)
    walk.nesting -= 1


def fill(walk: TreeWalk, holder: Node, container: int, content: int) -> None:
    """Note that something was put into the container that a name or a field holds."""
    code, held = walk.code, walk.code.at(container)
    if holder.type == "identifier":
        name = text(holder)
        if isinstance(held, ir.Name):
            if name in code.scopes[held.scope].current:
                code.bind_also(name, content, code.scopes[held.scope])
        elif name in code.scope.current and held.op not in _NOT_MADE_HERE:
            code.bind_also(name, content)
    elif isinstance(held, ir.Member):
        code.store(held.owner, held.name, content)
