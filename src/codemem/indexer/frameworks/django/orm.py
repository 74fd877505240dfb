"""Django's managers, query sets and relations: what they give, and which fields they name."""

from collections.abc import Iterable, Iterator

from codemem.indexer.frameworks.framework import Entry, Framework
from codemem.indexer.frameworks.queries import query_method, query_of
from codemem.indexer.frameworks.reading import classes_called, places
from codemem.indexer.frameworks.view import Codebase, Expression, File
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.values import (
    OUTSIDE,
    Location,
    Value,
    Values,
    holding,
    instances,
    union,
)
from codemem.schema.code import CLASS, Edge

_ORM = "django"
_RELATIONS = ("ForeignKey", "OneToOneField", "ManyToManyField")
_USER_BASES = {"AbstractUser", "AbstractBaseUser"}
_ONE = ("get", "create", "first", "last", "latest", "earliest")
_ONE_AWAITED = ("aget", "acreate", "afirst", "alast")
_SUMMING_UP = ("count", "exists", "values", "values_list", "aggregate")
_CHANGING = ("update", "delete", "add", "remove", "set", "clear")
_WRITING = ("create", "update", "get_or_create", "update_or_create")
_READING = ("filter", "exclude", "get", "order_by", "values", "values_list", "only", "latest")


class DjangoOrm(Framework):
    methods = frozenset({*_RELATIONS, "get_object_or_404", "get_list_or_404", "as_manager"})

    def declarations(self, file: File) -> Iterator[Entry]:
        for key, scope in file.scopes.items():
            if scope.kind == CLASS:
                if _USER_BASES.intersection(file.bases(key)):
                    yield ("held by users",), ("user", file.path, key)
                for field in map(file.expression, scope.names.values()):
                    yield from _declared_by_field(key, field)

    def method_result(self, call: Expression) -> Values:
        if call.name == "as_manager":
            return instances(call.receiver.held)
        given = call.argument(0, "to")
        held = given.held
        if call.name in _RELATIONS and given.text:
            held = classes_called(call.file, given.text)
        rows = union([v.first if v.kind == values.SEQUENCE else instances((v,)) for v in held])
        is_many = call.name in ("ManyToManyField", "get_list_or_404")
        return query_of(_ORM, rows) if is_many else tuple([row for row in rows if row.is_object])

    def external_type(self, name: str, arguments: list[Values]) -> Values:
        is_query = name.startswith("django.") and name.endswith("QuerySet")
        return query_of(_ORM, arguments[0]) if is_query else ()

    def container_member(self, container: Value, name: str) -> Values:
        return _method((container,), name) if container.key == _ORM else ()

    def outside_member(self, codebase: Codebase, owner: Value, name: str) -> Values:
        """A request has a user, and Django's own user has what relates to it one to one."""
        held = codebase.declared("held by users") if owner.kind == values.OPAQUE else ()
        return tuple([Value(values.DECLARED, *place) for known, *place in held if known == name])

    def inherited_member(self, codebase: Codebase, owner: Value, name: str) -> Values:
        if not any(base.startswith("django.") for base in codebase.outside_bases(owner.place)):
            return ()
        if name in ("objects", "_default_manager"):
            return query_of(_ORM, (owner,))
        if models := codebase.declared("managed by", owner.key):
            rows = tuple([Value(values.DECLARED, *model) for model in models])
            return _method((Value(values.DECLARED, *owner.place), *query_of(_ORM, rows)), name)
        for path, key, target, is_one in codebase.declared("related as", name):
            if target in (owner.key.lower(), "self"):
                related = (Value(values.DECLARED, path, key),)
                return related if is_one else query_of(_ORM, related)
        return ()

    def additions(self, file: File) -> Iterator[Edge]:
        for call in file.calls(*_WRITING, *_READING):
            positional = [] if call.name == "get" else call.arguments
            if named := call.keywords + [text for given in positional for text in given.literals]:
                label = "written" if call.name in _WRITING else "read"
                yield from call.uses(_fields(call, named), label)


FRAMEWORK = DjangoOrm()


def _declared_by_field(model: str, call: Expression) -> Iterator[Entry]:
    if isinstance(call.form, ir.Special):
        call = call.file.expression(call.form.operands[-1])
    path, name = call.file.path, call.name if call.is_call else ""
    if name.endswith(("Manager", "as_manager")):
        yield ("managed by", call.receiver.name if name == "as_manager" else name), (path, model)
    elif name in _RELATIONS:
        target, is_one = call.argument(0, "to"), name == "OneToOneField"
        target_name = "".join(target.literals).rpartition(".")[2] or target.name
        accessor = "".join(call.keyword("related_name").literals)
        accessor = accessor or model.lower() + ("" if is_one else "_set")
        target_name = target_name.lower().replace("auth_user_model", "user")
        yield ("related as", accessor), (path, model, target_name, is_one)
        if is_one and target_name == "user":
            yield ("held by users",), (accessor, path, model)


def _method(query: Values, name: str) -> Values:
    if name.endswith("_or_create"):
        rows = union([each.first for each in query if each.kind == values.SEQUENCE])
        return holding(values.CALLABLE, holding(values.TUPLE, rows, OUTSIDE))
    return query_method(query, name, _ONE + _ONE_AWAITED, _SUMMING_UP + _CHANGING)


def _fields(call: Expression, lookups: list[str]) -> Iterator[Location]:
    """`filter(owner__name=...)` and `order_by("-owner")` name the field `owner`."""
    codebase = call.file.codebase
    names = [lookup.lstrip("-").partition("__")[0] for lookup in lookups]
    for query in call.receiver.held:
        for members in map(codebase.members_of, _models_of(codebase, query)):
            yield from (members[name].place for name in names if name in members)


def _models_of(codebase: Codebase, query: Value) -> Iterable[Location]:
    if query.is_object:
        return codebase.declared("managed by", query.key)
    return places(query.first) if query.kind == values.SEQUENCE and query.key else []
