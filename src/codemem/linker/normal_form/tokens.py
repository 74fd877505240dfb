"""Walks a definition's syntax tree by its language's rules."""

from collections.abc import Sequence
from functools import cache, lru_cache

from tree_sitter import Node, Parser, Tree

from codemem.indexer.registry import Dialect, load
from codemem.linker.normal_form.c_family import lexemes, signature
from codemem.linker.normal_form.literals import Part, text
from codemem.linker.normal_form.rules import BY_LANGUAGE, COMMON, Rule
from codemem.schema.code import CLASS, FUNCTION, Definition

Span = tuple[int, int]

_CLOSERS = frozenset((b")", b"]", b"}", b">", b"{", b";", b":", b"|", b"=>", b"->"))
_BODIES = ("function_body", "arrow_expression_clause", "field_initializer_list")


def normal_form(
    dialect: Dialect, source: bytes, definition: Definition, outline: Sequence[Definition]
) -> list[list[bytes]]:
    """Return a definition's tokens and, for a class, those of each method's signature apart."""
    if dialect.family == "c":
        return _from_text(source, definition, _methods(definition, outline))
    tree, shift = parse_around(dialect, source, definition)
    whole, *methods = (
        (part.start_byte - shift, part.end_byte - shift)
        for part in (definition, *_methods(definition, outline))
    )
    rules = rules_of(dialect.language)
    signatures = [_tokens(tree, span, rules, bodies=False) for span in methods]
    return [_tokens(tree, whole, rules, leave_out=methods), *signatures]


def _from_text(
    source: bytes, definition: Definition, methods: list[Definition]
) -> list[list[bytes]]:
    starts = [definition.start_byte, *(method.end_byte for method in methods)]
    ends = [*(method.start_byte for method in methods), definition.end_byte]
    own = b" ".join(source[start:end] for start, end in zip(starts, ends, strict=True))
    texts = (source[method.start_byte : method.end_byte] for method in methods)
    return [lexemes(own), *(signature(lexemes(text)) for text in texts)]


def _methods(definition: Definition, outline: Sequence[Definition]) -> list[Definition]:
    methods: list[Definition] = []
    end = definition.start_byte
    for inner in outline if definition.kind == CLASS else ():
        if inner.kind == FUNCTION and end <= inner.start_byte < definition.end_byte:
            methods.append(inner)
            end = inner.end_byte
    return methods


def parse_around(dialect: Dialect, source: bytes, definition: Definition) -> tuple[Tree, int]:
    """Return a tree that holds a definition, and how far its offsets are behind the file's."""
    if dialect.language != "python":
        return _parse(dialect, source), 0
    # Python's definitions parse alone, in a fraction of the time that their file takes.
    before = source[source.rfind(b"\n", 0, definition.start_byte) + 1 : definition.start_byte]
    opening = b"if 1:\n" + before if before.isspace() else b""
    alone = opening + source[definition.start_byte : definition.end_byte] + b"\n"
    return _parse(dialect, alone), definition.start_byte - len(opening)


@lru_cache(maxsize=4)
def _parse(dialect: Dialect, source: bytes) -> Tree:
    # Not the language's own `parse`, which may rewrite the source to help the indexer.
    language = load(dialect)
    if as_script := getattr(language, "as_script", None):
        source = as_script(source)
    return Parser(language.parse(b"").language).parse(source)


@cache
def rules_of(language: str) -> dict[str, Rule]:
    return COMMON | BY_LANGUAGE.get(language, {})


def _tokens(
    tree: Tree,
    span: Span,
    rules: dict[str, Rule],
    *,
    leave_out: Sequence[Span] = (),
    bodies: bool = True,
) -> list[bytes]:
    tokens: list[bytes] = []
    skipped: set[Node | None] = set()
    pending: list[Part] = [*reversed(nodes_within(tree, span))]
    left_out = {node for other in leave_out for node in nodes_within(tree, other)}
    while pending:
        part = pending.pop()
        if isinstance(part, bytes):
            _append(tokens, part)
            continue
        if not bodies:
            skipped.add(part.child_by_field_name("body"))
            if part in skipped or part.type in _BODIES:
                continue
        if left_out and part in left_out:
            continue
        if (rule := rules.get(part.type)) and not part.is_missing:
            pending += reversed(rule(part))
        elif part.child_count:
            pending += reversed(part.children)
        else:
            _append(tokens, text(part).strip())
    return tokens[:-1] if tokens[-1:] in ([b";"], [b","]) else tokens


def _append(tokens: list[bytes], token: bytes) -> None:
    """Add a token, without trailing commas and empty statements."""
    if tokens and token in _CLOSERS:
        if tokens[-1] == b",":
            tokens.pop()
        elif token == b";" and tokens[-1] in (b";", b"{"):
            return
    if token:
        tokens.append(token)


def nodes_within(tree: Tree, span: Span) -> list[Node]:
    """Return the largest nodes that lie inside a span, in order."""
    start, end = span
    found = []
    pending = [tree.root_node.descendant_for_byte_range(start, end) or tree.root_node]
    while pending:
        node = pending.pop()
        if start <= node.start_byte and (node.end_byte <= end or not node.child_count):
            if node.start_byte < end:
                found.append(node)
        elif node.start_byte < end and start < node.end_byte:
            pending += reversed(node.children)
    return found
