"""Lowers what holds definitions: classes, objects, namespaces and extensions."""

from codemem.indexer.generic import operations
from codemem.indexer.generic.extra import Implementation
from codemem.indexer.generic.items import EXTENSION, NAMESPACE, OBJECT, OutlineItem
from codemem.indexer.generic.lowering.expressions import applied
from codemem.indexer.generic.lowering.frames import NO_EXPECTATION, Expectation, Frame
from codemem.indexer.generic.lowering.functions import named_function
from codemem.indexer.generic.lowering.scopes import contents, given_name
from codemem.indexer.generic.lowering.walk import Walk
from codemem.indexer.generic.spelling import CALL_NAME, INDEX_NAME, first_name, last_name, qualify
from codemem.indexer.generic.syntax import QueryMatch
from codemem.indexer.inference import ir
from codemem.indexer.inference.ir import FOREIGN, UNKNOWN
from codemem.schema.code import CLASS, FUNCTION


def outline_item(walk: Walk, step: QueryMatch) -> int:
    item = walk.items[step.node.id]
    if item.kind == FUNCTION:
        return named_function(walk, item)
    if item.kind == CLASS:
        return _class(walk, item)
    if item.kind == OBJECT:
        return _object(walk, item)
    if item.kind == NAMESPACE:
        _namespace(walk, item)
    elif item.kind == EXTENSION and item.name:
        _extension(walk, item)
    else:
        contents(walk, step)
    return UNKNOWN


def record(walk: Walk, match: QueryMatch) -> int:
    """Read a type that is written out in place."""
    frame = _enter_class(walk)
    contents(walk, match)
    walk.frames.leave()
    if name := given_name(walk, match):
        walk.frames.declare(name, frame.type)
    return frame.type


def base(walk: Walk, match: QueryMatch) -> None:
    if walk.code.scope.kind != CLASS:
        return
    if spread := match.get("value"):  # `{...defaults}`
        inherited = operations.class_of(walk.code, walk.value(spread))
    elif match.get("type"):
        inherited = applied(walk, match, is_annotation=False)
    else:
        inherited = walk.type(match.node, is_annotation=False)
    walk.code.scope.bases += (inherited,)


def underlying(walk: Walk, match: QueryMatch) -> None:
    """Let a named slice, map or function type be indexed or called as such."""
    held, frames = walk.instance(match.node), walk.frames
    scope = frames.enter(FUNCTION, INDEX_NAME).scope
    scope.returned = [walk.code.index(held, (FOREIGN,))]
    frames.leave()
    frames.declare(INDEX_NAME, walk.code.definition(scope.key))
    frames.declare(CALL_NAME, held)


def _enter_class(walk: Walk, item: OutlineItem | None = None) -> Frame:
    code, frames = walk.code, walk.frames
    frame = frames.enter(CLASS, item.name, item.key, item.flags) if item else frames.enter(CLASS)
    frame.type = code.definition(frame.scope.key)
    if item and walk.habits.is_partial(item):
        walk.extra.partial.append(item.key)
        frame.type = operations.whole_class(code, item.key)
    frame.this = code.wrap(ir.SELF, frame.type)
    frame.shows_members = walk.habits.implicit_this
    return frame


def _class(walk: Walk, item: OutlineItem) -> int:
    frame = _enter_class(walk, item)
    if not item.is_local:
        frame.namespace = qualify(frame.namespace, qualify(item.owner, item.name))
    contents(walk, item.match, item)
    if walk.habits.is_partial(item) or walk.habits.has_detached_bases:
        frame.scope.bases += (operations.bases_elsewhere(walk.code, item.key),)
    walk.frames.leave()
    return walk.code.definition(item.key)


def _object(walk: Walk, item: OutlineItem) -> int:
    """Read an anonymous class or an object literal."""
    outer, frame, tags = walk.frames.top, _enter_class(walk), item.match.tags
    expected = walk.expected.get(item.node.id, NO_EXPECTATION)
    if "case" in tags:  # An enum's constant with a body of its own.
        frame.scope.bases = (outer.type,)
    elif not ir.is_plain(expected.call):
        wanted = operations.argument_type(walk.code, expected.call, expected.argument)
        frame.expected = Expectation(type=wanted)
    elif not ir.is_plain(expected.type):
        frame.scope.bases, frame.expected = (expected.type,), expected
    if "literal" in tags:  # Its values are evaluated outside it.
        frame.this = outer.this
    contents(walk, item.match, item)
    walk.frames.leave()
    is_instance = "literal" in tags or "instance" in tags
    return walk.code.wrap(ir.INSTANCE, frame.type) if is_instance else frame.type


def _namespace(walk: Walk, item: OutlineItem) -> None:
    frames, outer = walk.frames, walk.frames.top.namespace
    if item.name and walk.habits.namespaces_are_local:
        head = first_name(item.name)
        frames.declare(head, operations.namespace(walk.code, qualify(outer, head)))
    frames.push(qualify(outer, qualify(item.owner, item.name))).is_global = True
    contents(walk, item.match, item)
    frames.leave()


def _extension(walk: Walk, item: OutlineItem) -> None:
    frame = walk.frames.enter(FUNCTION)
    walk.body_starts = item.body.start_byte if item.body else 0
    walk.sweep(item.node, walk.body_starts)
    frame.type = walk.type(item.match.get("name"), is_annotation=False)
    if node := item.match.get("base"):
        trait = walk.type(node, is_annotation=False)
        given = Implementation(last_name(item.name), frame.type, trait, frame.scope.key)
        walk.extra.implementations.append(given)
    walk.hoisted.pop(item.node.id, None)
    walk.sweep(item.node)
    walk.frames.leave()
