"""Reads what stands before a definition: its doc comment and its decorators."""

import re
import textwrap
from bisect import bisect_left

from tree_sitter import Node

from codemem.indexer.generic.syntax import Syntax
from codemem.indexer.reminders import find_reminders

_FENCE = re.compile(r"\A/\*+!?|(?<!\*)\*+/\Z")
_DOC_BLOCK = re.compile(rb"/\*\*\s")
_MARGIN = re.compile(r"^[ \t]*(?://+!?|#+|\*+(?=\s|$))", re.MULTILINE)
# Comments addressed to a tool, or about the file or the work, are not documentation.
_NOT_DOCUMENTATION = re.compile(
    rb"//!|/\*!|#!|[/*#\s]*(?:go:|nolint|eslint-|@ts-|prettier-|biome-|istanbul |tslint:|NOLINT"
    rb"|rubocop:|frozen_string_literal|noinspection|TODO|FIXME|HACK|Copyright|SPDX-|<reference )"
)
_SIGILS = re.compile(r"\A@|\A#?\[\[?(.*?)\]?\]\Z", re.DOTALL)


class Preambles:
    """The comments and decorators of one file, in source order."""

    def __init__(self, syntax: Syntax) -> None:
        self._syntax = syntax
        self._notes = syntax.find("comment", "decorator")
        self._starts = [note.node.start_byte for note in self._notes]

    def reminders(self) -> list[tuple[int, str]]:
        comments = (note.node for note in self._notes if note.role == "comment")
        return find_reminders(
            (self._syntax.line(node.start_byte), self._syntax.text(node)) for node in comments
        )

    def read(self, start: int, name_start: int) -> tuple[str, list[Node]]:
        """Return a definition's doc comment and decorators, given where it and its name start."""
        source = self._syntax.source
        first = bisect_left(self._starts, start)
        within = self._notes[first : bisect_left(self._starts, name_start)]
        decorators = [note.node for note in within if note.role == "decorator"]
        comments: list[Node] = []
        for index in range(first - 1, -1, -1):
            node = self._notes[index].node
            gap = source[node.end_byte - 1 : start]
            if node.end_byte > start or gap[1:].strip():
                break
            if self._notes[index].role == "decorator":
                decorators.insert(0, node)
            elif _is_doc_block(source, node) and not any(
                _is_doc_block(source, c) for c in comments
            ):
                comments = [node] if gap.count(b"\n") <= 2 else comments
            elif not self._continues(comments, node, gap.count(b"\n")):
                break
            elif not _NOT_DOCUMENTATION.match(source, node.start_byte, node.end_byte):
                comments.append(node)
            start = node.start_byte
        return _clean([self._syntax.text(node) for node in reversed(comments)]), decorators

    def without_notes(self, start: int, end: int) -> str:
        """Return the code in a span on one line, less its comments and decorators."""
        pieces = []
        for note in self._notes[bisect_left(self._starts, start) : bisect_left(self._starts, end)]:
            pieces.append(self._syntax.between(start, note.node.start_byte))
            start = max(start, note.node.end_byte)
        return one_line("".join(pieces) + self._syntax.between(start, end))

    def decorator(self, node: Node) -> str:
        return one_line(_SIGILS.sub(r"\1", self._syntax.text(node)))

    def _continues(self, below: list[Node], comment: Node, line_ends: int) -> bool:
        """Say whether a comment belongs with what follows it, and not with the line it ends."""
        source, start = self._syntax.source, comment.start_byte
        if below and any(source.startswith(b"/*", c.start_byte) for c in (comment, below[-1])):
            return False
        return line_ends <= 1 and not source[source.rfind(b"\n", 0, start) + 1 : start].strip()


def _is_doc_block(source: bytes, comment: Node) -> bool:
    return bool(_DOC_BLOCK.match(source, comment.start_byte)) and not _NOT_DOCUMENTATION.match(
        source, comment.start_byte, comment.end_byte
    )


def one_line(text: str) -> str:
    return " ".join(text.split()).replace("( ", "(").replace(", )", ")").replace(" )", ")")


def _clean(comments: list[str]) -> str:
    text = "\n".join(_FENCE.sub("", comment.rstrip()) for comment in comments)
    return textwrap.dedent(_MARGIN.sub("", text)).strip()
