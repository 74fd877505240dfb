"""Reads messages, enums and services, and joins the names of types as `protoc` does."""

from collections.abc import Iterator, Sequence
from posixpath import basename

from codemem.indexer.languages.protobuf.normal_form import tokens_of
from codemem.indexer.schemas.generated import meaning_in_bindings
from codemem.indexer.schemas.language import AS_TYPE, Offer, Offers, SchemaLanguage, nearest
from codemem.indexer.schemas.mention import Meaning, Mention
from codemem.indexer.schemas.outline import Outline
from codemem.indexer.schemas.tokens import DEPTH, WORD, Token, closing, text_at
from codemem.schema import code
from codemem.schema.code import CLASS, FIELD, FUNCTION, Definition

_FLAGS = {"message": 0, "enum": 0, "service": code.INTERFACE}
_NO_TYPES = ("optional", "required", "repeated", "map", "stream", "returns")
_SIGNS = ("proto", "grpc", "pb.", "pb2", "_pb", "pb::", "prost", "tonic", "twirp")
_OF_FIELDS = "get_{} set_{} has_{} clear_{} add_{} add_all_{} get_{}_list mutable_{}"
_OF_SERVICES = """{}_client {}_server {}_stub {}_servicer {}_grpc {}_base {}_impl_base new_{}_client
    register_{}_server unimplemented_{}_server"""


class Protobuf(SchemaLanguage):
    unseen_users = "generated code, or another project"

    def outline(self, source: bytes) -> Outline:
        outline, tokens = Outline.of_tokens(source, tokens_of(source))
        for statement in _statements(tokens):
            if statement[0].text == "package":
                outline.namespace = text_at(statement, 1)
        _read(tokens, None, outline)
        return outline

    def targets(self, path: str, wanted: Sequence[str], offers: Offers) -> list[Offer]:
        """An import is a path from some folder, and a type is sought from the inside out."""
        if wanted[0].startswith("/"):
            named = offers.get(basename(wanted[0]), ())
            return nearest(path, [each for each in named if f"/{each.path}".endswith(wanted[0])])
        return nearest(path, next((offers[name] for name in wanted if name in offers), []))

    def meaning(self, definition: Definition, mention: Mention) -> Meaning:
        if mention.is_in_same_language and definition.kind != CLASS:
            return "no"
        return meaning_in_bindings(definition, mention, _SIGNS)

    def other_names(self, definition: Definition) -> list[str]:
        if definition.kind == FUNCTION:
            return [f"{definition.name}_async"]
        forms = _OF_FIELDS if definition.kind == FIELD else _OF_SERVICES if definition.flags else ""
        return [form.format(definition.name) for form in forms.split()]


def _statements(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    start = at = 0
    while at < len(tokens):
        if DEPTH.get(tokens[at].text, 0) > 0:
            at = closing(tokens, at)
        if tokens[at].text in (";", "}") or at == len(tokens) - 1:
            yield tokens[start : at + 1]
            start = at + 1
        at += 1


def _read(tokens: Sequence[Token], owner: Definition | None, outline: Outline) -> None:
    prefix = f"{owner.symbol}." if owner else ""
    for statement in _statements(tokens):
        if statement[0].text in ("export", "local") and text_at(statement, 1) in _FLAGS:
            statement = statement[1:]
        words = [each.text for each in statement]
        if words[0] == "import" and not owner and len(words) > 2:
            outline.use(None, [f"/{words[-2][1:-1]}"], AS_TYPE, statement[0])
        elif words[0] in _FLAGS and words[2:3] == ["{"]:
            symbol, flags = prefix + words[1], _FLAGS[words[0]]
            inner = outline.define(CLASS, symbol, statement, statement[1], owner, flags=flags)
            outline.offer(_joined(outline.namespace, symbol), inner)
            _read(statement[3:-1], inner, outline)
        elif words[0] in ("oneof", "extend") and words[2:3] == ["{"]:
            _use_types(statement[1:2] if words[0] == "extend" else (), owner, outline)
            _read(statement[3:-1], owner, outline)
        elif words[0] == "rpc" and words[2:3] == ["("]:
            heading = statement[: words.index("{") if "{" in words else -1]
            symbol = prefix + words[1]
            method = outline.define(
                FUNCTION, symbol, statement, statement[1], owner, flags=code.METHOD, heading=heading
            )
            _use_types(heading[2:], method, outline)
        elif "=" in words[1:] and words[0] not in ("option", "syntax", "edition", "extensions"):
            name_at = words.index("=", 1) - 1
            outline.define(FIELD, prefix + words[name_at], statement, statement[name_at], owner)
            _use_types(statement[:name_at], owner, outline)


def _use_types(tokens: Sequence[Token], user: Definition | None, outline: Outline) -> None:
    scope = _joined(outline.namespace, user.symbol if user else "").split(".")
    for token in (each for each in tokens if each.kind == WORD and each.text not in _NO_TYPES):
        outward = [_joined(*scope[:size], token.text) for size in range(len(scope), -1, -1)]
        outline.use(user, [token.text[1:]] if token.text[0] == "." else outward, AS_TYPE, token)


def _joined(*names: str) -> str:
    return ".".join(filter(None, names))


LANGUAGE = Protobuf()
