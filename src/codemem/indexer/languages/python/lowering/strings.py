"""Lowers the strings that may be names or paths. A sentence means nothing to a framework."""

import re

from tree_sitter import Node

from codemem.indexer.inference import ir
from codemem.indexer.inference.ir import FOREIGN, UNKNOWN
from codemem.indexer.languages.python.lowering.walk import QUOTES, TreeWalk
from codemem.text.slots import may_be_path

_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%(?:\(\w+\))?[sd]")
_PATTERNS = ("urls", "urlpatterns")  # Django's lists, which are added up.


def string(walk: TreeWalk, node: Node) -> int:
    quoted = walk.source[node.start_byte : node.end_byte].lstrip(b"rRuU")
    if b"{" in quoted:
        walk.code.note_operation(quoted.decode(), node.start_point.row + 1)
    if quoted[:1] not in QUOTES:
        return _interpolated(walk, node) if may_be_path(walk.text(node)) else walk.operands(node)
    is_prose = b" " in quoted and quoted.count(b" ") > quoted.count(b", ")
    return FOREIGN if is_prose else walk.code.text(quoted.strip(quoted[:1]).decode())


def _interpolated(walk: TreeWalk, node: Node) -> int:
    parts, is_prose = [], False
    for child in node.named_children:
        if child.type == "string_content":
            is_prose |= " " in (written := walk.text(child))
            parts.append(FOREIGN if is_prose else walk.code.text(written))
        elif child.type == "interpolation":
            first, *_ = [walk.value(part) for part in child.named_children] or [UNKNOWN]
            parts.append(first)
    return FOREIGN if is_prose else walk.code.joined(parts)


def formatted(walk: TreeWalk, template: int) -> int:
    """Lower `"/items/%d" % n` and `"/items/{}".format(n)`, whose arguments stay unknown."""
    written = walk.code.at(template) if ir.is_literal(template) else None
    if isinstance(written, ir.Text) and "/" in written.text:
        return walk.code.text(_PLACEHOLDER.sub("{}", written.text))
    return template


def added(walk: TreeWalk, parts: list[int]) -> int:
    """Lower `a + b`. It is taken for a string only if some part of it is a path."""
    form = walk.code.at(parts[-1])
    ends_in_path = isinstance(form, ir.ParameterRead) and may_be_path(form.name)
    if ends_in_path or any(walk.code.is_path(part) for part in parts if ir.is_literal(part)):
        return (
            walk.code.joined(parts)
            if ir.is_plain(parts[0])
            else walk.code.marked(parts[0], walk.code.joined(parts))
        )
    is_list = any(_is_list(walk.code.at(part)) for part in parts[1:])
    return walk.code.all_of(parts) if is_list and walk.code.scope is walk.code.file else parts[0]


def _is_list(form: ir.Expression) -> bool:
    return form.op == ir.SEQUENCE or (isinstance(form, ir.Member) and form.name in _PATTERNS)
