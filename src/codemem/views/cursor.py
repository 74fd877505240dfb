"""Says which definitions a name in an editor's buffer stands for."""

import re
from collections.abc import Iterator

from codemem.indexer.facets.conventions import conventions_at
from codemem.schema.code import CALLS, IMPORTS, INHERITS, UNSURE_CALLS, Edge, symbol_of
from codemem.schema.memory import Place
from codemem.views.buffer import NAME, Buffer, Span

_RENAMING = rf"(?<![\w$])({NAME}) as ({NAME})"
_IMPORT = re.compile(rf"\s*(?:(?:import|from|use)\b|{_RENAMING},?\s*$)")


def original_name(buffer: Buffer, word: Span) -> str:
    """See through `import name as alias`."""
    name = buffer.text_of(word)
    originals: dict[str, str] = {}
    if "." not in _expression(buffer, word):
        for line in buffer.lines:
            if f" as {name}" in line and _IMPORT.match(line):
                originals |= {alias: was for was, alias in re.findall(_RENAMING, line)}
    return originals.get(name, name)


def defined_at(buffer: Buffer, word: Span) -> list[Place]:
    """Return the definition whose own name this is."""
    name = buffer.text_of(word)
    return [
        Place(buffer.path, definition.key)
        for definition in buffer.saved_definitions
        if name in definition.name
        and (span := buffer.name_of(definition.key))
        and span.line == word.line
        and span.start <= word.start < span.end
    ]


def used_at(buffer: Buffer, word: Span, edges: list[Edge]) -> dict[Place, bool]:
    """Return what a call, reference or import leads to, each with whether that is certain."""
    name = original_name(buffer, word)
    uses = [
        (edge, line, place)
        for edge in edges
        for place in _ends_named(name, edge)
        for line in _lines_of(edge, buffer)
    ]
    if saved := buffer.saved_line(word.line):
        found = [(edge, place) for edge, line, place in uses if line == saved]
    else:
        # A line that is not saved has no edges. The same words elsewhere in its function do.
        expression = _expression(buffer, word)
        same = re.compile(rf"(?<![\w$.]){re.escape(expression)}(?![\w$])")
        around = buffer.around(word.line)
        found = [
            (edge, place)
            for edge, line, place in uses
            if ("." not in expression or (around and edge.source == around.key))
            and same.search("".join(buffer.saved_lines[line - 1 : line]))
        ]
    if not found:
        return dict.fromkeys(_imported(buffer, word, name, edges), True)
    return {place: edge.label not in UNSURE_CALLS for edge, place in found}


def _ends_named(name: str, edge: Edge) -> Iterator[Place]:
    *owners, last = symbol_of(edge.target).split(".")
    conventions = conventions_at(edge.path)
    is_constructor = conventions and last in conventions.constructors
    constructs = edge.kind == CALLS and owners[-1:] == [name] and is_constructor
    if constructs:
        yield Place(edge.path, ".".join(owners))
    if constructs or last == name:
        yield Place(edge.path, edge.target)


def _lines_of(edge: Edge, buffer: Buffer) -> tuple[int, ...]:
    if edge.kind == INHERITS:
        return tuple(d.line for d in buffer.saved_definitions if d.key == edge.source)
    return edge.lines


def _imported(buffer: Buffer, word: Span, name: str, edges: list[Edge]) -> list[Place]:
    """Outside functions, or where it is called, a bare name is the one that was imported."""
    is_called = buffer.lines[word.line - 1][word.end :].startswith("(")
    if "." in _expression(buffer, word) or (buffer.around(word.line) and not is_called):
        return []
    return [Place(edge.path, name) for edge in edges if edge.kind == IMPORTS and name in edge.names]


def _expression(buffer: Buffer, word: Span) -> str:
    """Return a name together with whatever it is a member of, as in `self.cart.total`."""
    text = buffer.lines[word.line - 1]
    start = word.start
    while start and (text[start - 1].isalnum() or text[start - 1] in "_$."):
        start -= 1
    return text[start : word.end]
