"""What Python's conventions say about a definition, from its name, decorators and bases."""

import re

from tree_sitter import Node

from codemem.indexer.inference import ir
from codemem.indexer.languages.python.syntax import statements, text
from codemem.schema import code

_IMPLICIT_CLASS_METHODS = frozenset({"__new__", "__init_subclass__", "__class_getitem__"})
_PLACEHOLDER = re.compile(rb"""pass$|\.\.\.$|raise NotImplemented|#|r?["']""")
_LONGEST_PLACEHOLDER = 4
_ALIAS_MAKERS = frozenset({"NewType", "TypeAliasType"})


def last_name(written: str) -> str:
    """Reduce `a.b.name(...)` or `a.name[...]` to `name`."""
    return written.partition("(")[0].partition("[")[0].rpartition(".")[2].strip()


def access_of(name: str) -> str:
    if name.startswith("__"):
        return "public" if name.endswith("__") else "private"
    return "protected" if name.startswith("_") else "public"


def function_flags(name: str, decorators: tuple[str, ...], is_async: bool, in_class: bool) -> int:
    flags = code.ASYNC if is_async else 0
    if name.startswith("test"):
        flags |= code.TEST
    if not in_class:
        return flags
    if name in ("__init__", "__new__"):
        flags |= code.CONSTRUCTOR
    for decorator in map(last_name, decorators):
        if decorator.startswith("abstract"):
            flags |= code.ABSTRACT
        if decorator.endswith("staticmethod"):
            flags |= code.STATIC
        if decorator.lower().endswith("property") or decorator in ("getter", "setter", "deleter"):
            flags |= code.PROPERTY
    return flags | code.METHOD


def receiver_mode(name: str, decorators: tuple[str, ...]) -> int | None:
    """Say how a method's first parameter is filled, unless the method is static."""
    if not decorators and name not in _IMPLICIT_CLASS_METHODS:
        return ir.RECEIVER
    marks = [last_name(decorator) for decorator in decorators]
    if name in _IMPLICIT_CLASS_METHODS or any(mark.endswith("classmethod") for mark in marks):
        return ir.CLASS_RECEIVER
    return None if any(mark.endswith("staticmethod") for mark in marks) else ir.RECEIVER


def is_placeholder(body: Node, source: bytes) -> bool:
    """Say whether a body does nothing, or only says that it is not implemented."""
    if not 0 < body.named_child_count <= _LONGEST_PLACEHOLDER:
        return False
    return all(_PLACEHOLDER.match(source, s.start_byte, s.end_byte) for s in statements(body))


def class_flags(arguments: list[str]) -> int:
    names = {last_name(argument.rpartition("=")[2]) for argument in arguments}
    if "Protocol" in names:
        return code.INTERFACE | code.ABSTRACT
    return code.ABSTRACT if "ABC" in names or "ABCMeta" in names else 0


def top_level_kind(name: str, statement: Node) -> str | None:
    """Say whether a top-level assignment defines a constant or a type alias."""
    annotation = last_name(text(statement.child_by_field_name("type")))
    right = statement.child_by_field_name("right")
    if statement.type == "type_alias_statement" or annotation == "TypeAlias":
        return code.TYPE_ALIAS
    if name.isupper() or annotation == "Final":
        return code.CONSTANT
    if right is None or not name.lstrip("_")[:1].isupper():
        return None
    is_union = right.type == "binary_operator" and text(right.child(1)) == "|"
    if is_union or right.type == "subscript" or last_name(text(right)) in _ALIAS_MAKERS:
        return code.TYPE_ALIAS
    return None
