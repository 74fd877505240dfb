"""How each kind of node is spelled out. A language needs no rules of its own to be anchored."""

from collections.abc import Callable

from tree_sitter import Node

from codemem.indexer.normal_form import literals
from codemem.indexer.normal_form.literals import Part, text

Rule = Callable[[Node], list[Part]]

_COMMENTS = """comment line_comment block_comment multiline_comment html_comment
    documentation_comment line_continuation"""
_SKIPPED = frozenset(_COMMENTS.split())
_PUNCTUATION = frozenset("(),;{}")


def rules(*groups: tuple[Rule, str]) -> dict[str, Rule]:
    return {kind: rule for rule, kinds in groups for kind in kinds.split()}


def children_of(node: Node, omitted: str = "") -> list[Node]:
    dropped = _SKIPPED.union(omitted)
    return [child for child in node.children if child.type not in dropped]


def items_of(node: Node) -> list[Node]:
    return [child for child in children_of(node) if child.type not in _PUNCTUATION]


def nothing(node: Node) -> list[Part]:
    return []


def as_written(node: Node) -> list[Part]:
    return [*children_of(node)]


def without(characters: str) -> Rule:
    return lambda node: [*children_of(node, characters)]


def operation(node: Node) -> list[Part]:
    """Written parentheses are dropped, and every operation gets a pair: only grouping counts."""
    return [b"(", *children_of(node), b")"]


def bare_list(node: Node) -> list[Part]:
    """A list whose parentheses are optional."""
    return [b"(", *children_of(node, "()"), b")"]


def statements(node: Node) -> list[Part]:
    """Line ends and semicolons separate alike, as do commas between a type's members."""
    return [b"{", *(part for child in items_of(node) for part in (child, b";")), b"}"]


def semicolon(node: Node) -> list[Part]:
    return [b";"] if node.parent and node.parent.type in ("for_statement", "for_clause") else []


def union(node: Node) -> list[Part]:
    """Drop the `|` that may lead a union laid out over several lines."""
    children = children_of(node)
    return [*(children if children[0].is_named else children[1:])]


def words(node: Node) -> list[Part]:
    return [*text(node).split()]


COMMON = rules(
    (nothing, _COMMENTS),
    (without("()"), "parenthesized_expression"),
    (
        operation,
        """binary_expression unary_expression ternary_expression conditional_expression
        assignment_expression augmented_assignment_expression compound_assignment_expr
        update_expression cast_expression type_cast_expression as_expression satisfies_expression
        is_expression is_pattern_expression instanceof_expression in_expression infix_expression
        await_expression yield_expression sequence_expression lambda_expression
        closure_expression reference_expression range_expression
        prefix_unary_expression unary_op_expression type_assertion
        switch_expression clone_expression""",
    ),
    (
        literals.number,
        """integer float number int_literal float_literal imaginary_literal
        integer_literal real_literal decimal_integer_literal hex_integer_literal
        decimal_floating_point_literal""",
    ),
    (literals.escaped_string, "string_literal"),
    (
        literals.verbatim,
        """raw_string_literal interpreted_string_literal verbatim_string_literal char_literal
        character_literal interpolated_string_expression multiline_string_literal regex""",
    ),
)
