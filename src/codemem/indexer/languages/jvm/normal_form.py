"""Java and Kotlin without what a formatter may change."""

import re
from collections.abc import Iterator
from itertools import takewhile

from codemem.indexer.normal_form import literals
from codemem.indexer.normal_form.modifiers import (
    Modifier,
    Site,
    headings,
    shared_margin,
    spacing,
)
from codemem.indexer.normal_form.rules import nothing, rules, statements
from codemem.indexer.normal_form.tokens import SLASH_COMMENTS, NormalForm

_TRIM = re.compile(rb"\s*\.trim(Indent|Margin)\b")
_KOTLIN = rules(
    (nothing, ";"),
    (statements, "block class_body"),
    (literals.unindented, "multiline_string_literal"),
)


def _java_blocks(site: Site) -> Iterator[Modifier]:
    """The closing quotes count towards the margin, and space at a line's end is dropped."""
    for node in site.inside("string_literal"):
        lines = [line.rstrip() for line in literals.text(node).split(b"\n")[1:]]
        yield from spacing(lines, shared_margin(lines), node.byte_range)


def _kotlin_blocks(site: Site) -> Iterator[Modifier]:
    """Only a call strips the margin."""
    for node in site.inside("multiline_string_literal"):
        lines = literals.text(node)[:-3].split(b"\n")[1:]
        trim = _TRIM.match(site.source, node.end_byte)
        if trim and trim[1] == b"Margin":
            lines = [line.lstrip() for line in lines]
        yield from spacing(lines, shared_margin(lines) if trim else b"", node.byte_range)


def _declared_together(site: Site) -> Iterator[Modifier]:
    for node in site.around("field_declaration", "constant_declaration"):
        shared = takewhile(lambda child: child.type != "variable_declarator", node.children)
        yield from map(site.spelled, shared)


_IN_JAVA = (_java_blocks, _declared_together)
_IN_KOTLIN = (_kotlin_blocks, headings("companion_object", "modifiers", "companion"))
NORMAL_FORM = {
    "java": NormalForm({}, SLASH_COMMENTS, has_hints=False, modifiers=_IN_JAVA),
    "kotlin": NormalForm(_KOTLIN, SLASH_COMMENTS, has_hints=False, modifiers=_IN_KOTLIN),
}
