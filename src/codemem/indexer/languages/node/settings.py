"""Reads the objects and strings that a tool's config spells out. It is never run."""

from collections.abc import Iterator

from tree_sitter import Node


def nodes_in(text: str) -> Iterator[Node]:
    from codemem.indexer.languages.node.typescript import LANGUAGE

    return within(LANGUAGE.parse(text.encode(errors="replace")).root_node)


def key_of(pair: Node) -> str:
    key = pair.child_by_field_name("key")
    return (key.text or b"").decode().strip("'\"") if key else ""


def strings_in(value: Node) -> list[str]:
    """`resolve(__dirname, "src", "ui")` and `new URL("./src", base)` say their place in strings."""
    fragments = (node for node in within(value) if node.type == "string_fragment")
    return [(node.text or b"").decode() for node in fragments]


def within(root: Node) -> Iterator[Node]:
    waiting = [root]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.named_children)
