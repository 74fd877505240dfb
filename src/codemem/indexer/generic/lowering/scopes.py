"""Reads the inside of a scope, having first bound the definitions in it."""

from codemem.indexer.generic.items import OutlineItem
from codemem.indexer.generic.lowering.bindings import add_result
from codemem.indexer.generic.lowering.parameters import add_type_parameter
from codemem.indexer.generic.lowering.walk import Walk, is_name
from codemem.indexer.generic.spelling import CALL_NAME, CONSTRUCTOR_NAME, qualify
from codemem.indexer.generic.syntax import QueryMatch
from codemem.schema.code import CLASS, CONSTRUCTOR, FUNCTION, STATIC


def block(walk: Walk, match: QueryMatch) -> None:
    holds_namespace = walk.frames.top.is_global and match.node.start_byte == walk.body_starts
    walk.frames.push().is_global = holds_namespace
    hoist(walk, match.node.id)
    walk.sweep(match.node)
    walk.frames.leave()


def contents(
    walk: Walk, match: QueryMatch, item: OutlineItem | None = None, is_function: bool = False
) -> None:
    """Read what is inside a scope: its type parameters, its header, and then its body."""
    node = item.node if item else match.node
    body = item.body if item else match.get("body") or node.child_by_field_name("body")
    body = None if "self" in match.tags else body  # A variant's fields are its parameters.
    outside = walk.body_starts, walk.in_type
    walk.body_starts, walk.in_type = body.start_byte if body else node.end_byte, False
    while walk.leading:
        add_type_parameter(walk, walk.leading.pop(0))
    walk.sweep(node, walk.body_starts, only="type_parameter")
    hoist(walk, node.id)
    if is_function:
        walk.sweep(node, walk.body_starts)
        returned = match.get("returns") or node.child_by_field_name("return_type")
        walk.code.scope.declared = walk.type(returned)
        if body and (body.id in walk.shapes or is_name(body)):
            add_result(walk, body)
    walk.sweep(node)
    walk.body_starts, walk.in_type = outside


def hoist(walk: Walk, scope_node: int) -> None:
    for step in walk.hoisted.pop(scope_node, ()):
        if step.role == "item":
            _hoist_item(walk, walk.items[step.node.id])
        elif (target := step.get("target")) and target.type == "identifier":
            walk.frames.hoist(walk.text(target))


def bound_name(walk: Walk, item: OutlineItem) -> str:
    if item.flags & CONSTRUCTOR and not item.flags & STATIC:
        return CONSTRUCTOR_NAME
    return walk.habits.member_name(item.name, item.match)


def given_name(walk: Walk, match: QueryMatch) -> str:
    """Return the name of a function or type that is a member without being a definition."""
    node = match.get("name")
    return walk.name_at(node, match) if node else CALL_NAME if "call" in match.tags else ""


def _hoist_item(walk: Walk, item: OutlineItem) -> None:
    frame = walk.frames.top
    if item.match.get("owner"):
        if frame.is_global and item.owner in walk.given_members and item.owner not in walk.holders:
            _add_holder(walk, item.owner)
    elif item.key:
        _bind_definition(walk, item)
        if item.kind == FUNCTION and item.name in walk.given_members and not frame.is_class_body:
            _add_holder(walk, item.name)


def _add_holder(walk: Walk, name: str) -> None:
    """Let a name also stand for a nameless class that holds `name.b` and `name.prototype.b`."""
    holder = walk.holders[name] = walk.frames.enter(CLASS).scope
    walk.frames.leave()
    walk.frames.widen(name, walk.code.definition(holder.key))


def _bind_definition(walk: Walk, item: OutlineItem) -> None:
    frames, value = walk.frames, walk.code.definition(item.key)
    if node := item.match.get("name"):
        walk.defining_names.add(node.id)
        walk.values[node.id] = value
    if "setter" in item.match.tags:
        return
    if "unscoped" in item.match.tags:  # A macro belongs to no namespace, class or function.
        frames.publish(item.name, value)
        walk.extra.private.append(item.name)
    elif frames.top.is_global or (item.kind == CLASS and not item.is_local):
        name = qualify(frames.top.namespace, qualify(item.owner, bound_name(walk, item)))
        frames.publish(name, value)
        if walk.habits.is_private_to_file(item):
            walk.extra.private.append(name)
    elif item.kind == CLASS:
        frames.declare_type(item.name, value)
    elif "variant" in item.match.tags and item.name in frames.top.locals:  # For another build.
        frames.widen(item.name, value)
    elif frames.top.is_class_body or not item.match.get("value"):
        frames.declare(bound_name(walk, item), value, is_fixed=True)
    else:
        frames.top.locals.pop(item.name, None)
        frames.declare(item.name, value)
