"""Lowers the pytest decorators that give a test's parameters their values."""

import re

from tree_sitter import Node

from codemem.indexer.inference import ir
from codemem.indexer.inference.builder import Builder, OpenScope
from codemem.indexer.python.syntax import keyword_argument, string_value, text


def fixture_name(name: str) -> str:
    """Return the name under which a scope binds the value of a fixture."""
    return f"fixture {name}"


def fixture_of(function: OpenScope, decorator: Node) -> str | None:
    """Return the name of the fixture that a decorator makes of a function."""
    if not _callee(decorator).endswith("fixture"):
        return None
    renamed = keyword_argument(decorator, "name")
    return (renamed and string_value(renamed)) or function.name


def bind_fixture(code: Builder, function: OpenScope, name: str, yields: bool) -> None:
    value = code.call(code.definition(function.key))
    code.bind(fixture_name(name), code.wrap(ir.ELEMENT, value) if yields else value)


def parametrize(
    code: Builder, function: OpenScope, decorators: list[Node], lowered: tuple[int, ...]
) -> None:
    """Make the cases of `@pytest.mark.parametrize` the defaults of the parameters they fill."""
    for decorator, index in zip(decorators, lowered, strict=True):
        call = code.expressions[index]
        if call[0] != ir.CALL or len(call[2]) < 2 or not _callee(decorator).endswith("parametrize"):
            continue
        if keyword_argument(decorator, "indirect"):
            continue
        names = re.findall(r"\w+", text(decorator.children[-1].named_child(0)))
        case = code.wrap(ir.ELEMENT, call[2][1])
        for position, (name, mode, declared, _) in enumerate(function.parameters):
            if name in names:
                value = code.index(case, (), names.index(name)) if len(names) > 1 else case
                function.parameters[position] = ir.Parameter(name, mode, declared, value)


def _callee(decorator: Node) -> str:
    return text(decorator.child(0) if decorator.type == "call" else decorator)
