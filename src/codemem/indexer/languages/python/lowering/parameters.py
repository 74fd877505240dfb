"""Reads a function's parameters, and binds them once it is open."""

from tree_sitter import Node

from codemem.indexer.inference import ir
from codemem.indexer.inference.builder import Builder, OpenScope
from codemem.indexer.languages.python.lowering.annotations import annotation
from codemem.indexer.languages.python.lowering.walk import TreeWalk
from codemem.indexer.languages.python.syntax import parts, text


def read_parameters(walk: TreeWalk, header: Node | None, function: str) -> list[ir.Parameter]:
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


def bind_parameters(
    code: Builder, parameters: list[ir.Parameter], receiver: int | None, outer: OpenScope
) -> None:
    if receiver is not None and parameters and parameters[0].mode == ir.POSITIONAL:
        name = parameters.pop(0).name
        code.scope.parameters.append(ir.Parameter(name, receiver))
        this = code.wrap(ir.SELF, code.definition(outer.key))
        code.bind(name, this if receiver == ir.RECEIVER else code.wrap(ir.TYPE_OF, this))
    for name, mode, declared, default in parameters:
        code.bind_parameter(name, declared, default, mode)
