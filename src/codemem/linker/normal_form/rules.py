"""How each kind of node is spelled out. A language needs no rules of its own to be anchored."""

import re
from collections.abc import Callable

from tree_sitter import Node

from codemem.linker.normal_form import literals
from codemem.linker.normal_form.literals import Part, text

Rule = Callable[[Node], list[Part]]

_COMMENTS = """comment line_comment block_comment multiline_comment html_comment
    documentation_comment line_continuation"""
_SKIPPED = frozenset(_COMMENTS.split())
_PUNCTUATION = frozenset("(),;{}")
_JUMPS = ("return_expression", "break_expression", "continue_expression")


def _rules(*groups: tuple[Rule, str]) -> dict[str, Rule]:
    return {kind: rule for rule, kinds in groups for kind in kinds.split()}


def _children(node: Node, without: str = "") -> list[Node]:
    dropped = _SKIPPED.union(without)
    return [child for child in node.children if child.type not in dropped]


def _items(node: Node) -> list[Node]:
    return [child for child in _children(node) if child.type not in _PUNCTUATION]


def _nothing(node: Node) -> list[Part]:
    return []


def _without(characters: str) -> Rule:
    return lambda node: [*_children(node, characters)]


def _operation(node: Node) -> list[Part]:
    """Written parentheses are dropped, and every operation gets a pair: only grouping counts."""
    return [b"(", *_children(node), b")"]


def _list(node: Node) -> list[Part]:
    """A list whose parentheses are optional."""
    return [b"(", *_children(node, "()"), b")"]


def _statements(node: Node) -> list[Part]:
    """Line ends and semicolons separate alike, as do commas between a type's members."""
    return [b"{", *(part for child in _items(node) for part in (child, b";")), b"}"]


def _semicolon(node: Node) -> list[Part]:
    return [b";"] if node.parent and node.parent.type in ("for_statement", "for_clause") else []


def _python_statement(node: Node) -> list[Part]:
    children = _children(node)
    if len(children) > 1:
        return _list(node)
    is_text = children and children[0].type in ("string", "concatenated_string")
    return [] if is_text and len(literals.python_string(children[0])) == 1 else [*children]


def _python_tuple(node: Node) -> list[Part]:
    children = _children(node, "()")
    return [*children] if len(children) == 1 else _list(node)


def _python_subscript(node: Node) -> list[Part]:
    value, opening, *inside, closing = _children(node)
    return [value, opening, *([b"(", *inside, b")"] if len(inside) > 1 else inside), closing]


def _python_arguments(node: Node) -> list[Part]:
    items = _items(node)
    if not items and node.parent and node.parent.type == "class_definition":
        return []
    is_lone_generator = len(items) == 1 and items[0].type == "generator_expression"
    return [*(items if is_lone_generator else node.children)]


def _python_targets(node: Node) -> list[Part]:
    """`del (a, b)` and `with (a, b):` mean the same without their parentheses."""
    parts: list[Part] = []
    for child in _children(node, "(),"):
        inner = child.children[0] if child.type == "with_item" else child
        is_list = inner.type in ("tuple", "expression_list")
        parts += [part for item in (_items(inner) if is_list else [child]) for part in (item, b",")]
    return parts[:-1]


def _arrow_function(node: Node) -> list[Part]:
    bare = node.child_by_field_name("parameter")
    parts: list[Part] = []
    for child in node.children:
        parts += [b"(", child, b")"] if child == bare else [child]
    return [b"(", *parts, b")"]


def _new(node: Node) -> list[Part]:
    return [*node.children, *([] if node.child_by_field_name("arguments") else [b"(", b")"])]


def _script_string(node: Node) -> list[Part]:
    """A property's name may be quoted or not."""
    parent, inside = node.parent, text(node)[1:-1]
    keys = (parent.child_by_field_name(field) for field in ("key", "name") if parent)
    is_name = node in keys and re.fullmatch(rb"[\w$]+", inside)
    return [inside] if is_name else literals.escaped_string(node)


def _union(node: Node) -> list[Part]:
    """Drop the `|` that may lead a union laid out over several lines."""
    children = _children(node)
    return [*(children if children[0].is_named else children[1:])]


def _grouped_type(node: Node) -> list[Part]:
    """Parentheses around a union matter only inside another type operator."""
    parent = node.parent.type if node.parent else ""
    matters = parent in ("array_type", "intersection_type", "lookup_type", "index_type_query")
    is_union = any(child.type in ("union_type", "intersection_type") for child in node.children)
    is_usual = parent == "intersection_type" and node.named_children[0].type == parent
    return _list(node) if matters and is_union and not is_usual else [*_children(node, "()")]


def _words(node: Node) -> list[Part]:
    return [*text(node).split()]


def _jsx_expression(node: Node) -> list[Part]:
    items = _items(node)
    return [] if all(text(item) in (b'" "', b"' '") for item in items) else [*node.children]


def _go_parameters(node: Node) -> list[Part]:
    """A single unnamed result needs no parentheses."""
    items = _items(node)
    is_result = node.parent and node.parent.child_by_field_name("result") == node
    is_bare = (
        is_result and len(items) <= 1 and not any(i.child_by_field_name("name") for i in items)
    )
    return [*(items if is_bare else node.children)]


def _rust_block(node: Node) -> list[Part]:
    """rustfmt adds and removes the braces around the one expression of an arm or a closure."""
    items = _items(node)
    if len(items) == 1 and node.parent and node.parent.type in ("match_arm", "closure_expression"):
        return [*items]
    return [*node.children]


def _rust_statement(node: Node) -> list[Part]:
    return [*_children(node, ";" if node.children[0].type in _JUMPS else "")]


def _ruby_call(node: Node) -> list[Part]:
    return _list(node) if _items(node) else []


def _ruby_block(node: Node) -> list[Part]:
    inside = [child for child in _items(node) if child.type not in ("do", "end")]
    return [b"{", *inside, b"}"]


COMMON = _rules(
    (_nothing, _COMMENTS),
    (_without("()"), "parenthesized_expression"),
    (
        _operation,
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

_SCRIPT = _rules(
    (_nothing, "export"),
    (_semicolon, ";"),
    (_statements, "statement_block class_body object_type interface_body"),
    (_script_string, "string"),
    (literals.template, "template_string template_literal_type"),
    (_arrow_function, "arrow_function"),
    (_new, "new_expression"),
    (_operation, "function_type constructor_type conditional_type"),
    (_union, "union_type intersection_type"),
    (_grouped_type, "parenthesized_type"),
    (_words, "jsx_text"),
    (_jsx_expression, "jsx_expression"),
)

BY_LANGUAGE = {
    "python": _rules(
        (_statements, "block"),
        (_python_statement, "expression_statement"),
        (literals.python_string, "string concatenated_string"),
        (literals.format_specifier, "format_specifier"),
        (_python_tuple, "tuple_pattern"),
        (_list, "tuple expression_list pattern_list"),
        (_python_subscript, "subscript"),
        (_python_arguments, "argument_list"),
        (_python_targets, "delete_statement with_clause"),
        (_without("()"), "import_from_statement parenthesized_list_splat"),
        (
            _operation,
            """binary_operator boolean_operator comparison_operator not_operator unary_operator
            named_expression""",
        ),
        (lambda node: _operation(node) if node.is_named else [text(node)], "lambda await yield"),
    ),
    "typescript": _SCRIPT,
    "javascript": _SCRIPT,
    "vue": _SCRIPT,
    "svelte": _SCRIPT,
    "go": _rules(
        (_semicolon, ";"),
        (lambda node: _statements(node)[1:-1], "statement_list"),
        (_statements, "field_declaration_list"),
        (_go_parameters, "parameter_list"),
        (_without("()"), "parenthesized_type"),
    ),
    "rust": _rules(
        (_rust_block, "block"),
        (_rust_statement, "expression_statement"),
        (_without(","), "match_arm"),
        (_union, "or_pattern"),
    ),
    "csharp": _rules((_words, "preproc_else preproc_elif preproc_arg")),
    "kotlin": _rules(
        (_nothing, ";"),
        (_statements, "block class_body"),
        (literals.unindented, "multiline_string_literal"),
    ),
    "ruby": _rules(
        (_nothing, "; empty_statement"),
        (_statements, "body_statement block_body"),
        (_without("()"), "parenthesized_statements"),
        (_ruby_call, "argument_list method_parameters"),
        (_ruby_block, "block do_block"),
        (lambda node: [*node.named_children], "then"),
        (_operation, "binary unary conditional assignment operator_assignment range"),
        (literals.plain_or_interpolating_string, "string"),
        (literals.unindented, "heredoc_body"),
    ),
    "php": _rules(
        (literals.plain_or_interpolating_string, "string encapsed_string"),
        (literals.unindented, "heredoc nowdoc"),
    ),
}
