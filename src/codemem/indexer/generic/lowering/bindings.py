"""Lowers what gives a name or a function its value: declarations, assignments and returns."""

from tree_sitter import Node

from codemem.indexer.generic import operations
from codemem.indexer.generic.lowering.calls import unread
from codemem.indexer.generic.lowering.frames import Expectation
from codemem.indexer.generic.lowering.strings import literal_in
from codemem.indexer.generic.lowering.walk import DEEPEST, Walk, is_name
from codemem.indexer.generic.spelling import APART
from codemem.indexer.generic.syntax import QueryMatch, parts_of
from codemem.indexer.inference import ir
from codemem.indexer.inference.ir import FOREIGN, UNKNOWN
from codemem.schema.code import CLASS, FUNCTION
from codemem.text.slots import may_be_path


def declare(walk: Walk, match: QueryMatch) -> None:
    target, declared = match.get("target"), walk.type(match.get("type"))
    value = _initial(walk, match, declared)
    if target is None:  # A field that is known by its position.
        walk.frames.declare(f"{len(walk.code.scope.current)}{APART}", value)
    elif "type" in match.tags and walk.code.scope.kind == FUNCTION:
        walk.frames.declare_type(walk.name_at(target, match), value)
    elif target.id not in walk.defining_names:
        bind(walk, target, value, match, declared != UNKNOWN)


def _initial(walk: Walk, match: QueryMatch, declared: int) -> int:
    code, node = walk.code, match.get("value")
    if node and declared:
        walk.expected[walk.bare(node).id] = Expectation(type=declared)
    value = walk.value(node)
    if node:
        walk.sweep(node)
    if "element" in match.tags:
        value = code.wrap(ir.ELEMENT, value)
    elif "index" in match.tags:
        value = code.index(value, (FOREIGN,))
    elif "self" in match.tags:
        declared = walk.frames.top.type
    if "type" in match.tags:
        return declared
    if not declared:
        return value
    typed, text = code.wrap(ir.INSTANCE, declared), literal_in(walk, value)
    return code.marked(typed, text) if text else typed


def bind(walk: Walk, target: Node, value: int, match: QueryMatch, is_fixed: bool = False) -> None:
    """Bind a name, or each name in a pattern."""
    if pattern := walk.patterns.get(target.id):
        parts = _unpack(walk, pattern, value)
    elif is_name(target) or "string" in target.type or not target.named_child_count:
        walk.frames.declare(walk.name_at(target, match), value, is_fixed)
        return
    else:
        parts = [(part, UNKNOWN) for part in parts_of(target)]
    walk.depth += 1
    for part, held in parts if walk.depth < DEEPEST else ():
        if part == target:
            walk.frames.declare(walk.text(part), held)
        else:
            bind(walk, part, held, match, is_fixed and held == value)
    walk.depth -= 1


def _unpack(walk: Walk, pattern: QueryMatch, value: int) -> list[tuple[Node, int]]:
    """Pair each part of a pattern with what it takes from the value."""
    code, kind = walk.code, pattern.get("type")
    targets = pattern.all("target") or [n for n in parts_of(pattern.node) if n != kind]
    numbered = enumerate(targets)
    if "variant" in pattern.tags:
        variant = walk.type(kind, is_annotation=False)
        return [(node, operations.payload(code, variant, value, n)) for n, node in numbered]
    if "tuple" in pattern.tags:
        return [(node, code.index(value, (), n)) for n, node in numbered]
    if "results" in pattern.tags and len(targets) > 1:
        return [(node, operations.nth_result(code, value, n)) for n, node in numbered]
    if name := pattern.get("name"):
        is_import = _is_imported(walk, value)
        value = code.member(value, walk.name_at(name, pattern))
        if not is_import:
            code.note_read(value, walk.line(name))
        targets = targets or [name]
    elif "sequence" in pattern.tags:
        value = code.sequence(value)
    elif "ignored" in pattern.tags:
        return []
    return [(node, walk.instance(kind) if kind else value) for node in targets]


def _is_imported(walk: Walk, value: int) -> bool:
    form = walk.code.at(value)
    return isinstance(form, ir.Member) and walk.code.operation(form.owner) == ir.IMPORT


def assign(walk: Walk, match: QueryMatch) -> int:
    target = match.one("target")
    shape = walk.shapes.get(target.id)
    member = shape if shape and shape.role == "member" else None
    if not member and is_name(target):
        walk.values[target.id] = UNKNOWN
    value = walk.value(match.get("value"))
    if member:
        _assign_member(walk, member, value)
    elif is_name(target):
        _note_field_written(walk, target)
        walk.frames.assign(walk.text(target), value)
    elif target.id in walk.patterns:
        bind(walk, target, value, match)
    return value


def write(walk: Walk, match: QueryMatch) -> None:
    """Read what is assigned to in a language where that cannot change its type."""
    if made := match.get("object"):  # `new Cart { Total = 0 }`
        field = walk.code.member(walk.value(made), walk.name_at(match.node, match))
        walk.code.note_write(field, walk.line(match.node))
    elif is_name(match.node):
        _note_field_written(walk, match.node)
    elif (shape := walk.shapes.get(match.node.id)) and shape.role == "member":
        walk.code.note_write(unread(walk, match.node).value, walk.line(match.node))


def _note_field_written(walk: Walk, name: Node) -> None:
    if walk.habits.implicit_this and not walk.frames.local(walk.text(name)):
        walk.code.note_write(
            walk.code.member(walk.frames.top.this, walk.text(name)), walk.line(name)
        )


def _assign_member(walk: Walk, member: QueryMatch, value: int) -> None:
    code = walk.code
    if holder := walk.holders.get(walk.text(member.get("object")).removesuffix(".prototype")):
        holder.current.setdefault(walk.text(member.get("name")), value)
    target = unread(walk, member.node)
    if isinstance(field := code.at(target.value), ir.Member):
        name = walk.name_at(target.node, member)
        code.note_write(target.value, walk.line(target.node))
        if walk.habits.has_main_object and code.operation(field.owner) == ir.SPECIAL:
            walk.frames.publish(name, value)
        elif not (field.owner == walk.frames.top.this and _is_typed_field(walk, name)):
            code.store(field.owner, name, value)


def _is_typed_field(walk: Walk, name: str) -> bool:
    """Say whether the class around declares what a field holds, whatever it is given."""
    around = next((scope for scope in walk.code.scope.outwards() if scope.kind == CLASS), None)
    return around is not None and not ir.is_plain(around.current.get(name, UNKNOWN))


def narrow(walk: Walk, match: QueryMatch) -> None:
    node = match.one("type")
    tested = walk.type(node, is_annotation=False)
    walk.code.note_read(tested, walk.line(node))
    name = walk.text(match.get("target"))
    if (local := walk.frames.local(name)) and local.values:
        walk.frames.widen(name, walk.code.wrap(ir.INSTANCE, tested))


def return_(walk: Walk, match: QueryMatch) -> None:
    add_result(walk, match.get("value") or match.node)


def add_result(walk: Walk, node: Node) -> None:
    scope = walk.code.scope
    if scope.declared:
        walk.expected[walk.bare(node).id] = Expectation(type=scope.declared)
        if may_be_path(scope.name):  # As a string, which says nothing of types.
            scope.returned.append(walk.code.joined([walk.value(node)]))
    if not scope.declared or walk.habits.has_vague_results:
        scope.returned.append(walk.value(node))
