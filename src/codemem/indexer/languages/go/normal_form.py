"""Go without what gofmt may change."""

import re

from tree_sitter import Node

from codemem.indexer.normal_form.literals import Part
from codemem.indexer.normal_form.rules import items_of, rules, semicolon, statements, without
from codemem.indexer.normal_form.tokens import SLASH_COMMENTS, NormalForm
from codemem.schema.code import Definition

_REACH = 20_000


def _parameters(node: Node) -> list[Part]:
    """A single unnamed result needs no parentheses."""
    items = items_of(node)
    is_result = node.parent and node.parent.child_by_field_name("result") == node
    is_bare = (
        is_result and len(items) <= 1 and not any(i.child_by_field_name("name") for i in items)
    )
    return [*(items if is_bare else node.children)]


_RULES = rules(
    (semicolon, ";"),
    (lambda node: statements(node)[1:-1], "statement_list"),
    (statements, "field_declaration_list"),
    (_parameters, "parameter_list"),
    (without("()"), "parenthesized_type"),
)


class _GoForm(NormalForm):
    def surroundings(self, source: bytes, definition: Definition) -> list[bytes]:
        """A variable has the files that it embeds, and a constant its place in a count."""
        line_start = source.rfind(b"\n", 0, definition.start_byte) + 1
        above = source[max(line_start - _REACH, 0) : line_start]
        if embedded := re.search(rb"(?:[ \t]*//go:embed .*\n)+\Z", above):
            return embedded[0].split()
        _, opening, group = above.rpartition(b"const (\n")
        group = self.without_comments(group)
        if not opening or re.search(rb"(?m)^\)", group):
            return []
        own = source[definition.start_byte : definition.end_byte]
        values = re.findall(rb"=(.*)", group + self.without_comments(own))
        is_counted = values and b"iota" in values[-1]
        position = len(re.findall(rb"(?m)^[ \t]*\w", group))
        return [b"".join(values[-1].split()), b"at", b"%d" % position] if is_counted else []


NORMAL_FORM = {"go": _GoForm(_RULES, SLASH_COMMENTS, has_hints=False)}
