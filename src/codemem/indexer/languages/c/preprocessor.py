"""Blanks the uses of the preprocessor that a C or C++ parser cannot follow. Offsets are kept."""

import re

from tree_sitter import Node, Tree

_MACRO = rb"(?:[A-Z_][A-Z0-9_]{2,}+\b(?:\((?:[^()\n]|\([^()\n]*+\))*+\))?+)"
_TYPE = rb"(?!return\b|static\b|inline\b|extern\b|const\b|struct\b|else\b)[A-Za-z_][\w:]*+"
_ATTRIBUTES = [
    re.compile(pattern.replace(b"MACRO", _MACRO).replace(b"TYPE", _TYPE))
    for pattern in (
        rb"(?:class|struct) +(MACRO)(?= +\w++\s*+(?:final\b|[:{]))",  # class EXPORT Name {
        rb"\)(?: const)?\s++(MACRO)(?=\s*+[{;:])",  # void lock() LOCKS(mutex);
        rb"\n(?:static +)?TYPE[ *]+(MACRO)(?=\s++\w++\()",  # static int CALLBACK name(
        rb"\n[ \t]*+(?:static +)?(MACRO)(?= +[A-Za-z_][\w:]*+[ *&]++[A-Za-z_])",  # EXPORT int name
        rb"\n[ \t]++(MACRO)(?<!\))(?=\n)",  # COMMON_FIELDS, on a line of its own
        rb"\((MACRO)(?= ++\*\w++\)\s*+\()",  # typedef int (CALLBACK *name)(
        rb"[A-Z]_(?:ASSIGN|OR_RETURN)\w*+\(\s*+([\w:<> *&]+[ *&])\w++,",  # TRY_ASSIGN(auto name,
        rb"((?:PT_)?GUARDED_BY\([^\n;=]*\))",
    )
]
_DIRECTIVE = re.compile(rb"^[ \t]*#[ \t]*(?P<word>if|el|endif)(?:.*\\\n)*.*", re.MULTILINE)
_VISIBLE = re.compile(rb"[^\n]")


def hide_macros(source: bytes) -> bytes:
    """Blank macros that stand where an attribute would."""
    for pattern in _ATTRIBUTES:
        found = pattern.finditer(source)
        source = _blank(source, [m.span(1) for m in found if not _in_directive(source, m.start())])
    return source


def keep_one_branch(source: bytes, tree: Tree) -> bytes:
    """Keep only the first branch of each `#if` that the parser failed on."""
    spans: list[tuple[int, int]] = []
    open_groups: list[list[re.Match[bytes]]] = []
    for directive in _DIRECTIVE.finditer(source):
        if directive["word"] == b"if":
            open_groups.append([directive])
        elif open_groups:
            open_groups[-1].append(directive)
            if directive["word"] == b"endif":
                opening, second, *_ = open_groups.pop()
                if not _was_understood(tree.root_node, opening, directive):
                    spans += opening.span(), (second.start(), directive.end())
    return _blank(source, spans)


def _was_understood(root: Node, opening: re.Match[bytes], closing: re.Match[bytes]) -> bool:
    node = root.descendant_for_byte_range(opening.start("word"), closing.end("word"))
    return bool(
        node
        and node.type.startswith("preproc_if")
        and node.end_byte <= closing.end() + 1
        and node.start_byte >= opening.start()
        and node.end_byte >= closing.end("word")
    )


def _blank(source: bytes, spans: list[tuple[int, int]]) -> bytes:
    blanked = bytearray(source)
    for start, end in spans:
        blanked[start:end] = _VISIBLE.sub(b" ", source[start:end])
    return bytes(blanked)


def _in_directive(source: bytes, offset: int) -> bool:
    line = source.rfind(b"\n", 0, offset + 1) + 1
    return source[line : offset + 1].lstrip().startswith(b"#") or source[line - 2 : line] == b"\\\n"
