"""Elixir."""

import re
import textwrap
from collections.abc import Iterator
from typing import ClassVar

import tree_sitter_elixir
from tree_sitter import Node

from codemem.indexer.generic.habits import EVERY_NAME, ImportedName
from codemem.indexer.generic.items import OutlineItem
from codemem.indexer.generic.language import GenericLanguage
from codemem.indexer.generic.spelling import last_name, qualifier, qualify
from codemem.indexer.generic.syntax import QueryMatch, Syntax, parts_of, stretched
from codemem.indexer.languages.elixir.rules import USING, ElixirRules
from codemem.schema.code import CLASS, FUNCTION

_DOC = re.compile(
    r'@(?:module)?doc\s+(?:~[sS])?(?P<quote>"""|")(?P<text>.*?)(?<!\\)(?P=quote)', re.S
)
_LATER_CLAUSE = "later"


class Elixir(GenericLanguage):
    rules = ElixirRules
    implicit_this = True
    keywords: ClassVar = {"__MODULE__": "type"}
    test_paths = r"_test\.exs$"

    def arrange(self, syntax: Syntax) -> None:
        _join_clauses(syntax)
        _qualify_routed_modules(syntax)
        for call in syntax.find("call"):
            if syntax.text(call.get("name")) == "defdelegate":
                _call_delegate(call, syntax)
        quotes = [call.node for call in syntax.find("call") if _word(call, syntax) == "quote"]
        for match in syntax.find("import"):
            if any(each.start_byte < match.node.start_byte < each.end_byte for each in quotes):
                match.tags = ["export"]  # It takes effect in the modules that `use` this one.

    def admits(self, match: QueryMatch, parent: OutlineItem | None, syntax: Syntax) -> bool:
        return _LATER_CLAUSE not in match.tags

    def name_of(self, match: QueryMatch, syntax: Syntax) -> str:
        return last_name(_full_name(match, syntax))

    def owner_of(self, match: QueryMatch, syntax: Syntax) -> str:
        return qualifier(_full_name(match, syntax))

    def member_name(self, name: str, match: QueryMatch) -> str:
        return name.removeprefix(":")

    def imports(self, match: QueryMatch, syntax: Syntax, namespace: str) -> Iterator[ImportedName]:
        word, source = syntax.text(match.get("word")), syntax.text(match.get("source"))
        start, _, listed = source.replace("__MODULE__", namespace).partition(".{")
        for module in [f"{start}.{each}" for each in re.findall(r"[\w.]+", listed)] or [start]:
            alias = syntax.text(_option(match.node, "as", syntax))
            if word in ("import", "use"):
                yield ImportedName(module, USING if word == "use" else "", EVERY_NAME)
            else:
                yield ImportedName(
                    module, alias=alias or (last_name(module) if word == "alias" else "")
                )

    def refine(self, item: OutlineItem, syntax: Syntax) -> None:
        item.access = "private" if syntax.text(item.match.get("word")).endswith("p") else "public"
        written = [item.docstring]
        if item.kind == CLASS:
            statements = map(syntax.text, parts_of(item.body))
            written = [each for each in statements if each.startswith("@moduledoc")]
        for doc in filter(None, map(_DOC.search, written)):
            item.docstring = textwrap.dedent(doc["text"]).strip()


def _word(call: QueryMatch, syntax: Syntax) -> str:
    return "" if call.get("object") else syntax.text(call.get("name"))


def _full_name(match: QueryMatch, syntax: Syntax) -> str:
    """The module of `defimpl Size, for: Cart` is `Size.Cart`."""
    subject = _option(match.node, "for", syntax) if match.role == CLASS else None
    is_one = subject and subject.type == "alias"
    return qualify(syntax.text(match.get("name")), syntax.text(subject) if is_one else "")


def _join_clauses(syntax: Syntax) -> None:
    """The clauses of a name that follow one another are one function."""
    last: dict[Node | None, QueryMatch] = {}  # In each module.
    for clause in syntax.find(FUNCTION):
        first = last.get(module := clause.node.parent)
        if first and syntax.text(first.get("name")) == syntax.text(clause.get("name")):
            first.node = stretched(first.node, first.node.start_byte, clause.node.end_byte)
            clause.tags = [_LATER_CLAUSE]
        else:
            last[module] = clause


def _qualify_routed_modules(syntax: Syntax) -> None:
    """Within Phoenix's `scope "/", Web do`, a route to `Carts` leads to `Web.Carts`."""
    scopes = syntax.find("scope")
    for module in syntax.find("qualified"):
        start = module.node.start_byte
        around = [s for s in scopes if s.one("name").end_byte <= start < s.node.end_byte]
        if around:
            module.captures["object"] = around[-1].all("name")
        else:
            module.role = "path"


def _call_delegate(call: QueryMatch, syntax: Syntax) -> None:
    """Read the head in `defdelegate total(cart), to: Sums` as a call of `Sums.total`."""
    head = next(iter(_arguments(call.node)), None)
    if head and (module := _option(call.node, "to", syntax)):
        name = _option(call.node, "as", syntax) or head.child_by_field_name("target") or head
        call.node, call.captures = module.parent or module, {"object": [module], "name": [name]}


def _arguments(call: Node) -> list[Node]:
    return [one for part in parts_of(call) if part.type == "arguments" for one in parts_of(part)]


def _option(call: Node, key: str, syntax: Syntax) -> Node | None:
    pairs = (
        pair for each in _arguments(call) if each.type == "keywords" for pair in parts_of(each)
    )
    for pair in pairs:
        if syntax.text(pair.child_by_field_name("key")).strip() == f"{key}:":
            return pair.child_by_field_name("value")
    return None


LANGUAGE = Elixir(tree_sitter_elixir.language, "elixir")
