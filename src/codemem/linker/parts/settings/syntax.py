"""What the formats that tree-sitter reads have in common."""

from tree_sitter import Node

from codemem.linker.parts.settings.setting import Setting


def text_of(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def line_of(node: Node) -> int:
    return node.start_point.row + 1


def without_comments(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


def setting_at(name: str, start: Node, value: Node) -> Setting:
    return Setting(name, line_of(start), value.end_point.row + 1, is_list=value.type == "array")
