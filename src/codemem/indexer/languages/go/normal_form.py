"""Go without what gofmt may change."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from codemem.indexer.normal_form.literals import Part
from codemem.indexer.normal_form.modifiers import Modifier, Site, before, headings
from codemem.indexer.normal_form.rules import items_of, rules, semicolon, statements, without
from codemem.indexer.normal_form.tokens import SLASH_COMMENTS, NormalForm

_DIRECTIVE = re.compile(rb"//(?:go:(?!generate)|export )")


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


def _repeated(site: Site) -> Iterator[Modifier]:
    """A constant without a value repeats the last one, in which `iota` is its place."""
    own = next((node for node in site.outwards() if node.type == "const_spec"), None)
    specs = [own, *(node for node in before(own) if node.type == own.type)] if own else []
    if valued := next((spec for spec in specs if spec.child_by_field_name("value")), None):
        parts = filter(None, map(valued.child_by_field_name, ("type", "value")))
        tokens = site.form.spelled(list(parts))
        place = [b"at", b"%d" % (len(specs) - 1)] if b"iota" in tokens else []
        if place or valued != own:
            yield Modifier([*tokens, *place], (valued.start_byte, site.span[1]))


def _directives(site: Site) -> Iterator[Modifier]:
    """They stand among the comments above it."""
    end = site.source.rfind(b"\n", 0, site.span[0])
    while end > 0:
        start = site.source.rfind(b"\n", 0, end) + 1
        line = site.source[start:end].strip()
        if line and not line.startswith(b"//"):
            return
        if _DIRECTIVE.match(line):
            yield Modifier(line.split(), (start, end))
        end = start - 1


_MODIFIERS = (_repeated, _directives, headings("const_declaration", "const"))
NORMAL_FORM = {"go": NormalForm(_RULES, SLASH_COMMENTS, has_hints=False, modifiers=_MODIFIERS)}
