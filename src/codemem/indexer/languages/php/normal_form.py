"""PHP without what a formatter may change."""

import re
from collections.abc import Iterator

from codemem.indexer.normal_form import literals
from codemem.indexer.normal_form.modifiers import (
    Modifier,
    Site,
    headings,
    indentation,
    is_a_called_field,
    spacing,
    telling,
)
from codemem.indexer.normal_form.rules import rules
from codemem.indexer.normal_form.tokens import SLASH_COMMENTS, NormalForm

_ANNOTATION = re.compile(
    rb"(?<=[\s*])@(?!TODO|Todo|Suppress)[A-Z][\w\\]*+(?:\(.*?\)(?=\s*(?:\*/|\*[ \t]*[\n@])))?",
    re.DOTALL,
)
_RULES = rules(
    (literals.plain_or_interpolating_string, "string encapsed_string"),
    (literals.unindented, "heredoc nowdoc"),
)


def _heredocs(site: Site) -> Iterator[Modifier]:
    for node in site.inside("heredoc", "nowdoc"):
        lines = literals.text(node).split(b"\n")
        yield from spacing(lines[1:-1], indentation(lines[-1]), node.byte_range)


def _annotations(site: Site) -> Iterator[Modifier]:
    """Doctrine and Symfony read them from the doc comment."""
    above = site.source[: site.span[0]].rstrip()
    if above.endswith(b"*/"):
        for found in _ANNOTATION.finditer(above, above.rfind(b"/*")):
            yield Modifier(re.findall(rb"\w+|[^\s*,]", found[0]), found.span())


_MODIFIERS = (
    _heredocs,
    _annotations,
    telling("parenthesized_expression", is_a_called_field),
    headings("const_declaration", "visibility_modifier", "final_modifier"),
)
NORMAL_FORM = {"php": NormalForm(_RULES, SLASH_COMMENTS, has_hints=False, modifiers=_MODIFIERS)}
