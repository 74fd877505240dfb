"""Shell without what shfmt may change. Quotes and the joins between words all count."""

import re

from tree_sitter import Node

from codemem.indexer.normal_form import literals
from codemem.indexer.normal_form.literals import Part
from codemem.indexer.normal_form.modifiers import conditions
from codemem.indexer.normal_form.rules import children_of, nothing, operation, rules
from codemem.indexer.normal_form.tokens import NormalForm

_COMMENTS = re.compile(rb"""(?<![^\s;])#[^\n]*|("(?:\\.|[^"\\])*"|'[^']*')""", re.DOTALL)


def _function(node: Node) -> list[Part]:
    """`function f {` is `f() {`."""
    return [child for child in children_of(node) if child.is_named]


def _heredoc(node: Node) -> list[Part]:
    """The grammar leaves the first line's indentation out of the body."""
    _, _, body = literals.text(node).partition(b"\n")
    head = [child for child in children_of(node) if child.type != "heredoc_body"]
    return [*head, literals.QUOTE + body]


_RULES = rules(
    (_heredoc, "heredoc_redirect"),
    (nothing, ";"),
    (_function, "function_definition"),
    (operation, "command declaration_command unset_command variable_assignment file_redirect"),
    (
        literals.verbatim,
        """string raw_string ansi_c_string concatenation expansion simple_expansion
        number extglob_pattern""",
    ),
)
NORMAL_FORM = {
    "shell": NormalForm(_RULES, _COMMENTS, has_hints=False, modifiers=[conditions("if_statement")])
}
