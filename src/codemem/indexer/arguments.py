"""Reads what a function takes and what a call gives, in any grammar: they name these alike."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from codemem.indexer.registry import Dialect, load
from codemem.schema.code import METHOD, Definition

if TYPE_CHECKING:
    from tree_sitter import Node

_PARAMETER_LIST = re.compile(r"^(?!type_|template_)\w*(?:parameters|parameter_list)$")
_ARGUMENT_LIST = re.compile(r"^(?:value_)?(?:arguments|argument_list)$")
_NO_ITEM = re.compile(
    r"comment|^block_(?:parameter|argument)|^positional_separator|^attribute_item"
)
_NAME = re.compile(r"^(?:\w*identifier|variable_name|self)$")
_NO_PARAMETER = re.compile(r"^void$|^this\b")
_RECEIVER = re.compile(r"^(?:self|cls)$")
_TAKES_THE_REST = re.compile(r"^\*(?!\*)|\.\.\.|^(?:params|vararg)\s")
_SPREAD = re.compile(r"splat|spread|variadic|forward")
_KEYWORD = re.compile(r"(\w+)\s*(?::(?!:)|=(?![=>]))")
_AROUND_ARGUMENTS = ("call_suffix", "selector", "argument_part")
_DEEPEST_CALL = 5  # From a name up to its call, through members, generics and wrappers.


class Parameter(NamedTuple):
    name: str
    type: str
    is_optional: bool
    is_named_only: bool


class Parameters(NamedTuple):
    listed: list[Parameter]
    takes_more: bool = False
    takes_any_name: bool = False

    @property
    def by_position(self) -> list[Parameter]:
        return [each for each in self.listed if not each.is_named_only]


class Arguments(NamedTuple):
    by_position: int
    names: list[str]
    is_spread: bool = False  # Then nobody can count them.
    is_awaited: bool = False
    is_result_used: bool = False
    rows: range = range(0)  # The lines that they stand on, from 0.
    start: int = 0


class CallSyntax:
    def __init__(self, dialect: Dialect, source: bytes) -> None:
        self._root = load(dialect).parse(source).root_node

    def parameters(self, function: Definition) -> Parameters | None:
        """Return those that a caller gives, so not the receiver. None if they cannot be read.

        A class may have them in its heading.
        """
        whole = self._root.descendant_for_byte_range(function.start_byte, function.end_byte)
        found = _parameter_list(whole, function) if whole else None
        if found is None:
            return None if "(" in function.signature else Parameters([])
        listed: list[Parameter] = []
        takes_more = takes_any_name = is_past_positions = False
        for item in found:
            declared = _without_default(item)
            if declared.startswith("**"):
                takes_any_name = True
            elif declared == "*" or _is_rest(item, declared):
                takes_more |= item.type != "keyword_separator"
                is_past_positions = True
            elif not (_NO_PARAMETER.search(declared) or item.type.endswith("modifiers")):
                listed += _parameters_in(item, is_past_positions)
        if listed and function.flags & METHOD and _RECEIVER.match(listed[0].name):
            del listed[0]
        return Parameters(listed, takes_more, takes_any_name)

    def arguments(self, start: int, end: int) -> Arguments | None:
        """Return those of the call of the name that stands there, if it is called."""
        node = self._root.descendant_for_byte_range(start, end)
        for _ in range(_DEEPEST_CALL):
            call = node.parent if node else None
            if not (node and call) or _ARGUMENT_LIST.match(call.type):
                return None
            if found := _arguments_after(node):
                return _arguments_in(found, call)
            if call.end_byte > node.end_byte and not call.type.startswith(("generic", "template")):
                return None
            node = call
        return None


def _parameter_list(whole: "Node", function: Definition) -> "list[Node] | None":
    """Return the items of the outermost list that starts after the name, and is not in the body."""
    waiting = [whole]
    for node in waiting:
        is_inside = function.start_byte <= node.start_byte < function.end_byte
        if is_inside and _PARAMETER_LIST.match(node.type):
            return list(_items(node))
        if is_inside and (lone := node.child_by_field_name("parameter")):
            return [lone]
        if is_inside and _has_bare_parameters(node):
            return [each for each in node.children if each.type == "parameter"]
        skipped = [node.child_by_field_name(field) for field in ("body", "receiver")]
        waiting += (
            child
            for child in node.named_children
            if child.end_byte > function.start_byte and child.end_point.row + 1 >= function.line
            if not (child in skipped or child.type.endswith("body"))
            or child.start_byte <= function.start_byte
        )
    return None


def _has_bare_parameters(node: "Node") -> bool:
    """They stand in the declaration itself, in the one grammar whose arguments have labels."""
    return node.type.endswith("declaration") and any(each.type == "(" for each in node.children)


def _items(listing: "Node") -> Iterator["Node"]:
    """Some grammars set a default value, or the name of the rest, beside its parameter."""
    name_of_rest = listing.child_by_field_name("type") and listing.child_by_field_name("name")
    for child in listing.named_children:
        is_default = child.prev_sibling and child.prev_sibling.type == "="
        is_beside = is_default or child == name_of_rest
        if _PARAMETER_LIST.match(child.type):  # The optional ones.
            yield from _items(child)
        elif not (is_beside or _NO_ITEM.search(child.type)):
            yield child


def _is_rest(item: "Node", declared: str) -> bool:
    before = item.prev_sibling
    is_marked = before and before.type != "comment" and re.search(r"params|vararg", _text(before))
    is_repeated = any(each.type.startswith("repeated") for each in item.children)
    return bool(
        is_marked or is_repeated or _TAKES_THE_REST.search(re.sub(r"[(\[{].*[)\]}]", "", declared))
    )


def _without_default(item: "Node") -> str:
    end = next((each.start_byte for each in item.children if each.type == "="), item.end_byte)
    return " ".join((item.text or b"")[: end - item.start_byte].decode(errors="replace").split())


def _parameters_in(item: "Node", is_past_positions: bool) -> Iterator[Parameter]:
    """One declaration may have several names, as in `a, b int`."""
    typed, group = item.child_by_field_name("type"), item.parent or item
    names = [each for each in item.children_by_field_name("name") if _NAME.match(each.type)] or [
        item.child_by_field_name("pattern")
        or item.child_by_field_name("declarator")
        or next((each for each in item.named_children if _NAME.match(each.type)), item)
    ]
    is_named_only = is_past_positions or item.type == "keyword_parameter" or _text(group)[0] == "{"
    label = item.child_by_field_name("external_name") or names[0]
    if _has_bare_parameters(group) and _text(label) != "_":
        names, is_named_only = [label], True
    for name in names:
        written = _text(typed).lstrip(": ") if typed else ""
        yield Parameter(
            _text(name).strip("$*& "), written, _is_optional(item, group), is_named_only
        )


def _is_optional(item: "Node", group: "Node") -> bool:
    if "optional" in group.type:
        return not (item.prev_sibling and _text(item.prev_sibling) == "required")
    has_default = any(each and each.type == "=" for each in (*item.children, item.next_sibling))
    return has_default or bool(item.child_by_field_name("value") or "optional" in item.type)


def _arguments_after(callee: "Node") -> "Node | None":
    found = callee.next_named_sibling
    while found and found.type in (*_AROUND_ARGUMENTS, "type_arguments"):
        is_around = found.type in _AROUND_ARGUMENTS and found.named_children
        found = found.named_children[0] if is_around else found.next_named_sibling
    return found if found and _ARGUMENT_LIST.match(found.type) else None


def _arguments_in(listing: "Node", call: "Node") -> Arguments:
    items = list(_items(listing))
    keywords = (_KEYWORD.match(_text(each)) for each in items if _may_be_named(each))
    names = [found[1] for found in keywords if found]
    around = call.parent or call
    # A lambda after the brackets is the last argument.
    beside = (
        listing.next_named_sibling,
        call.next_named_sibling if "call" in around.type else None,
    )
    blocks = [each for each in beside if each and "lambda" in each.type]
    return Arguments(
        by_position=len(items) - len(names) + len(blocks),
        names=names,
        is_spread=any(map(_is_spread, items)),
        is_awaited=bool(re.search("await|return", around.type)),
        is_result_used=not re.search("expression_statement|block|body|program", around.type),
        rows=range(listing.start_point.row, listing.end_point.row + 1),
        start=listing.start_byte,
    )


def _is_spread(item: "Node") -> bool:
    return any(_SPREAD.search(each.type) for each in (item, *item.named_children[:1]))


def _may_be_named(item: "Node") -> bool:
    return item.type.endswith(("argument", "pair"))


def _text(node: "Node") -> str:
    return " ".join((node.text or b"").decode(errors="replace").split())
