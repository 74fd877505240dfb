"""Rust."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import ClassVar

import tree_sitter_rust
from tree_sitter import Node, Parser, Query, Tree

from codemem.indexer.generic.habits import ImportedName
from codemem.indexer.generic.items import EXTENSION, OutlineItem
from codemem.indexer.generic.language import GenericLanguage
from codemem.indexer.generic.spelling import before, qualify
from codemem.indexer.generic.syntax import QueryMatch, Syntax, dotted, first_part, parts_of
from codemem.indexer.languages.rust import macros
from codemem.indexer.languages.rust.rules import AT_PATH, CHILD, RustRules
from codemem.schema.code import CONSTRUCTOR, INTERFACE, METHOD, STATIC

# These always take expressions, so they are spared the second reading in `macros`.
_CALL_LIKE_MACRO = re.compile(
    rb"\b((?:debug_)?assert(?:_eq|_ne)?|format(?:_args)?|e?print(?:ln)?|write(?:ln)?|panic|dbg"
    rb"|unreachable|bail|ensure|anyhow)!\("
)
_VECTOR = re.compile(rb"(?<![\w:])vec!\[")
_PATH_ATTRIBUTE = re.compile(r'#\[path\s*=\s*"([^"|]+)"')


class Rust(GenericLanguage):
    rules = RustRules
    has_detached_methods = has_detached_bases = namespaces_are_local = True
    keywords: ClassVar = {"self": "this", "Self": "type"}
    test_paths = r"(?:^|/|_)tests?\.rs$|(?:^|/)benches/"
    test_decorators = ("test", "rstest", "bench", "test_case")

    def parse(self, source: bytes) -> Tree:
        """Respell such a macro as a call, and `vec![...]` as an operator on an array."""
        return super().parse(_VECTOR.sub(b"!!!![", _CALL_LIKE_MACRO.sub(rb"\1_(", source)))

    @cached_property
    def _invocations(self) -> Query:
        return Query(self._grammar, macros.INVOCATIONS)

    def inner_trees(self, tree: Tree) -> Iterator[Tree]:
        return macros.trees_within(tree, self._invocations, Parser(self._grammar).parse)

    def member_name(self, name: str, match: QueryMatch) -> str:
        return f"{name}!" if "macro" in match.tags else super().member_name(name, match)

    def imports(self, match: QueryMatch, syntax: Syntax, namespace: str) -> Iterator[ImportedName]:
        """A specifier is the inline module that the import stands in, then the path."""
        if name := syntax.text(match.get("name")):
            place = _given_path(match.node, syntax)
            yield ImportedName(f"{namespace}|{CHILD}.{name}{place}", alias=name)
            return
        for path, alias in _flatten(match.one("source"), syntax):
            module, _, name = path.removesuffix(".self").rpartition(".")
            alias = syntax.text(match.get("alias")) or alias or name
            if not module or name in ("*", "super"):
                module, name = path.removesuffix(".*").removesuffix(".self"), ""
            yield ImportedName(f"{namespace}|{module}", name, alias)

    def refine(self, item: OutlineItem, syntax: Syntax) -> None:
        super().refine(item, syntax)
        if item.flags & METHOD:
            first = first_part(item.node.child_by_field_name("parameters"))
            if not before(syntax.text(first), ":").endswith("self"):
                item.flags |= STATIC | (CONSTRUCTOR if item.name == "new" else 0)
        if "pub" in item.words:
            item.access = "protected" if item.words & {"crate", "super", "in"} else "public"
        elif item.parent and item.parent.flags & INTERFACE:
            item.access = item.parent.access
        elif item.parent and item.parent.kind == EXTENSION and "for" in item.parent.words:
            item.access = "public"
        else:
            item.access = "public" if "macro_export" in item.decorators else "private"


def _given_path(module: Node, syntax: Syntax) -> str:
    above = module.prev_sibling
    while above and (above.is_extra or above.type == "attribute_item"):
        if found := _PATH_ATTRIBUTE.match(syntax.text(above)):
            return AT_PATH + found[1]
        above = above.prev_sibling
    return ""


def _flatten(tree: Node, syntax: Syntax) -> Iterator[tuple[str, str]]:
    """Yield each dotted path of a `use` tree, with its alias if it has one."""
    pending = [("", tree)]
    for prefix, node in pending:
        inner = (
            node.child_by_field_name("path")
            if node.type.startswith(("use_as", "scoped_use"))
            else node
        )
        path = qualify(prefix, dotted(syntax.text(inner)))
        if node.type == "use_list":
            pending += [(prefix, part) for part in parts_of(node)]
        elif node.type == "scoped_use_list":
            pending += [(path, part) for part in parts_of(node.child_by_field_name("list"))]
        else:
            yield path, syntax.text(node.child_by_field_name("alias"))


LANGUAGE = Rust(tree_sitter_rust.language, "rust")
