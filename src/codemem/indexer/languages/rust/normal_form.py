"""Rust without what rustfmt may change."""

import re
from collections.abc import Iterator
from itertools import takewhile

from tree_sitter import Node

from codemem.indexer.normal_form.literals import Part, text
from codemem.indexer.normal_form.modifiers import (
    Modifier,
    Site,
    before,
    has_a_lone_comma,
    has_a_value,
    headings,
    is_a_called_field,
    place_in_count,
    telling,
)
from codemem.indexer.normal_form.rules import children_of, items_of, rules, union, without
from codemem.indexer.normal_form.tokens import SLASH_COMMENTS, NormalForm

_FOR_TOOLS = re.compile(rb"#\[(?:allow|warn|deny|expect|doc|rustfmt|cfg_attr\(docsrs)\b")
_JUMPS = ("return_expression", "break_expression", "continue_expression")


def _block(node: Node) -> list[Part]:
    """rustfmt adds and removes the braces around the one expression of an arm or a closure."""
    items = items_of(node)
    if len(items) == 1 and node.parent and node.parent.type in ("match_arm", "closure_expression"):
        return [*items]
    return [*node.children]


def _statement(node: Node) -> list[Part]:
    return [*children_of(node, ";" if node.children[0].type in _JUMPS else "")]


_RULES = rules(
    (_block, "block"),
    (_statement, "expression_statement"),
    (without(","), "match_arm"),
    (union, "or_pattern"),
)


def _impl(site: Site) -> Iterator[Modifier]:
    """A bound means the same among the parameters and after `where`, in any order."""
    for impl in site.around("impl_item"):
        if trait := impl.child_by_field_name("trait"):
            yield site.spelled(trait, trait.child_by_field_name("name") or trait)
        lists = (n for n in impl.children if n.type in ("type_parameters", "where_clause"))
        declared = [item for each in lists for item in each.named_children]
        yield from sorted(
            site.spelled(item, item.children[0], bound)
            for item in declared
            if (bounds := item.child_by_field_name("bounds"))
            for bound in bounds.named_children
        )
        own = impl.child_by_field_name("type")
        arguments = own and own.child_by_field_name("type_arguments")
        names = {text(item.child_by_field_name("name") or item) for item in declared}
        for argument in arguments.named_children if arguments else ():
            if argument.type != "lifetime" and text(argument) not in names:
                yield site.spelled(argument)


def _attributes(site: Site) -> Iterator[Modifier]:
    """Those of a field stand outside it, as do those of an `impl` or a module."""
    for node in site.outwards():
        for above in takewhile(lambda other: other.type == "attribute_item", before(node)):
            if not _FOR_TOOLS.match(text(above)):
                yield site.spelled(above)


_MODIFIERS = (
    _impl,
    _attributes,
    headings("foreign_mod_item", "extern_modifier"),
    place_in_count("enum_variant_list", is_numbered=has_a_value),
    telling("tuple_pattern tuple_type", has_a_lone_comma),
    telling("parenthesized_expression", is_a_called_field),
)
NORMAL_FORM = {"rust": NormalForm(_RULES, SLASH_COMMENTS, has_hints=False, modifiers=_MODIFIERS)}
