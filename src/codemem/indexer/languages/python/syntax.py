"""Small questions about Python's syntax tree."""

import re
from collections.abc import Iterator

import tree_sitter_python
from tree_sitter import Language, Node, Parser, Tree

from codemem.indexer.reminders import find_reminders

_GRAMMAR = Language(tree_sitter_python.language())
_MAY_HAVE_DOCSTRING = re.compile(rb"""\s*[a-zA-Z]{0,2}["'#\\]""")
_ESCAPES = {"\\\n": "", "\\\\": "\\", "\\'": "'", '\\"': '"', "\\n": "\n", "\\t": "\t"}


def parse(source: bytes) -> Tree:
    return Parser(_GRAMMAR).parse(source)


def text(node: Node | None) -> str:
    return (node.text or b"").decode() if node else ""


def one_line(node: Node | None) -> str:
    """Return a node's text without comments, line breaks or a trailing comma."""
    written = text(node)
    if node is None or "\n" not in written:
        return written
    if "#" in written:
        for comment in _comments(node, node.text or b"", node.start_byte):
            written = written.replace(text(comment) + "\n", "\n", 1)
    joined = ""
    for line in filter(None, (line.strip().removesuffix("\\") for line in written.split("\n"))):
        if line[0] in ")]}":
            joined = joined.removesuffix(",")
        elif joined and joined[-1] not in "([{":
            joined += " "
        joined += line
    return joined


def parts(node: Node) -> list[Node]:
    """Return the named children, without comments and line continuations."""
    return [child for child in node.named_children if not child.is_extra]


def statements(block: Node) -> Iterator[Node]:
    """Yield the named children. Unlike `named_children`, it lets each go once it has been read."""
    cursor = block.walk()
    more = cursor.goto_first_child()
    while more:
        if (node := cursor.node) and node.is_named:
            yield node
        more = cursor.goto_next_sibling()


def keyword_argument(call: Node, name: str) -> Node | None:
    for argument in call.children[-1].named_children if call.type == "call" else ():
        if argument.type == "keyword_argument" and text(argument.child(0)) == name:
            return argument.children[-1]
    return None


def string_value(node: Node) -> str | None:
    """Return the value of a plain string literal."""
    if node.type == "concatenated_string":
        return "".join(string_value(part) or "" for part in parts(node))
    if node.type != "string" or text(node.child(0))[:1] in "fFbBtT":
        return None
    value = ""
    for content in node.named_children[1:-1]:
        raw, offset, done = content.text or b"", content.start_byte, 0
        for escape in content.named_children:
            value += raw[done : escape.start_byte - offset].decode()
            value += _ESCAPES.get(text(escape), text(escape))
            done = escape.end_byte - offset
        value += raw[done:].decode()
    return value


def docstring(body: Node | None, source: bytes) -> str:
    if body is None or not _MAY_HAVE_DOCSTRING.match(source, body.start_byte):
        return ""
    first = body.named_child(0) if body.named_child_count else None
    while first and first.is_extra:
        first = first.next_named_sibling
    if first is None or first.type != "expression_statement" or first.child_count != 1:
        return ""
    head, *rest = (string_value(first.children[0]) or "").expandtabs().split("\n")
    margin = min((len(line) - len(line.lstrip()) for line in rest if line.strip()), default=0)
    return "\n".join([head, *(line[margin:] for line in rest)]).strip()


def last_code(node: Node, source: bytes) -> Node:
    """Return a node that ends where this one's code does: blocks swallow trailing comments."""
    last_line = source[source.rfind(b"\n", 0, node.end_byte) + 1 : node.end_byte]
    if last_line.lstrip().startswith(b"#"):
        while code := [child for child in node.children if not child.is_extra]:
            node = code[-1]
    return node


def reminders(root: Node, source: bytes) -> list[tuple[int, str]]:
    return find_reminders(
        (node.start_point.row + 1, text(node)) for node in _comments(root, source)
    )


def _comments(root: Node, source: bytes, offset: int = 0) -> Iterator[Node]:
    """Looking under each `#` takes a tenth of the time of a query over the whole tree."""
    position = source.find(b"#")
    while position >= 0:
        node = root.descendant_for_byte_range(offset + position, offset + position + 1)
        if node and node.type == "comment":
            yield node
            position = node.end_byte - offset - 1
        position = source.find(b"#", position + 1)
