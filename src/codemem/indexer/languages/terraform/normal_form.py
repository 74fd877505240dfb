import re
from textwrap import dedent

from tree_sitter import Node

from codemem.indexer.normal_form.literals import Part, text
from codemem.indexer.normal_form.rules import children_of, rules, without
from codemem.indexer.normal_form.tokens import NormalForm

_COMMENTS = re.compile(rb'(?:#|//)[^\n]*|/\*.*?(?:\*/|\Z)|("(?:\\.|[^"\\\n])*")', re.DOTALL)


def _string(node: Node) -> list[Part]:
    """A block's labels are names, whether or not they are quoted."""
    is_label = node.parent and node.parent.type == "block"
    return [text(node).strip(b'"') if is_label else text(node)]


def _heredoc(node: Node) -> list[Part]:
    opening, _, rest = text(node).decode(errors="replace").partition("\n")
    lines = rest.rpartition("\n")[0]
    return [b"<<", (dedent(lines) if opening.startswith("<<-") else lines).encode()]


def _pair(node: Node) -> list[Part]:
    key, *rest = children_of(node, ":=")
    return [key, b"=", *rest]


_RULES = rules(
    (_string, "string_lit quoted_template"),
    (_heredoc, "heredoc_template"),
    (_pair, "object_elem"),
    (without(","), "object"),
)
NORMAL_FORM = {"terraform": NormalForm(_RULES, _COMMENTS, has_hints=False)}
