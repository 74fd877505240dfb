"""TypeScript and JavaScript. The TSX grammar reads JavaScript, JSX and most of Flow as well."""

import re
from collections.abc import Iterator

import tree_sitter_typescript
from tree_sitter import Node, Tree

from codemem.indexer.generic.habits import EVERY_NAME, ImportedName
from codemem.indexer.generic.items import OutlineItem
from codemem.indexer.generic.language import GenericLanguage
from codemem.indexer.generic.spelling import WHOLE_MODULE
from codemem.indexer.generic.syntax import QueryMatch, Syntax, first_part
from codemem.indexer.languages.node.rules import NodeRules
from codemem.schema.code import CONSTANT, CONSTRUCTOR, FUNCTION, METHOD

_FUNCTIONS = ("arrow_function", "function_expression", "generator_function")
_TRANSPARENT = ("parenthesized_expression", "as_expression", "satisfies_expression")
# `memo(() => ...)` is a function, and `items.map(() => ...)` or `useMemo(() => ...)` is not.
_WRAPPER = re.compile(
    r"(?:\w+\.)?(?:memo|forwardRef|observer|use\w*(?:Callback|Event)|debounce|throttle|once"
    r"|memoize\w*|curry|cache|(?:with|wrap)[A-Z]\w*|wrap|\w+Handler|catchAsync)|Object\.assign"
)
_TIMERS = ("setTimeout", "setInterval", "setImmediate", "requestAnimationFrame")
_NOT_AN_OWNER = re.compile(r"^(?:module\.exports|exports|module|this)\b\.?|\.prototype$")


class TypeScript(GenericLanguage):
    rules = NodeRules
    has_class_receiver = hoists_variables = namespaces_are_local = True
    test_paths = r"[.\-_](?:test|spec|cy|e2e)(?:-d)?\.\w+$|(?:^|/)(?:__mocks__|spec|e2e)/"
    wrappers = (
        "export_statement",
        "ambient_declaration",
        "lexical_declaration",
        "variable_declaration",
        "expression_statement",
    )

    def parse(self, source: bytes) -> Tree:
        """The grammar predates `export type *`."""
        return super().parse(source.replace(b"export type *", b"export      *"))

    def admits(self, match: QueryMatch, parent: OutlineItem | None, syntax: Syntax) -> bool:
        if value := match.get("bound"):
            function = _function_in(value, syntax, at_top=parent is None)
            if function:
                match.captures["value"] = [function]
            return function is not None
        value = match.node.child_by_field_name("value") if match.role == CONSTANT else None
        return not (value and syntax.source.startswith(b"require(", value.start_byte))

    def name_of(self, match: QueryMatch, syntax: Syntax) -> str:
        name = syntax.text(match.get("name")).strip("'\"")
        if name in ("default", "exports") and (value := match.get("value")):
            return syntax.text(value.child_by_field_name("name")) or "default"
        return name

    def owner_of(self, match: QueryMatch, syntax: Syntax) -> str:
        return _NOT_AN_OWNER.sub("", syntax.text(match.get("owner")))

    def keeps_this(self, item: OutlineItem) -> bool:
        return item.node.type == "arrow_function"

    def member_name(self, name: str, match: QueryMatch) -> str:
        return name.strip("'\"")

    def imports(self, match: QueryMatch, syntax: Syntax, namespace: str) -> Iterator[ImportedName]:
        whole = WHOLE_MODULE if "whole" in match.tags else ""
        unnamed = "default" if "default" in match.tags else whole
        name = syntax.text(match.get("name"))
        alias = EVERY_NAME if "wildcard" in match.tags else syntax.text(match.get("alias")) or name
        yield ImportedName(syntax.text(match.get("source"))[1:-1], name or unnamed, alias)

    def refine(self, item: OutlineItem, syntax: Syntax) -> None:
        if item.kind == FUNCTION and item.is_member and item.name == "constructor":
            item.flags |= CONSTRUCTOR
        if syntax.text(item.match.get("owner")).endswith(".prototype"):
            item.flags |= METHOD
        if item.name.startswith("#"):
            item.access = "private"
        elif not (item.access or item.parent or item.owner or "export" in item.words):
            item.access = "private" if syntax.has("module") else "public"


def _function_in(node: Node, syntax: Syntax, at_top: bool) -> Node | None:
    """Return the function that an expression is, or wraps."""
    while node.type not in _FUNCTIONS:
        inner = first_part(node) if node.type in _TRANSPARENT else None
        if node.type == "call_expression":
            callee = syntax.text(node.child_by_field_name("function"))
            is_factory = at_top and callee.isidentifier() and callee not in _TIMERS
            if is_factory or _WRAPPER.fullmatch(callee):
                inner = first_part(node.child_by_field_name("arguments"))
        if not inner:
            return None
        node = inner
    return node


LANGUAGE = TypeScript(tree_sitter_typescript.language_typescript, "typescript")
TSX = TypeScript(tree_sitter_typescript.language_tsx, "typescript", "jsx")
