"""Lowers functions and classes, with their decorators and parameters."""

from typing import Any, NamedTuple

from tree_sitter import Node

from codemem.indexer.inference import ir
from codemem.indexer.inference.builder import Builder, OpenScope
from codemem.indexer.languages.python import traits
from codemem.indexer.languages.python.lowering.annotations import annotation, type_parameters
from codemem.indexer.languages.python.lowering.walk import Body, TreeWalk, line_of
from codemem.indexer.languages.python.syntax import docstring, one_line, parts, text
from codemem.schema.code import ABSTRACT, CLASS, FUNCTION, PROPERTY

_ACCESSORS = (".setter", ".deleter")


class _Written(NamedTuple):
    whole: Node  # With its decorators.
    node: Node
    named: Node
    name: str
    decorators: tuple[str, ...]


def definition(walk: TreeWalk, whole: Node) -> None:
    node = whole.child_by_field_name("definition") or whole
    named = node.child_by_field_name("name")
    if named is None or not (name := walk.text(named)):
        return
    code, branches = walk.code, walk.body.branches
    above = () if node is whole else parts(whole)
    marks = [parts(part)[0] for part in above if part.type == "decorator"]
    written = _Written(whole, node, named, name, tuple([one_line(mark) for mark in marks]))
    decorators = tuple([walk.value(mark) for mark in marks])
    scope = (_class if node.type == "class_definition" else _function)(walk, written)
    scope.decorators = decorators
    value = _decorated(code, scope, marks)
    if not (marks and any(mark.endswith(_ACCESSORS) for mark in written.decorators)):
        code.bind(scope.name, value)
    walk.body.branches = branches


def _decorated(code: Builder, scope: OpenScope, marks: list[Node]) -> int:
    value = code.definition(scope.key)
    for mark, decorator in zip(marks[::-1], scope.decorators[::-1], strict=True):
        applied = code.call(decorator, (value,), (), line_of(mark))
        if scope.kind == FUNCTION and not scope.flags & PROPERTY:
            value = code.special("decorated", value, applied)
    return value


def _class(walk: TreeWalk, written: _Written) -> OpenScope:
    code, listing, node, name = walk.code, walk.listing, written.node, written.name
    header, body = node.child_by_field_name("superclasses"), node.child_by_field_name("body")
    arguments = parts(header) if header else []
    values = [(argument.type, walk.value(argument)) for argument in arguments]
    flags = traits.class_flags([text(argument) for argument in arguments])
    index = _list(walk, CLASS, written, flags=flags, docstring=docstring(body, walk.source))
    scope = code.enter(CLASS, name, listing.definitions[index].key, flags)
    scope.bases = tuple(value for kind, value in values if kind != "keyword_argument")
    scope.type_parameters = type_parameters(walk, node) or _generic_names(arguments)
    _body(walk, index, body)
    if any(traits.last_name(text(base)).endswith(("Enum", "Flag")) for base in arguments):
        member = code.call(code.definition(scope.key))
        scope.current |= {name: member for name in scope.current if name.isupper()}
    if any(d.parent == index and d.flags & ABSTRACT for d in listing.definitions[index + 1 :]):
        listing.amend(index, flags=flags | ABSTRACT)
    return scope


def _function(walk: TreeWalk, written: _Written) -> OpenScope:
    code, outer, node, name = walk.code, walk.code.scope, written.node, written.name
    is_async, in_class = walk.source.startswith(b"async", node.start_byte), outer.kind == CLASS
    flags = traits.function_flags(name, written.decorators, is_async, in_class)
    header = node.child_by_field_name("parameters")
    returns, body = node.child_by_field_name("return_type"), node.child_by_field_name("body")
    return_type = one_line(returns)
    index = _list(
        walk,
        FUNCTION,
        written,
        flags=flags,
        docstring=docstring(body, walk.source),
        signature=name + one_line(header) + (f" -> {return_type}" if returns else ""),
        return_type=return_type,
    )
    key = walk.listing.definitions[index].key
    if "overload" in map(traits.last_name, written.decorators):
        walk.listing.mark_overload(index)
    mark = code.fork()
    type_parameters(walk, node)
    parameters, declared = _read_parameters(walk, header, key), annotation(walk, returns, key)
    code.rewind(mark)
    scope = code.enter(FUNCTION, name, key, flags)
    scope.declared = declared
    if in_class and body and traits.is_placeholder(body, walk.source):
        scope.flags |= ir.PLACEHOLDER
    receiver = traits.receiver_mode(name, written.decorators) if in_class else None
    _bind_parameters(code, parameters, receiver, outer)
    walk.listing.amend(index, complexity=_body(walk, index, body).branches + 1)
    if name == "__getattr__":
        _note_delegates(code, scope, outer)
    return scope


def _list(walk: TreeWalk, kind: str, written: _Written, **described: Any) -> int:
    place = written.name, walk.body.definition, written.named, written.whole
    return walk.listing.add(kind, *place, decorators=written.decorators, **described)


def _body(walk: TreeWalk, index: int, node: Node | None) -> Body:
    """Read the body of the open scope, and leave it."""
    code, outside = walk.code, walk.body
    body = walk.body = Body(index)
    walk.nesting += 1
    walk.block(node)
    walk.nesting -= 1
    if body.yielded:
        code.scope.flags |= ir.GENERATOR
        code.scope.returned = [code.wrap(ir.SEQUENCE, code.either(body.yielded))]
    code.leave()
    walk.body = outside
    return body


def _note_delegates(code: Builder, method: OpenScope, owner: OpenScope) -> None:
    """Recognise a proxy by its `return getattr(target, name)`."""
    for call in map(code.at, method.returned):
        if isinstance(call, ir.Call) and call.arguments:
            callee = code.at(call.callee)
            if isinstance(callee, ir.Name | ir.Member) and callee.name == "getattr":
                owner.fields.setdefault(ir.DELEGATE, []).append(call.argument(0))


def _generic_names(bases: list[Node]) -> tuple[str, ...]:
    """Return the type parameters of a class that declares them as `Generic[K, V]` does."""
    applied = [base for base in bases if base.type == "subscript"]
    return tuple(text(part) for part in parts(applied[-1])[1:]) if applied else ()


def _read_parameters(walk: TreeWalk, header: Node | None, function: str) -> list[ir.Parameter]:
    found: list[ir.Parameter] = []
    mode = ir.POSITIONAL
    for node in parts(header) if header else ():
        if node.type == "identifier":
            found.append(ir.Parameter(walk.text(node), mode))
            continue
        name = text(node.child(0) if node.type.endswith("parameter") else node)
        declared = annotation(walk, node.child_by_field_name("type"), function)
        default = node.child_by_field_name("value")
        if name.startswith("**"):
            found.append(ir.Parameter(name[2:], ir.KEYWORD_REST, declared))
        elif name.startswith("*"):
            found += [ir.Parameter(name[1:], ir.REST, declared)] if name[1:] else []
            mode = ir.KEYWORD_ONLY
        elif name != "/":
            found.append(ir.Parameter(name, mode, declared, default and walk.value(default)))
    return found


def _bind_parameters(
    code: Builder, parameters: list[ir.Parameter], receiver: int | None, outer: OpenScope
) -> None:
    if receiver is not None and parameters and parameters[0].mode == ir.POSITIONAL:
        name = parameters.pop(0).name
        code.scope.parameters.append(ir.Parameter(name, receiver))
        this = code.wrap(ir.SELF, code.definition(outer.key))
        code.bind(name, this if receiver == ir.RECEIVER else code.wrap(ir.TYPE_OF, this))
    for name, mode, declared, default in parameters:
        code.bind_parameter(name, declared, default, mode)
