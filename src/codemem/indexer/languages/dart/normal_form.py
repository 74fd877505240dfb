"""Dart without what a formatter may change."""

import re
from collections.abc import Iterator
from itertools import takewhile

from tree_sitter import Node

from codemem.indexer.normal_form import literals
from codemem.indexer.normal_form.literals import Part
from codemem.indexer.normal_form.modifiers import Modifier, Site, before, has_a_lone_comma, telling
from codemem.indexer.normal_form.rules import as_written, rules
from codemem.indexer.normal_form.tokens import SLASH_COMMENTS, NormalForm
from codemem.schema.code import CONSTANT, FIELD

_HEADING = re.compile(r"^annotation$|_builtin$|_type$|^type_(?:identifier|arguments)$")
_ONE_PLAIN_STRING = re.compile(rb"""(['"])([^'"\\]*)\1""")


def _string(node: Node) -> list[Part]:
    """Both quotes mean the same. Strings may stand side by side, on lines of any indentation."""
    if plain := _ONE_PLAIN_STRING.fullmatch(literals.text(node)):
        return [literals.QUOTE + plain[2]]
    is_block = re.search(rb"'{3}|\"{3}", literals.text(node))
    if is_block:
        return literals.verbatim(node)
    return [literals.QUOTE + re.sub(rb"\s*\n\s*", b" ", literals.text(node))]


_RULES = rules((_string, "string_literal"), (as_written, "parenthesized_expression"))


def _extended_type(site: Site) -> Iterator[Modifier]:
    for extension in site.around("extension_declaration"):
        yield from map(site.spelled, extension.children_by_field_name("class"))


def _before_the_name(site: Site) -> Iterator[Modifier]:
    """A field's annotations stand outside it, and so do a constant's keywords and type."""
    for node in site.outwards() if site.definition.kind in (FIELD, CONSTANT) else ():
        heading = takewhile(lambda other: _HEADING.search(other.type), before(node))
        start = site.source.rfind(b";", 0, node.start_byte)
        yield from (site.spelled(part) for part in heading if part.start_byte > start)


_MODIFIERS = (_extended_type, _before_the_name, telling("record_literal", has_a_lone_comma))
NORMAL_FORM = {"dart": NormalForm(_RULES, SLASH_COMMENTS, has_hints=False, modifiers=_MODIFIERS)}
