"""GraphQL: each resolver is a route, and an operation in a string asks for those of its fields.

It knows resolver maps, NestJS and TypeGraphQL, and Strawberry, Graphene and Ariadne.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.annotated import methods_with_class
from codemem.indexer.frameworks.framework import Addition, Entry, Framework
from codemem.indexer.frameworks.marks import marks_of
from codemem.indexer.frameworks.reading import definitions_in, places
from codemem.indexer.frameworks.routing import Declared
from codemem.indexer.frameworks.view import Expression, File
from codemem.schema.code import FUNCTION, REQUEST, Request
from codemem.text.graphql import SELECTED
from codemem.text.routes import HOLE

_ROOTS = ("Query", "Mutation", "Subscription")
_MARKS = (*_ROOTS, "ResolveField", "FieldResolver", "field", "mutation", "subscription")
_NO_FIELD = r"_\w*|fields|keyFields"  # Apollo's cache is configured by the names of types too.


class _Resolver(NamedTuple):
    type: str
    field: str
    line: int
    function: str = ""  # A key in this file,
    given: Expression | None = None  # or else what names it.


class GraphQl(Framework):
    def declarations(self, file: File) -> Iterator[Entry]:
        return ((("resolver", f".{each.field}"), True) for each in _resolvers(file))

    def additions(self, file: File) -> Iterator[Addition]:
        lines = {span.key: span.line for span in file.spans}
        for each in _resolvers(file):
            name = f"{each.type}.{each.field}"
            handlers = _named(each.given) if each.given else [(file.path, each.function)]
            line = each.line or next((lines.get(k, 1) for p, k in handlers if p == file.path), 1)
            yield from routing.routes(
                file, [], Declared("POST", f"{HOLE}#{name}", line, handlers, name)
            )
        for operation, sites in file.mentions("reads"):
            fields = [text[1:] for text in operation.literals if text.startswith(SELECTED)]
            for field in fields:
                if not field.startswith(".") or file.codebase.is_declared("resolver", field):
                    yield from (Request(file.holder(at), field, REQUEST, at[1]) for at in sites)


FRAMEWORK = GraphQl()


def _resolvers(file: File) -> Iterator[_Resolver]:
    yield from _in_maps(file)
    yield from _marked(file)
    yield from _by_convention(file)


def _named(given: Expression) -> list[tuple[str, str]]:
    """A class resolves a field by its `mutate`, and an object by its `resolve` or `subscribe`."""
    found = places(v for part in (given, *given.fields.values()) for v in definitions_in(part))
    members = (given.file.codebase.members_of(place) for place in found)
    return found + [known["mutate"].place for known in members if "mutate" in known]


def _in_maps(file: File) -> Iterator[_Resolver]:
    maps = [
        one.fields for one in file.object_literals() if not one.fields.keys().isdisjoint(_ROOTS)
    ]
    for types in (*maps, {root: file.variable(root) for root in _ROOTS}):
        for name, resolvers in types.items():
            for field, given in resolvers.fields.items():
                if name[:1].isupper() and not re.fullmatch(_NO_FIELD, field) and not given.literals:
                    yield _Resolver(name, field, 0, given=given)


def _marked(file: File) -> Iterator[_Resolver]:
    """Read `@Query()` and `@strawberry.field` on methods, and Ariadne's `@query.field("cart")`."""
    for method, owner in methods_with_class(file):
        for mark in marks_of(method, *_MARKS):
            given = re.search(r"""(?:^|name\s*[:=]\s*)["'](\w+)["']""", ", ".join(mark.arguments))
            name = given[1] if given else _camel_case(method.key.rpartition(".")[2])
            resolved = " ".join(m.argument(0) for m in marks_of(owner, "Resolver")) or owner.key
            of_type = mark.name if mark.name in _ROOTS else _type_named(resolved)
            yield _Resolver(of_type, name, method.first_line, method.key)
    for key, decorator, line in file.decorations("field"):
        made = file.variable(decorator.receiver.name)
        made = made if made.is_call else decorator.receiver
        of_type = "".join(made.argument(0).literals) or made.name.removesuffix("Type").title()
        for field in decorator.argument(0).literals:
            yield _Resolver(of_type, field, line, key)


def _by_convention(file: File) -> Iterator[_Resolver]:
    """Graphene resolves `cart` by `resolve_cart`, or by the class in `cart = AddCart.Field()`."""
    for span in file.spans if file.imports("graphene") else ():
        owner, _, name = span.key.rpartition(".")
        if owner and span.kind == FUNCTION and name.startswith("resolve_"):
            field = _camel_case(name.removeprefix("resolve_"))
            yield _Resolver(_type_named(owner), field, span.line, span.key)
        elif owner and _type_named(owner) == "Mutation":
            made = file.variable(name, owner)
            if made.name == "Field":
                yield _Resolver("Mutation", _camel_case(name), span.line, given=made.receiver)


def _type_named(written: str) -> str:
    """A root type is often put together from classes such as `CartQueries`."""
    name = "".join(re.findall(r"\w+", written)[-1:])
    return next((root for root in _ROOTS if root.removesuffix("y") in name), name)


def _camel_case(name: str) -> str:
    return re.sub(r"(?<=\w)_(\w)", lambda letter: letter[1].upper(), name)
