"""Swift without what a formatter may change."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from codemem.indexer.normal_form import literals
from codemem.indexer.normal_form.literals import Part
from codemem.indexer.normal_form.modifiers import (
    Modifier,
    Site,
    before,
    compiled_if,
    place_in_count,
)
from codemem.indexer.normal_form.rules import children_of, nothing, rules, statements
from codemem.indexer.normal_form.tokens import SLASH_COMMENTS, NormalForm


def _with_hidden_tokens(node: Node) -> list[Part]:
    """The grammar gives some tokens no node of their own, such as the `?` of `try?`."""
    between = literals.around(node, node.children)
    parts = (part.strip(b" \t\n;") if isinstance(part, bytes) else part for part in between)
    return list(parts)


def _sequence(node: Node) -> list[Part]:
    return statements(node) if children_of(node) else []


_RULES = rules(
    (nothing, ";"),
    (_sequence, "statements"),
    (literals.verbatim, "line_string_literal regex_literal"),
    (literals.dedented, "multi_line_string_literal"),
    (literals.number, "hex_literal oct_literal bin_literal"),
    (_with_hidden_tokens, "try_operator directive"),
)


def _extension(site: Site) -> Iterator[Modifier]:
    """A member may move between its type and an extension that says nothing more."""
    node = site.nodes[0].parent if site.nodes else None
    holder = children_of(node.parent) if node and node.parent else []
    if any(child.type == "extension" for child in holder):
        yield from (site.spelled(n) for n in holder if n.type in ("modifiers", "type_constraints"))


def _has_raw_numbers(cases: Node) -> bool:
    return any(re.fullmatch(rb"U?Int\d*", literals.text(node)) for node in before(cases))


_MODIFIERS = (
    _extension,
    compiled_if,
    place_in_count("enum_class_body", is_numbered=_has_raw_numbers),
)
NORMAL_FORM = {
    "swift": NormalForm(
        _RULES,
        SLASH_COMMENTS,
        has_hints=False,
        bodies=("computed_property",),
        modifiers=_MODIFIERS,
    )
}
