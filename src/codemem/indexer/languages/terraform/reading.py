"""Reads blocks under their addresses, such as `var.region`. A folder is a module."""

import re
from collections.abc import Sequence
from itertools import takewhile
from posixpath import dirname, join, normpath

import tree_sitter_hcl
from tree_sitter import Language, Node, Parser, Query, QueryCursor, Tree

from codemem.indexer.schemas.language import FILES, READ, Offer, Offers, SchemaLanguage, in_folder
from codemem.indexer.schemas.mention import Meaning, Mention
from codemem.indexer.schemas.outline import Outline
from codemem.indexer.schemas.tokens import COMMENT, WORD, Token
from codemem.schema.code import CLASS, CONSTANT, FIELD, Definition

_GRAMMAR = Language(tree_sitter_hcl.language())
_QUERY = Query(_GRAMMAR, "(comment) @comment (variable_expr) @root (ERROR) @error (MISSING) @error")
_PREFIXES = {"resource": [], "variable": ["var"]}
_VALUES = ("variable", "output")
_STEPS = ("get_attr", "index", "splat")
_INDEX = re.compile(r"\[[^\]]*\]")
_OF_VALUES = re.compile(r"\.(?:tfvars|hcl|tfvars\.json)$")
_BEFORE_AN_OUTPUT = re.compile(r"(?i)outputs\.$|(?:terraform|tofu).*output")


class Terraform(SchemaLanguage):
    unseen_users = "another configuration, or a tool that reads the state"

    def parse(self, source: bytes) -> Tree:
        return Parser(_GRAMMAR).parse(source)

    def outline(self, source: bytes) -> Outline:
        root = self.parse(source).root_node
        found = QueryCursor(_QUERY).captures(root)
        comments = sorted(found.get("comment", ()), key=lambda node: node.start_byte)
        outline = Outline(source, (_token(each, COMMENT) for each in comments))
        if errors := found.get("error"):
            outline.error = _token(min(errors, key=lambda node: node.start_byte))
        holders: dict[Node, Definition] = {}
        for block in _inside(root, "block"):
            holders |= _read(block, outline)
        for variable in found.get("root", ()):
            _use(variable, holders, outline)
        return outline

    def targets(self, path: str, wanted: Sequence[str], offers: Offers) -> list[Offer]:
        """`wanted` is an address and, after that of a module, what is wanted in there."""
        found = offers.get(in_folder(dirname(path), wanted[0]), [])
        if len(wanted) == 1:
            return found
        sources = (each.leads_to for each in found if each.leads_to.startswith(("./", "../")))
        folders = (normpath(join("/", dirname(path), source))[1:] for source in sources)
        return [each for folder in folders for each in offers.get(in_folder(folder, wanted[1]), ())]

    def meaning(self, definition: Definition, mention: Mention) -> Meaning:
        """Outside its module it is named by its address, or where it is set or asked for."""
        owner, before = definition.symbol.removesuffix(definition.name), mention.before
        if mention.word in self.other_names(definition):
            return "likely"
        if mention.word != definition.name or not owner:
            return "no"
        if _INDEX.sub("", before).endswith(owner):
            return "maybe" if mention.is_in_same_language else "likely"
        if owner == "var.":
            sets_variables = _OF_VALUES.search(mention.path) or "-var" in before
            return "maybe" if sets_variables and re.match(r'"?\s*[=:]', mention.after) else "no"
        return "maybe" if owner == "output." and _BEFORE_AN_OUTPUT.search(before) else "no"

    def other_names(self, definition: Definition) -> list[str]:
        return [f"TF_VAR_{definition.name}"] if definition.symbol.startswith("var.") else []


def _read(block: Node, outline: Outline) -> dict[Node, Definition]:
    """Return what the block defines, by its node."""
    keyword, *labels = (n for n in block.children if n.type in ("identifier", "string_lit"))
    word, attributes = _text(keyword), _inside(block, "attribute")
    if word == "locals":
        return {
            each: _define(CONSTANT, ["local"], each, each.children[0], outline)
            for each in attributes
        }
    *types, name = labels or [keyword]
    owners = [*_PREFIXES.get(word, [word]), *map(_text, types)] if labels else []
    values = {_text(each.children[0]): each for each in attributes}
    source = _text(values["source"].children[-1]) if "source" in values else ""
    own = _define(CONSTANT if word in _VALUES else CLASS, owners, block, name, outline, source)
    for part in _inside(block, "attribute", "block") if word not in _VALUES else ():
        is_dynamic = part.type == "block" and _text(part.children[0]) == "dynamic"
        key = _token(part.children[is_dynamic])
        field = outline.define(FIELD, f"{own.symbol}.{key.text}", [_token(part)], key, own)
        outline.offer(field.symbol, field)
        if word == "module":
            wanted = FILES if key.text == "source" else f"var.{key.text}"
            outline.use(own, [own.symbol, wanted], "written", key)
    return {block: own}


def _define(
    kind: str, owners: list[str], node: Node, name: Node, outline: Outline, source: str = ""
) -> Definition:
    symbol = ".".join([*owners, _text(name)])
    definition = outline.define(kind, symbol, [_token(node)], _token(name))
    outline.offer(symbol, definition, leads_to=source)
    return definition


def _use(variable: Node, holders: dict[Node, Definition], outline: Outline) -> None:
    """Note `aws_s3_bucket.logs[0].arn` as a use of the resource, and of its argument."""
    holder: Node | None = variable
    while holder and holder not in holders:
        holder = holder.parent
    siblings = variable.parent.children if variable.parent else [variable]
    steps = takewhile(lambda node: node.type in _STEPS, siblings[siblings.index(variable) + 1 :])
    written = _INDEX.sub("", "".join(map(_text, steps)))
    names = [_text(variable), *re.findall(r"\.([^\W\d][\w-]*)", written)]
    size = 3 if names[0] in ("data", "ephemeral") else 2
    if len(names) < size:
        return
    user, address = holders[holder] if holder else None, ".".join(names[:size])
    outline.use(user, [address], READ, _token(variable))
    for member in names[size : size + 1]:
        wanted = [address, f"output.{member}"] if names[0] == "module" else [f"{address}.{member}"]
        outline.use(user, wanted, READ, _token(variable))


def _inside(node: Node, *kinds: str) -> list[Node]:
    """What follows a syntax error may have been put into the node for that."""
    found = []
    for child in node.children:
        if child.type in ("body", "ERROR"):
            found += _inside(child, *kinds)
        elif child.type in kinds:
            found.append(child)
    return found


def _text(node: Node) -> str:
    return (node.text or b"").decode(errors="replace").strip('"')


def _token(node: Node, kind: str = WORD) -> Token:
    return Token(kind, _text(node), node.start_byte, node.end_byte)


LANGUAGE = Terraform()
