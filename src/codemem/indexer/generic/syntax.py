"""Runs a language's query over a file, and sorts the matches by the role that each plays."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from importlib.resources import files
from itertools import accumulate
from operator import attrgetter
from typing import Any, cast

from tree_sitter import Language, Node, Query, QueryCursor, Tree

# Matching slows with the square of the depth, and nobody writes code this deep.
DEEPEST = 400
_TYPE_ARGUMENTS = re.compile(r"<[^<>]*>")
_SEPARATOR = re.compile(r"(?:(?<!\s)\s++)?(?:::|\\)\s*")


@dataclass(eq=False, slots=True)
class QueryMatch:
    """One match of a pattern. Its capitalised capture, `@Role.tag.tag`, says what it is."""

    node: Node
    role: str
    tags: list[str]
    captures: dict[str, list[Node]]
    pattern: int = 0
    is_inner: bool = False  # It is from one of `GenericLanguage.inner_trees`.

    def get(self, name: str) -> Node | None:
        return self.captures[name][0] if name in self.captures else None

    def one(self, name: str) -> Node:
        """Return a part that the pattern always captures."""
        return self.captures[name][0]

    def all(self, name: str) -> list[Node]:
        return self.captures.get(name, [])


class _Stretched:
    def __init__(self, node: Node, start: int, end: int) -> None:
        self._node, self.start_byte, self.end_byte = node, start, end

    def __getattr__(self, name: str) -> Any:
        return getattr(self._node, name)


def stretched(node: Node, start: int, end: int) -> Node:
    """Let a node stand for its neighbours too, where the grammar has none around them all."""
    return cast(Node, _Stretched(node, start, end))


class Patterns:
    """A compiled query. Capitalised captures are roles, and the others are their parts."""

    def __init__(self, grammar: Language, package: str, names: Iterable[str]) -> None:
        folder = files(package)
        text = "\n".join((folder / f"{name}.scm").read_text("utf-8") for name in names)
        self._query = Query(grammar, text)
        self._labels: dict[int, tuple[str, str, list[str]]] = {}

    def matches(self, root: Node) -> dict[str, list[QueryMatch]]:
        cursor = QueryCursor(self._query)
        cursor.set_max_start_depth(DEEPEST)
        by_role = defaultdict(list)
        for pattern, captures in cursor.matches(root):
            if pattern not in self._labels:
                label = next(name for name in captures if name[:1].isupper())
                role, *tags = label.lower().split(".")
                self._labels[pattern] = label, role, tags
            label, role, tags = self._labels[pattern]
            by_role[role].append(QueryMatch(captures[label][0], role, tags, captures, pattern))
        return by_role


class Syntax:
    """A parsed file, with what the query found in it."""

    def __init__(
        self, source: bytes, root: Node, patterns: Patterns, inner: Iterable[Tree] = ()
    ) -> None:
        self.source = source
        self.root = root
        self._by_role = patterns.matches(root)
        for found in map(patterns.matches, (tree.root_node for tree in inner)):
            found.pop("comment", None)  # The outer tree has them.
            for role, matches in found.items():
                self._by_role[role] += [replace(match, is_inner=True) for match in matches]
        self._line_ends = list(accumulate(len(line) + 1 for line in source.split(b"\n")))

    def find(self, *roles: str) -> list[QueryMatch]:
        """Return matches in source order, outer first. At one node, the earlier pattern leads."""
        found = [match for role in roles for match in self._by_role.get(role, ())]
        return sorted(found, key=lambda m: (m.node.start_byte, -m.node.end_byte, m.pattern))

    def by_node(self, *roles: str) -> dict[int, QueryMatch]:
        """Return the match of the earliest pattern at each node."""
        found = [match for role in roles for match in self._by_role.get(role, ())]
        return {m.node.id: m for m in sorted(found, key=attrgetter("pattern"), reverse=True)}

    def line(self, offset: int) -> int:
        """Return the line of a byte. A language may have joined lines to help its parser."""
        return bisect_right(self._line_ends, offset) + 1

    def has(self, role: str) -> bool:
        return role in self._by_role

    def text(self, node: Node | None) -> str:
        return self.source[node.start_byte : node.end_byte].decode(errors="replace") if node else ""

    def between(self, start: int, end: int) -> str:
        return self.source[start:end].decode(errors="replace")

    def problem(self) -> str:
        """Say where the first syntax error is, or code that no query reaches."""
        node = self.root
        if not node.has_error:
            deep = _too_deep(node)
            return f"nested too deeply at line {self.line(deep.start_byte)}" if deep else ""
        return f"syntax error at line {self.line(first_error(node).start_byte)}"


def first_error(node: Node) -> Node:
    """An error may take in the whole statements before it. Its first loose token comes after."""
    while broken := [c for c in node.children if c.has_error or (node.is_error and not c.is_named)]:
        node = broken[0]
    return node


def _too_deep(root: Node) -> Node | None:
    level = [root]
    for to_go in range(DEEPEST, 0, -1):
        level = [one for node in level for one in node.children if one.descendant_count >= to_go]
        if not level:
            return None
    return level[0]


def parts_of(node: Node | None) -> list[Node]:
    """Return a node's named children, comments aside."""
    return [child for child in node.named_children if not child.is_extra] if node else []


def first_part(node: Node | None) -> Node | None:
    return next(iter(parts_of(node)), None)


def dotted(path: str) -> str:
    """Spell `a::B<T>::c` or `a\\B` with dots and without type arguments."""
    if path.isidentifier():
        return path
    while (shorter := _TYPE_ARGUMENTS.sub("", path)) != path:
        path = shorter
    return _SEPARATOR.sub(".", path).strip(".")
