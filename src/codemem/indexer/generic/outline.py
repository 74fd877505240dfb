"""Builds a file's definitions from the matches of its language's query."""

import re
from bisect import bisect_left
from collections import Counter
from itertools import islice

from tree_sitter import Node

from codemem.indexer.generic.habits import Habits
from codemem.indexer.generic.items import EXTENSION, KINDS, NAMESPACE, OBJECT, OutlineItem
from codemem.indexer.generic.preamble import Preambles, one_line
from codemem.indexer.generic.syntax import QueryMatch, Syntax
from codemem.schema import code
from codemem.schema.code import CLASS, CONSTANT, FUNCTION, TYPE_ALIAS, Definition

ACCESS_LEVELS = ("private", "protected", "public")
LONGEST_SIGNATURE = 500

_TAG_FLAGS = {
    "abstract": code.ABSTRACT,
    "constructor": code.CONSTRUCTOR,
    "interface": code.INTERFACE | code.ABSTRACT,
    "method": code.METHOD,
    "property": code.PROPERTY,
    "static": code.STATIC,
    "test": code.TEST,
}
_WORD_FLAGS = {"abstract": code.ABSTRACT, "async": code.ASYNC, "static": code.STATIC}
_WORD = re.compile(r"\w+")


class SourceOutline:
    """The items of one file."""

    def __init__(self, syntax: Syntax, habits: Habits) -> None:
        self.syntax = syntax
        self.preambles = Preambles(syntax)
        self._habits = habits
        self.namespace = self._only_package()
        self.items = self._merge_overloads(self._nest())
        self._count_branches()
        for item in self.items:
            habits.refine(item, syntax)
        self._number()

    def definitions(self) -> list[Definition]:
        return [self._define(item) for item in self.items if item.index >= 0]

    def _only_package(self) -> str:
        """Return the package of the whole file. If there is none, packages count as namespaces."""
        packages = self.syntax.find("package")
        names = {self._habits.name_of(match, self.syntax) for match in packages}
        if len(names) != 1:
            return ""
        blocks = [match.node for match in packages if match.node.child_by_field_name("body")]
        starts = (match.node.start_byte for match in self.syntax.find(CLASS)) if blocks else ()
        is_whole = all(any(b.start_byte <= start < b.end_byte for b in blocks) for start in starts)
        return names.pop() if is_whole else ""

    def _nest(self) -> list[OutlineItem]:
        items: list[OutlineItem] = []
        around: list[OutlineItem] = []
        taken: set[int] = set()
        named_access = {}
        packages = () if self.namespace else ("package",)
        for match in self.syntax.find(*KINDS, NAMESPACE, EXTENSION, OBJECT, "access", *packages):
            while around and around[-1].match.node.end_byte <= match.node.start_byte:
                around.pop()
            parent = around[-1] if around else None
            if match.role == "access":
                level = "".join(match.tags) or self.syntax.text(match.node)
                if match.get("name"):
                    named_access[parent, self._habits.name_of(match, self.syntax)] = level
                elif parent:
                    parent.section = level
                continue
            if not self._habits.admits(match, parent, self.syntax):
                continue
            claims = {node.id for node in (_name(match), *match.all("value"))}
            claims |= {match.node.id} if match.role == EXTENSION else set()
            if claims.isdisjoint(taken) and (item := self._item(match, parent)):
                taken |= claims
                items.append(item)
                if item.kind != TYPE_ALIAS:
                    around.append(item)
        for item in items:
            item.access = named_access.get((item.parent, item.name), item.access)
        return items

    def _item(self, match: QueryMatch, parent: OutlineItem | None) -> OutlineItem | None:
        kind = NAMESPACE if match.role == "package" else match.role
        name = self._habits.name_of(match, self.syntax)
        owner = self._habits.owner_of(match, self.syntax)
        span, head = self._unwrap(match)
        item = OutlineItem(match, kind, name, parent, owner, span, set(_WORD.findall(head)))
        if kind in KINDS and (not name or (kind in (CONSTANT, TYPE_ALIAS) and item.is_local)):
            return None
        item.symbol = ".".join(filter(None, (parent.symbol if parent else "", owner, name)))
        item.docstring, decorators = self.preambles.read(span.start_byte, _name(match).start_byte)
        item.decorators = tuple(map(self.preambles.decorator, decorators))
        item.start = next((node for node in decorators if node.start_byte < span.start_byte), None)
        item.flags = _flags(item)
        declared = (level for level in ACCESS_LEVELS if level in item.words)
        item.access = next(declared, parent.section if parent else "")
        return item

    def _unwrap(self, match: QueryMatch) -> tuple[Node, str]:
        """Return the statement that holds a definition alone, and the code before its name."""
        span = node = match.node
        head = self.preambles.without_notes(node.start_byte, _name(match).start_byte)
        wrappers = self._habits.wrappers if match.role != OBJECT else ()
        while wrappers and (outer := node.parent) and outer.type in wrappers:
            children = filter(None, map(outer.named_child, range(outer.named_child_count)))
            first, *others = islice((child for child in children if child.type == node.type), 2)
            head += " " + self.preambles.without_notes(outer.start_byte, first.start_byte)
            if not others and span == node:
                span = outer
            node = outer
        if value := match.get("value"):
            head += " async" if self.syntax.source.startswith(b"async", value.start_byte) else ""
        return span, head

    def _merge_overloads(self, items: list[OutlineItem]) -> list[OutlineItem]:
        """Fold bare signatures into the next signature or implementation of the same name."""
        merged: list[OutlineItem] = []
        for item in items:
            last = merged[-1] if merged else None
            if last and "signature" in last.match.tags and _alike(last, item):
                merged.pop()
                item.overloads = [*last.overloads, last]
                item.start = last.start or last.span
                item.docstring = item.docstring or last.docstring
            merged.append(item)
        return merged

    def _count_branches(self) -> None:
        """A branch counts for the innermost named function, so a lambda's count for its host."""
        branches = sorted(match.node.start_byte for match in self.syntax.find("branch"))
        for item in self.items:
            if item.kind == FUNCTION:
                node = item.match.node
                count = bisect_left(branches, node.end_byte) - bisect_left(
                    branches, node.start_byte
                )
                item.branches += count
                if host := next((a for a in item.ancestors() if a.kind == FUNCTION), None):
                    host.branches -= count

    def _number(self) -> None:
        seen: Counter[str] = Counter()
        defined = [item for item in self.items if item.kind in KINDS]
        for index, item in enumerate(defined):
            item.index = index
        # What a macro wraps comes last, so that stored keys keep their meaning.
        for item in sorted(defined, key=lambda item: item.match.is_inner):
            seen[item.symbol] += 1
            item.key = item.symbol + (f"#{seen[item.symbol]}" if seen[item.symbol] > 1 else "")

    def _define(self, item: OutlineItem) -> Definition:
        start, end = item.start or item.span, item.span.end_byte
        ends_line = self.syntax.source[end - 1 : end] == b"\n"
        is_function = item.kind == FUNCTION
        return Definition(
            kind=item.kind,
            name=item.name,
            symbol=item.symbol,
            key=item.key,
            parent=next((a.index for a in item.ancestors() if a.index >= 0), -1),
            line=self.syntax.line(_name(item.match).start_byte),
            first_line=self.syntax.line(start.start_byte),
            last_line=self.syntax.line(end - 1),
            start_byte=start.start_byte,
            end_byte=end - ends_line,
            flags=item.flags,
            docstring=item.docstring,
            signature=self._signature(item) if is_function else "",
            return_type=one_line(self._habits.return_type(item, self.syntax)),
            decorators=item.decorators,
            access=item.access or "public",
            complexity=item.branches + 1 if is_function else 0,
        )

    def _signature(self, item: OutlineItem) -> str:
        end = item.body.start_byte if item.body else item.node.end_byte
        end = max((node.end_byte for node in item.match.all("header")), default=end)
        start = item.match.node.start_byte
        header = self.preambles.without_notes(start, min(end, start + 8 * LONGEST_SIGNATURE))
        return header.removesuffix("=>").rstrip(" ;=#")[:LONGEST_SIGNATURE]


def _name(match: QueryMatch) -> Node:
    return match.get("name") or match.node


def _alike(one: OutlineItem, other: OutlineItem) -> bool:
    return (one.kind, one.symbol, one.flags) == (other.kind, other.symbol, other.flags)


def _flags(item: OutlineItem) -> int:
    flags = 0
    for tag in item.match.tags:
        flags |= _TAG_FLAGS.get(tag, 0)
    if item.kind in (FUNCTION, CLASS):
        for word in item.words & _WORD_FLAGS.keys():
            flags |= _WORD_FLAGS[word]
    if item.kind == FUNCTION and item.parent and item.is_member:
        flags |= code.METHOD
        if item.parent.kind == EXTENSION:
            flags |= item.parent.flags & code.STATIC
        if item.parent.flags & code.INTERFACE and not item.body:
            flags |= code.ABSTRACT
    return flags
