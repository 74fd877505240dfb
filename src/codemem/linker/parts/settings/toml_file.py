"""TOML. tree-sitter knows the lines, and tomllib what each key and value means."""

import tomllib
from typing import Any

import tree_sitter_toml
from tree_sitter import Language, Node, Parser

from codemem.linker.parts.settings.setting import Setting, invalid, spelled
from codemem.linker.parts.settings.syntax import line_of, setting_at, text_of, without_comments


def read(text: str) -> list[Setting]:
    parser = Parser(Language(tree_sitter_toml.language()))
    node = parser.parse(f"{text}\n".encode(errors="replace")).root_node
    if node.has_error:
        while inner := next((child for child in node.children if child.has_error), None):
            node = inner
        raise invalid("TOML", line_of(node))
    return [_Tables().document(node)]


class _Tables:
    """A table can be added to anywhere in the file, by a header or a dotted key."""

    def __init__(self) -> None:
        self._known: dict[tuple[int, str], Setting] = {}

    def document(self, node: Node) -> Setting:
        root = setting_at("", node, node)
        for child in without_comments(node):
            if child.type == "pair":
                self._add_pair(root, child)
                continue
            header, *pairs = without_comments(child)
            *outer, name = _names(header)
            end = pairs[-1] if pairs else header
            table = self._table(self._descend(root, outer, header, end), name, header, end)
            if child.type == "table_array_element":
                table.is_list = True
                table.inner.append(table := _empty_table("", header, end))
            for pair in pairs:
                self._add_pair(table, pair)
        return root

    def _add_pair(self, table: Setting, pair: Node) -> None:
        key, value = without_comments(pair)
        *outer, name = _names(key)
        self._descend(table, outer, pair, pair).inner.append(self._value(name, pair, value))

    def _value(self, name: str, start: Node, node: Node) -> Setting:
        setting = setting_at(name, start, node)
        if node.type == "array":
            setting.inner = [self._value("", item, item) for item in without_comments(node)]
        elif node.type == "inline_table":
            for pair in without_comments(node):
                self._add_pair(setting, pair)
        else:
            setting.value = spelled(_loaded(f"value = {text_of(node)}", node)["value"])
        return setting

    def _descend(self, table: Setting, names: list[str], start: Node, end: Node) -> Setting:
        for name in names:
            table = self._table(table, name, start, end)
            if table.is_list:
                table = table.inner[-1]
                table.last_line = end.end_point.row + 1
        return table

    def _table(self, outer: Setting, name: str, start: Node, end: Node) -> Setting:
        if not (table := self._known.get((id(outer), name))):
            table = self._known[id(outer), name] = _empty_table(name, start, end)
            outer.inner.append(table)
        table.last_line = end.end_point.row + 1
        return table


def _empty_table(name: str, start: Node, end: Node) -> Setting:
    return Setting(name, line_of(start), end.end_point.row + 1)


def _names(key: Node) -> list[str]:
    if key.type == "dotted_key":
        return [name for part in without_comments(key) for name in _names(part)]
    return [text_of(key)] if key.type == "bare_key" else list(_loaded(f"{text_of(key)} = 0", key))


def _loaded(line: str, node: Node) -> dict[str, Any]:
    try:
        return tomllib.loads(line)
    except ValueError:
        raise invalid("TOML", line_of(node)) from None
