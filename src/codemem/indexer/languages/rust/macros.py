"""Finds the code among a macro's arguments, which are only tokens to the parser.

It is copied to the same place in a blank file, as statements, and that file is parsed too:

    json!({ "total": cart.total(), "id": id });
         {{ "total"; cart.total(); "id"; id }}
"""

from collections.abc import Callable, Iterator

from tree_sitter import Node, Query, QueryCursor, Tree

from codemem.indexer.generic.syntax import DEEPEST

Parse = Callable[[bytes], Tree]

INVOCATIONS = "(macro_invocation macro: (_) @name (token_tree) @arguments)"
_NEVER_RUN = (b"quote", b"quote_spanned", b"parse_quote", b"stringify", b"cfg")
_SEPARATORS = (b",", b";", b":", b"=", b"=>")
_WITH_NAMES = ("identifier", "token_tree")
_SIGILS = (b"%", b"?")  # As `tracing` writes them before a value.
_MOST_LEVELS = 8  # Of macros within macros, and of brackets that hold no plain code.


def trees_within(tree: Tree, invocations: Query, parse: Parse) -> Iterator[Tree]:
    """Yield a tree for the macros in a file, then one for the macros in those, and so on."""
    for _ in range(_MOST_LEVELS):
        cursor, code = QueryCursor(invocations), _Code(tree.root_node.end_byte, parse)
        cursor.set_max_start_depth(DEEPEST)
        for _, found in cursor.matches(tree.root_node):
            (name,), (arguments,) = found["name"], found["arguments"]
            holder = _holder(arguments)
            # New methods of a trait would change the anchors that are stored for it.
            if _text(name).rpartition(b":")[-1] not in _NEVER_RUN and holder != "trait_item":
                code.add(arguments, holds_items=holder in ("source_file", "mod_item", "impl_item"))
        if not code.text.strip():
            return
        tree = parse(bytes(code.text))
        yield tree


class _Code:
    def __init__(self, size: int, parse: Parse) -> None:
        self.text, self._parse = bytearray(b" " * size), parse

    def add(self, brackets: Node, holds_items: bool, level: int = 0) -> None:
        """Items get no block around them, which would keep them from their module."""
        has_names = any(each.type in _WITH_NAMES for each in brackets.named_children)
        if not has_names or brackets.has_error or level > _MOST_LEVELS:
            return
        start, end, inside = brackets.start_byte, brackets.end_byte, _text(brackets)[1:-1]
        if not (self._add_list(start, inside) or self._add_statements(start + 1, inside)):
            for piece in _pieces(brackets):
                self._add_piece(brackets, piece, holds_items, level)
        self._put(start, b" " if holds_items else b"{")
        self._put(end - 1, b";" if holds_items else b"}")

    def _add_list(self, start: int, inside: bytes) -> bool:
        root = self._parse(b"[%b];" % inside).root_node
        if root.has_error:
            return False
        self._put(start + 1, inside)
        for comma in (each for each in root.children[0].children[0].children if each.type == ","):
            self._put(start + comma.start_byte, b";")
        return True

    def _add_statements(self, start: int, code: bytes) -> bool:
        is_valid = not self._parse(b"{%b}" % code).root_node.has_error
        if is_valid:
            self._put(start, code)
        return is_valid

    def _add_piece(self, brackets: Node, piece: list[Node], holds_items: bool, level: int) -> None:
        *tokens, separator = piece
        tokens = tokens[1:] if tokens and _text(tokens[0]) in _SIGILS else tokens
        is_label = len(tokens) == 1 and _text(separator) in (b":", b"=")
        if not tokens or is_label:
            return
        start, end, offset = tokens[0].start_byte, tokens[-1].end_byte, brackets.start_byte
        if self._add_statements(start, _text(brackets)[start - offset : end - offset]):
            self._put(separator.start_byte, b";")
        else:
            for inner in (token for token in tokens if token.type == "token_tree"):
                self.add(inner, holds_items, level + 1)

    def _put(self, start: int, code: bytes) -> None:
        self.text[start : start + len(code)] = code


def _pieces(brackets: Node) -> Iterator[list[Node]]:
    """Yield the tokens up to each separator, with it. The closing bracket is the last one."""
    piece = []
    for token in brackets.children[1:]:
        piece.append(token)
        if _text(token) in _SEPARATORS or token.end_byte == brackets.end_byte:
            yield piece
            piece = []


def _holder(arguments: Node) -> str:
    """Return the type of the node that a macro stands in."""
    node = arguments.parent
    while node and node.type in ("macro_invocation", "expression_statement", "declaration_list"):
        node = node.parent
    return node.type if node else ""


def _text(node: Node) -> bytes:
    return node.text or b""
