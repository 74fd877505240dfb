"""One version of some code or text, as lines of tokens that layout and comments do not affect."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from tree_sitter import Node

from codemem.code.source_file import SourceFile
from codemem.indexer.facets.normal_form import NORMAL_FORM
from codemem.indexer.normal_form.lexed import LexedForm
from codemem.indexer.normal_form.literals import Part, text
from codemem.indexer.normal_form.tokens import NormalForm, nodes_within
from codemem.schema.code import CLASS, FUNCTION, TYPE_ALIAS, Definition

_TEXT_TOKEN = re.compile(r"\d+(?:\.\d+)+|\w+|[^\w\s]")
_TEXT = re.compile(r'^"|\s')  # A string, or the text of a template or of markup.
_HINT_FIELDS = ("type", "return_type", "type_parameters")
_MORE_THAN_A_TYPE = re.compile(rb"\w\(")  # As in `Annotated[int, Query(le=100)]`.


class Line(NamedTuple):
    number: int
    text: str  # Without secrets.
    tokens: tuple[str, ...]
    spill: tuple[str, ...] = ()  # The next lines of the file, over which a string of it may run.

    @property
    def with_spill(self) -> dict[int, str]:
        return dict(enumerate((self.text, *self.spill), self.number))

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())


class Version(NamedTuple):
    lines: list[Line]  # Those that have tokens.
    hints: frozenset[str] = frozenset()  # The words of a function's type hints, kept apart.

    @property
    def tokens(self) -> list[str]:
        return [token for line in self.lines for token in line.tokens]


def of_text(content: str, first_line: int = 1) -> Version:
    numbered = enumerate(content.split("\n"), first_line)
    lines = (Line(number, line, tuple(_TEXT_TOKEN.findall(line))) for number, line in numbered)
    return Version([line for line in lines if line.tokens])


def of_definition(file: SourceFile, definition: Definition) -> Version:
    """A class comes without its methods' bodies, as its hash does."""
    form = NORMAL_FORM.of_language(file.dialect.language)
    hints: set[str] = set()
    if isinstance(form, LexedForm):
        numbered = _lexed(form, file.text(definition), definition.first_line)
    else:
        numbered, hints = _walked(form, file, definition)
    if not numbered:  # It was recovered after an error, and the tree has nothing of it.
        shown = file.shown_lines[definition.first_line - 1 : definition.last_line]
        return of_text("\n".join(shown), definition.first_line)
    by_line: dict[int, list[str]] = {}
    for number, token in numbered:
        by_line.setdefault(number, []).append(token.decode(errors="replace"))
    lines, texts = [], file.shown_lines
    for modifier, numbers in file.modifiers(definition):
        first, *spill = (texts[number - 1] for number in numbers)
        words = tuple(token.decode(errors="replace") for token in modifier)
        lines.append(Line(numbers[0], first, words, tuple(spill)))
    for number, following in pairwise([*by_line, definition.last_line]):
        tokens = tuple(by_line[number])
        spill = texts[number:following] if any(map(_TEXT.search, tokens)) else []
        lines.append(Line(number, texts[number - 1], tokens, tuple(spill)))
    return Version(lines, frozenset(hints))


def _lexed(form: LexedForm, code: bytes, first_line: int) -> list[tuple[int, bytes]]:
    placed = (each for each in form.placed_tokens(code) if each[1] not in (b",", b";"))
    return [(first_line + code.count(b"\n", 0, offset), token) for offset, token in placed]


def _walked(
    form: NormalForm, file: SourceFile, definition: Definition
) -> tuple[list[tuple[int, bytes]], set[str]]:
    """Return each token with its line, and the words of the type hints."""
    span = definition.start_byte, definition.end_byte
    tree, shift = form.parse_around(file.dialect, file.source, span)
    nodes = nodes_within(tree, (definition.start_byte - shift, definition.end_byte - shift))
    if not nodes:
        return [], set()
    method_ends = {
        inner.end_byte - shift
        for inner in (file.definitions if definition.kind == CLASS else ())
        if inner.kind == FUNCTION and definition.start_byte < inner.start_byte
    }
    walk = _Walk(form, definition.kind in (CLASS, TYPE_ALIAS), method_ends)
    line_of_first = file.source.count(b"\n", 0, nodes[0].start_byte + shift) + 1
    offset = line_of_first - nodes[0].start_point.row
    return [(row + offset, token) for row, token in walk.tokens(nodes)], walk.hints


class _Walk:
    """Spells tokens as the normal form does, and keeps the row of each."""

    def __init__(self, form: NormalForm, declares_types: bool, method_ends: set[int]) -> None:
        self._form = form
        self._declares_types = declares_types  # Then the types of its fields are no mere hints.
        self._method_ends = method_ends
        self._skipped: set[Node | None] = set()
        self.hints: set[str] = set()

    def tokens(self, nodes: list[Node]) -> Iterator[tuple[int, bytes]]:
        pending: list[Part] = [*reversed(nodes)]
        row = 0
        while pending:
            part = pending.pop()
            if isinstance(part, bytes):
                if part not in (b"", b",", b";"):
                    yield row, part
            elif part not in self._skipped and (parts := self._parts(part)):
                row = max(row, part.start_point.row)
                pending += reversed(parts)

    def _parts(self, node: Node) -> list[Part]:
        if parts := self._form.modernised(node):
            return parts
        if node.child_count:
            if node.end_byte in self._method_ends and node.child_by_field_name("parameters"):
                self._skipped.add(node.child_by_field_name("body"))
            if self._form.has_hints and not (self._declares_types and node.type == "assignment"):
                self._set_hints_aside(node)
        if (rule := self._form.rules.get(node.type)) and not node.is_missing:
            return rule(node)
        return [*node.children] or [text(node).strip()]

    def _set_hints_aside(self, node: Node) -> None:
        if self._declares_types and not re.search("function|method|parameter", node.type):
            return
        for hint in filter(None, map(node.child_by_field_name, _HINT_FIELDS)):
            if not _MORE_THAN_A_TYPE.search(text(hint)):
                self.hints.update(re.findall(r"\w+", text(hint).decode(errors="replace")))
                self._skipped.add(hint)
                if (colon := hint.prev_sibling) and colon.type in (":", "->"):
                    self._skipped.add(colon)
