"""JSON, with the comments and trailing commas that editors' settings have."""

import json

import tree_sitter_json
from tree_sitter import Language, Node, Parser

from codemem.linker.parts.settings.setting import Setting, invalid, spelled
from codemem.linker.parts.settings.syntax import line_of, setting_at, text_of, without_comments


def read(text: str) -> list[Setting]:
    parser = Parser(Language(tree_sitter_json.language()))
    root = parser.parse(text.encode(errors="replace")).root_node
    if root.is_error:
        raise invalid("JSON", line_of(root))
    return [_setting("", node, node) for node in _children(root)]


def _setting(name: str, start: Node, node: Node) -> Setting:
    setting = setting_at(name, start, node)
    if node.type == "object":
        setting.inner = [_pair(pair) for pair in _children(node)]
    elif node.type == "array":
        setting.inner = [_setting("", item, item) for item in _children(node)]
    else:
        setting.value = spelled(_scalar(node))
    return setting


def _pair(pair: Node) -> Setting:
    if len(halves := _children(pair)) != 2:
        raise invalid("JSON", line_of(pair))
    key, value = halves
    return _setting(str(_scalar(key)), pair, value)


def _children(node: Node) -> list[Node]:
    """The grammar takes a trailing comma for an error, or for a value that is missing."""
    for child in node.children:
        if (child.is_error and child.text != b",") or (child.is_missing and not child.is_named):
            raise invalid("JSON", line_of(child))
    return [child for child in without_comments(node) if not (child.is_error or child.is_missing)]


def _scalar(node: Node) -> object:
    try:
        return json.loads(text_of(node), strict=False)
    except ValueError:
        raise invalid("JSON", line_of(node)) from None
