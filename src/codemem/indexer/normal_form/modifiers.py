"""What bears on a definition's meaning, and is not among its own tokens.

A language lists its readers in its normal form. Those that several languages share are here.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from codemem.indexer.facets.normal_form import NORMAL_FORM
from codemem.indexer.normal_form.literals import Part, text
from codemem.indexer.normal_form.rules import children_of, items_of
from codemem.indexer.normal_form.tokens import Span, nodes_within, parsed
from codemem.indexer.registry import Dialect
from codemem.schema.code import FIELD, FUNCTION, Definition

_DIRECTIVE = re.compile(rb"^[ \t]*+#[ \t]*+(if\w*|el\w+|endif)\b((?:\\\n|.)*)", re.MULTILINE)
_INCLUDE_GUARD = re.compile(rb"#\s*if\W*(?:ndef|defined)\W*(\w+).*\s*#\s*define\s+\1[ \t1]*$", re.M)


class Modifier(NamedTuple):
    tokens: list[bytes]
    span: Span  # Where to show it.


class Site:
    """A definition in its file. The file is parsed only if a reader asks for nodes."""

    def __init__(
        self, dialect: Dialect, source: bytes, definition: Definition, outline: list[Definition]
    ) -> None:
        self.form = NORMAL_FORM.of_language(dialect.language)
        self.source, self.definition = source, definition
        self.span = definition.start_byte, definition.end_byte
        self.owner = outline[definition.parent] if definition.parent >= 0 else None
        self._dialect, self._outline = dialect, outline

    @cached_property
    def nodes(self) -> list[Node]:
        return nodes_within(parsed(self._dialect, self.source), self.span)

    def outwards(self) -> Iterator[Node]:
        """Yield its first node, and then what holds that, short of the definition that owns it."""
        node = self.nodes[0] if self.nodes else None
        while node and not (self.owner and node.start_byte <= self.owner.start_byte):
            yield node
            node = node.parent

    def around(self, *types: str) -> Iterator[Node]:
        return (n for n in self.outwards() if n.type in types and n not in self.nodes)

    def inside(self, *types: str) -> Iterator[Node]:
        """A class comes without its methods, as in its hash."""
        methods = set() if self.definition.kind == FUNCTION else self._ends_of_inner_functions()
        pending = self.nodes[::-1]
        while pending:
            node = pending.pop()
            if node.type in types:
                yield node
            if node.end_byte not in methods:
                pending += reversed(node.named_children)

    def _ends_of_inner_functions(self) -> set[int]:
        functions = (inner for inner in self._outline if inner.kind == FUNCTION)
        return {inner.end_byte for inner in functions if inner.start_byte > self.span[0]}

    def spelled(self, shown: Node, *parts: Part) -> Modifier:
        """Spell some parts, or else all of the node that is shown."""
        return Modifier(self.form.spelled(parts or [shown]), shown.byte_range)


Reader = Callable[[Site], Iterable[Modifier]]


def modifiers_of(
    dialect: Dialect, source: bytes, definition: Definition, outline: list[Definition]
) -> list[Modifier]:
    site = Site(dialect, source, definition, outline)
    return [modifier for read in site.form.modifiers for modifier in read(site)]


def before(node: Node) -> Iterator[Node]:
    """Yield a node's earlier siblings without comments, the nearest first."""
    siblings = items_of(node.parent) if node.parent else []
    return (other for other in reversed(siblings) if other.end_byte <= node.start_byte)


def headings(holder: str, *parts: str) -> Reader:
    """Read the children of some types that open a holder, as a declaration of several names is."""

    def read(site: Site) -> Iterator[Modifier]:
        for node in site.around(holder):
            for child in children_of(node):
                if child.type in parts and child.end_byte <= site.span[0]:
                    yield site.spelled(child)

    return read


def conditions(*types: str) -> Reader:
    """Read the `if`s that decide whether it is defined at all."""

    def read(site: Site) -> Iterator[Modifier]:
        if site.definition.kind == FIELD or (site.owner and site.owner.kind == FUNCTION):
            return
        for node in site.around(*types):
            if condition := node.child_by_field_name("condition"):
                word = b"unless" if node.type.startswith("unless") else b"if"
                yield site.spelled(condition, word, condition)
            for other in node.children_by_field_name("alternative"):
                if other.start_byte <= site.span[0]:
                    yield Modifier([b"else"], (other.start_byte, other.start_byte + 1))
                    passed = other.child_by_field_name("condition")
                    if passed and other.end_byte <= site.span[0]:
                        yield site.spelled(passed)

    return read


def compiled_if(site: Site) -> Iterator[Modifier]:
    """Read the `#if`s that are open at it. A header's guard decides nothing."""
    opened: list[list[re.Match[bytes]]] = []
    start = site.owner.start_byte if site.owner else 0
    for found in _DIRECTIVE.finditer(site.source, start, site.span[0]):
        if found[1].startswith(b"if"):
            opened.append([found])
        elif opened and found[1] == b"endif":
            opened.pop()
        elif opened:
            opened[-1].append(found)
    for found in (branch for branches in opened for branch in branches):
        if not _INCLUDE_GUARD.match(site.source, site.source.index(b"#", found.start())):
            written = found[1] + site.form.without_comments(found[2])
            written = written.replace(b"ifdef", b"if defined").replace(b"ifndef", b"if !defined")
            written = re.sub(rb"defined\s*\(\s*(\w+)\s*\)", rb"defined \1", written)
            yield Modifier(re.findall(rb"\w+|[^\s\\]", written), found.span())


def place_in_count(*lists: str, is_numbered: Callable[[Node], bool] = bool) -> Reader:
    """Read the number of an enum's member that has none written: it is counted from the last."""

    def read(site: Site) -> Iterator[Modifier]:
        holders = site.outwards() if site.definition.kind == FIELD else ()
        members = next((node for node in holders if node.type in lists), None)
        if not members or not is_numbered(members):
            return
        value: Part = b"0"
        start, count = members.start_byte, -1
        for member in items_of(members):
            if member.start_byte > site.span[0]:
                break
            if written := _value_of(member):
                if member.end_byte > site.span[0]:
                    return
                value, start, count = written, member.start_byte, 0
            elif re.search("enum|identifier", member.type):
                count += len(member.children_by_field_name("name")) or 1
        yield Modifier(site.form.spelled([value, b"+", b"%d" % count]), (start, site.span[1]))

    return read


def _value_of(member: Node) -> Node | None:
    return member.child_by_field_name("value") or member.child_by_field_name("raw_value")


def has_a_value(members: Node) -> bool:
    return any(map(_value_of, members.children))


def telling(types: str, tells: Callable[[Node], object]) -> Reader:
    """Read the few parentheses and commas that matter, since the tokens drop them all alike."""

    def read(site: Site) -> Iterator[Modifier]:
        for node in filter(tells, site.inside(*types.split())):
            yield site.spelled(node, b"(", node, b")")

    return read


def has_a_lone_comma(node: Node) -> bool:
    """`(a,)` is a tuple."""
    return len(children_of(node, "(|)")) == 2 and children_of(node, "(|)")[1].type == ","


def is_a_called_field(node: Node) -> bool:
    """`(a.b)()` calls what a field holds, and `a.b()` a method."""
    is_called = node.parent and node.parent.child_by_field_name("function") == node
    inner = {child.type for child in node.children}
    return bool(is_called and inner & {"field_expression", "member_access_expression"})


def ends_an_optional_chain(node: Node) -> bool:
    """`(a?.b).c` fails where `a?.b.c` is empty."""
    following = text(node.next_sibling) if node.next_sibling else b""
    return following.startswith((b".", b"[", b"(")) and b"?." in text(node)


def indentation(line: bytes) -> bytes:
    return line.removesuffix(line.lstrip())


def shared_margin(lines: Iterable[bytes]) -> bytes:
    return min((indentation(line) for line in lines if line.strip()), key=len, default=b"")


def spacing(lines: list[bytes], margin: bytes, span: Span) -> Iterator[Modifier]:
    """Yield the space at the ends of a text block's lines, which its own token leaves out."""
    kept = [line.removeprefix(margin) for line in lines if line.strip()]
    if any(line != line.strip() for line in kept):
        yield Modifier([b"".join(line.replace(line.strip(), b"_") + b"$" for line in kept)], span)
