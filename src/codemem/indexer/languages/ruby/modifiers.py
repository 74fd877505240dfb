"""What Ruby says of a definition in the code around it, and how its heredocs are indented."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from codemem.indexer.normal_form.literals import text
from codemem.indexer.normal_form.modifiers import (
    Modifier,
    Site,
    before,
    conditions,
    has_a_lone_comma,
    shared_margin,
    spacing,
    telling,
)
from codemem.indexer.normal_form.rules import items_of

_SECTIONS = (b"public", b"protected", b"private", b"module_function")
_BY_NAME = (*_SECTIONS, b"memoize", b"ruby2_keywords", b"private_constant")
_BY_NAME_ON_THE_CLASS = (b"public_class_method", b"private_class_method")
_OPENING = re.compile(rb"""<<([-~]?)["'`]?([^"'`]+)""")


def _macros(site: Site) -> Iterator[Modifier]:
    """`private` means the same above a method, before its `def`, and with its name after it."""
    statement = next(site.outwards(), None)
    if not statement:
        return
    is_on_the_class = statement.type == "singleton_method"
    has_section = statement.type == "method"
    said: list[Node] = []
    while (call := _call_taking(statement)) and (macro := call.child_by_field_name("method")):
        said.append(macro)
        has_section |= text(macro).startswith(b"attr")
        yield from (site.spelled(pair) for pair in _arguments(call) if pair.type == "pair")
        statement = call
    sections = (node for node in before(statement) if has_section and text(node) in _SECTIONS)
    names = _BY_NAME_ON_THE_CLASS if is_on_the_class else _BY_NAME
    said = [*list(sections)[:1], *said, *_naming(statement, site.definition.name, names)]
    access = [node for node in said if text(node) in (*_SECTIONS, *_BY_NAME_ON_THE_CLASS)]
    others = [node for node in said if node not in access]
    for node in sorted([*access[-1:], *others], key=text):
        if not text(node).startswith(b"public"):
            yield site.spelled(node)


def _call_taking(node: Node) -> Node | None:
    return node.parent.parent if node.parent and node.parent.type == "argument_list" else None


def _arguments(call: Node) -> list[Node]:
    arguments = call.child_by_field_name("arguments")
    return arguments.named_children if arguments else []


def _naming(statement: Node, name: str, macros: tuple[bytes, ...]) -> Iterator[Node]:
    for call in statement.parent.named_children if statement.parent else ():
        macro = call.child_by_field_name("method")
        if macro and text(macro) in macros and call.start_byte > statement.start_byte:
            named = [text(argument).strip(b":'\"") for argument in _arguments(call)]
            if name.encode() in named:
                yield macro


def _singleton(site: Site) -> Iterator[Modifier]:
    for node in site.around("singleton_class"):
        yield site.spelled(node.children[0], b"self")


def _heredocs(site: Site) -> Iterator[Modifier]:
    """Only `<<~` strips the margin, and a call on the text may."""
    source, position = site.source, 0
    for node in site.inside("heredoc_beginning"):
        if not (opening := _OPENING.match(text(node))):
            continue
        start = max(position, source.find(b"\n", node.end_byte))
        closing = re.compile(rb"\n[ \t]*+%b$" % re.escape(opening[2]), re.MULTILINE)
        if not (end := closing.search(source, start)):
            continue
        position, lines = end.end(), source[start : end.start()].split(b"\n")
        span = node.start_byte, position
        if start >= site.span[1]:  # Its text stands below the definition.
            yield Modifier(source[start : end.start()].split(), span)
        if not source.startswith(b".squish", node.end_byte):
            strips = opening[1] == b"~" or source.startswith(b".strip_heredoc", node.end_byte)
            yield from spacing(lines, shared_margin(lines) if strips else b"", span)


def _passes_nothing(arguments: Node) -> bool:
    """A bare `super` passes its own arguments on, and a bare `Name` is a constant."""
    callee = text(arguments.prev_sibling) if arguments.prev_sibling else b""
    return not items_of(arguments) and (callee == b"super" or callee[:1].isupper())


def _confines_a_modifier(parentheses: Node) -> bool:
    is_statement = parentheses.parent and parentheses.parent.type == "body_statement"
    return not is_statement and any(n.type.endswith("_modifier") for n in parentheses.children)


MODIFIERS = (
    telling("argument_list", _passes_nothing),
    telling("block_parameters", has_a_lone_comma),
    telling("parenthesized_statements", _confines_a_modifier),
    _macros,
    _singleton,
    _heredocs,
    conditions("if", "unless", "elsif", "if_modifier", "unless_modifier"),
)
