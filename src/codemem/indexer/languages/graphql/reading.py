"""Reads types and operations, and follows what an operation selects from type to type."""

from collections.abc import Iterator, Sequence

from codemem.indexer.languages.graphql.normal_form import tokens_of
from codemem.indexer.schemas.generated import meaning_in_bindings
from codemem.indexer.schemas.language import AS_TYPE, READ, Offer, Offers, SchemaLanguage, nearest
from codemem.indexer.schemas.mention import Meaning, Mention
from codemem.indexer.schemas.outline import Outline
from codemem.indexer.schemas.tokens import DEPTH, WORD, Token, closing, text_at
from codemem.schema import code
from codemem.schema.code import CLASS, FIELD, FUNCTION, TYPE_ALIAS, Definition
from codemem.text.graphql import fields_asked

_OPERATIONS = ("query", "mutation", "subscription")
_KINDS = dict.fromkeys(("type", "interface", "input", "enum"), CLASS)
_KINDS |= dict.fromkeys(("union", "scalar"), TYPE_ALIAS)
_KINDS |= dict.fromkeys((*_OPERATIONS, "fragment", "directive"), FUNCTION)
_SIGNS = ("graphql", "gql", "resolver", "apollo", "relay")
_OF_OPERATIONS = "{}_document {}_query {}_mutation {}_fragment use_{}_query use_{}_mutation"
_DEEPEST = 50


class GraphQl(SchemaLanguage):
    amending_verbs = ("extend",)
    unseen_users = "generated code, or a client elsewhere"

    def outline(self, source: bytes) -> Outline:
        outline, tokens = Outline.of_tokens(source, tokens_of(source))
        for statement in _statements(tokens):
            _read(statement, outline)
        return outline

    def targets(self, path: str, wanted: Sequence[str], offers: Offers) -> list[Offer]:
        """`wanted` is a type, and then the fields that lead on from it."""
        owner, *fields = wanted
        found = [] if fields else nearest(path, offers.get(owner, ()))
        for field in fields:
            found = nearest(path, offers.get(f"{owner}.{field}", ()))
            owner = found[0].leads_to if found else ""
        return found

    def meaning(self, definition: Definition, mention: Mention) -> Meaning:
        if mention.is_in_same_language and mention.before.lstrip().startswith('"'):
            return "no"  # A description.
        if definition.kind == FIELD and mention.word == definition.name and mention.is_text:
            asked = fields_asked(f"`{next(mention.passages())}`")
            if definition.symbol in asked:
                return "likely"
            if f".{definition.name}" in asked:
                return "no" if definition.symbol.split(".")[0].lower() in _OPERATIONS else "maybe"
        return meaning_in_bindings(definition, mention, _SIGNS)

    def other_names(self, definition: Definition) -> list[str]:
        forms = {FUNCTION: _OF_OPERATIONS, FIELD: "resolve_{}"}.get(definition.kind, "")
        return [form.format(definition.name) for form in forms.split()]

    def amends(self, statement: bytes, member: str) -> bool:
        return statement.startswith(b"extend") and not member


def _statements(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    """Nothing ends a scalar or a union but the start of the next."""
    start = at = 0
    while at < len(tokens):
        text = tokens[at].text
        if DEPTH.get(text, 0) > 0:
            at = closing(tokens, at)
        is_named = at > start + (tokens[start].text == "extend")
        is_next = is_named and text_at(tokens, at + 1) in (*_KINDS, "extend", "schema")
        if text == "{" or is_next or at == len(tokens) - 1:
            yield tokens[start : at + 1]
            start = at + 1
        at += 1


def _read(statement: Sequence[Token], outline: Outline) -> None:
    is_extension = statement[0].text == "extend"
    tokens = statement[is_extension:]
    keyword, name = text_at(tokens, 0), text_at(tokens, 1)
    heading, body = _cut_at_body(tokens)
    kind, own = _KINDS.get(keyword), None
    if kind and is_extension and name.isidentifier():
        own = outline.define(CLASS, f"extend {name.lower()}", statement, tokens[1])
        outline.use(own, [name], "alters", tokens[1])
    elif kind and name.removeprefix("@" * (keyword == "directive")).isidentifier():
        flags = code.INTERFACE if keyword == "interface" else 0
        shown = heading if kind == FUNCTION else ()
        symbol = name.removeprefix("@")
        own = outline.define(kind, symbol, statement, tokens[1], flags=flags, heading=shown)
        if keyword not in _OPERATIONS:
            outline.offer(f"...{name}" if keyword == "fragment" else name, own)
    _use_types(heading[2:], own, outline)
    if keyword == "fragment":
        _selections(body, [text_at(tokens, 3)], own, outline)
    elif keyword in (*_OPERATIONS, "{"):
        _selections(body, ["Query" if keyword == "{" else keyword.title()], own, outline)
    elif keyword == "schema":
        _use_types(body, None, outline)
    elif own:
        _fields(body, name, own, outline)


def _cut_at_body(tokens: Sequence[Token]) -> tuple[Sequence[Token], Sequence[Token]]:
    at = 0
    while at < len(tokens) and tokens[at].text != "{":
        at = closing(tokens, at) + 1
    return tokens[:at], tokens[at + 1 : -1]


def _fields(body: Sequence[Token], owner: str, parent: Definition, outline: Outline) -> None:
    starts, at = [], 0
    while at < len(body):
        if body[at].text.isidentifier() and text_at(body, at - 1) not in (":", "="):
            starts.append(at)
        at = closing(body, at) + 1
    for start, end in zip(starts, [*starts[1:], len(body)], strict=False):
        tokens = body[start:end]
        field = outline.define(FIELD, f"{owner}.{tokens[0].text}", tokens, tokens[0], parent)
        after_arguments = tokens[closing(tokens, 1) + 1 :]
        type_name = next((each.text for each in after_arguments if each.kind == WORD), "")
        outline.offer(field.symbol, field, leads_to=type_name)
        _use_types(tokens, parent, outline)


def _use_types(tokens: Sequence[Token], user: Definition | None, outline: Outline) -> None:
    for at, token in enumerate(tokens):
        is_type = text_at(tokens, at - 1) in ("", ":", "[", "=", "|", "&", "implements", "on")
        if token.kind == WORD and (is_type or token.text.startswith("@")):
            outline.use(user, [token.text], AS_TYPE, token)


def _selections(
    tokens: Sequence[Token], way: list[str], user: Definition | None, outline: Outline
) -> None:
    """`way` is a type, and the fields that lead from it to these."""
    inner, at = way, 0
    while at < len(tokens) and len(way) < _DEEPEST:
        token, end = tokens[at], closing(tokens, at)
        if token.text == "{":
            _selections(tokens[at + 1 : end], inner, user, outline)
        elif token.text == "...":
            inner = way
        elif text_at(tokens, at - 1) == "..." and token.text == "on":
            inner, end = [text_at(tokens, at + 1)], at + 1
            outline.use(user, inner, AS_TYPE, token)
        elif text_at(tokens, at - 1) == "...":
            outline.use(user, [f"...{token.text}"], READ, token)
        elif token.text.isidentifier() and text_at(tokens, at + 1) != ":":
            inner = [*way, token.text]
            outline.use(user, inner, READ, token)
            if len(way) == 1 and way[0].lower() in _OPERATIONS and token.text[:2] != "__":
                outline.use(user, [".".join(inner)], code.REQUEST, token)
        at = end + 1


LANGUAGE = GraphQl()
