"""Reads and edits JSON with comments and trailing commas, leaving all else where it was."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

Keys = Sequence[str | int]

_GAP = re.compile(r"(?:\s+|//[^\r\n]*|/\*.*?\*/)*", re.DOTALL)
_DECODER = json.JSONDecoder(strict=False)
_CLOSERS = {"{": "}", "[": "]"}


@dataclass
class Node:
    """A value in the text. In an object, it starts at its key."""

    start: int
    value_start: int
    end: int = 0
    comma: int | None = None  # Where the comma after it is.
    value: Any = None
    children: list[tuple[str | int, "Node"]] = field(default_factory=list)

    def child(self, key: str | int) -> "Node | None":
        return dict(self.children).get(key)


def read(text: str) -> Any:
    """Return the value. A mistake raises json.JSONDecodeError, which says where it is."""
    return _parse(text).value


def documents(text: str) -> Iterator[Node]:
    """Yield each value at the top of a text, with where its parts are."""
    position = 0
    while (position := _skip(text, position)) < len(text):
        yield (root := _value(text, position, position))
        position = root.end


def is_blank(text: str) -> bool:
    return _skip(text, 0) == len(text)


def put(text: str, keys: Keys, value: Any) -> str:
    """Set a value, adding the objects that lead to it. A list's length is the key to append."""
    node = _parse(text)
    for depth, key in enumerate(keys):
        if not (child := node.child(key)):
            for inner in reversed(keys[depth + 1 :]):
                value = [value] if isinstance(inner, int) else {inner: value}
            return _append(text, node, key, value)
        node = child
    written = _written(text, value, _margin(text, node.start))
    return text if node.value == value else text[: node.value_start] + written + text[node.end :]


def delete(text: str, keys: Keys) -> str:
    """Remove a value, and then each container that this leaves with nothing, not even a comment."""
    *_, parent, node = _along(_parse(text), keys)
    siblings = [sibling for _, sibling in parent.children]
    comma = node.comma if node.comma is not None or len(siblings) == 1 else siblings[-2].comma
    start, end = len(text[: node.start].rstrip()), node.end
    rest = text[end:].removeprefix(",")
    if "\n" in text[start : node.start] and not rest.lstrip(" \t").startswith(("\r", "\n")):
        start = node.start  # What follows must not join the line above, which may be a comment.
    for first, last in sorted([(start, end), *([(comma, comma + 1)] if comma else [])])[::-1]:
        text = text[:first] + text[last:]
    is_emptied = text[parent.value_start + 1 :].lstrip().startswith(("}", "]"))
    return delete(text, keys[:-1]) if is_emptied and len(keys) > 1 else text


def _along(node: Node, keys: Keys) -> Iterator[Node]:
    yield node
    for key in keys:
        yield (node := dict(node.children)[key])


def _append(text: str, parent: Node, key: str | int, value: Any) -> str:
    last = parent.children[-1][1] if parent.children else None
    closer = parent.end - 1
    at = len(text[:closer].rstrip())
    label = f"{json.dumps(key, ensure_ascii=False)}: " if isinstance(key, str) else ""
    outer = _margin(text, parent.start) or ""
    if last and "\n" not in text[parent.value_start : closer]:
        added = " " + label + _written(text, value, None)
    else:
        margin = (last and _margin(text, last.start)) or outer + _indent(text)
        added = line_end(text) + margin + label + _written(text, value, margin)
    if not last:
        ending = "" if "\n" in text[at:closer] else line_end(text) + outer
        return text[:at] + added + ending + text[at:]
    if last.comma is not None:
        return text[:at] + added + "," + text[at:]
    return text[: last.end] + "," + text[last.end : at] + added + text[at:]


def line_end(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


def _written(text: str, value: Any, margin: str | None) -> str:
    """Write a value in the file's style: on one line where there is no margin to keep to."""
    written = json.dumps(value, ensure_ascii=False, indent=_indent(text) if margin else None)
    return written.replace("\n", line_end(text) + (margin or ""))


def _margin(text: str, position: int) -> str | None:
    before = text[text.rfind("\n", 0, position) + 1 : position]
    return None if before.strip() else before


def _indent(text: str) -> str:
    found = re.search(r'^([ \t]+)"', text, re.MULTILINE)
    return found[1] if found else "  "


def _parse(text: str) -> Node:
    start = _skip(text, 0)
    root = _value(text, start, start)
    if (after := _skip(text, root.end)) < len(text):
        raise json.JSONDecodeError("Extra data", text, after)
    return root


def _value(text: str, start: int, value_start: int) -> Node:
    node = Node(start, value_start)
    if not (closer := _CLOSERS.get(text[value_start : value_start + 1])):
        node.value, node.end = _DECODER.raw_decode(text, value_start)
        return node
    position = _skip(text, value_start + 1)
    while not text.startswith(closer, position):
        if node.children and node.children[-1][1].comma is None:
            raise json.JSONDecodeError(f"Expecting ',' or '{closer}'", text, position)
        key, after = _key(text, position) if closer == "}" else (len(node.children), position)
        child = _value(text, position, after)
        node.children.append((key, child))
        position = _skip(text, child.end)
        if text.startswith(",", position):
            child.comma, position = position, _skip(text, position + 1)
    values = {key: child.value for key, child in node.children}
    node.value, node.end = values if closer == "}" else list(values.values()), position + 1
    return node


def _key(text: str, position: int) -> tuple[str, int]:
    key, end = _DECODER.raw_decode(text, position)
    colon = _skip(text, end)
    if not isinstance(key, str) or not text.startswith(":", colon):
        raise json.JSONDecodeError("Expecting a quoted name and ':'", text, position)
    return key, _skip(text, colon + 1)


def _skip(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position
