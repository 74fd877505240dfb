"""Django's managers, query sets and relations: what they give, and which fields they name."""

from collections.abc import Iterator

from codemem.indexer.frameworks.queries import query_method, query_of
from codemem.indexer.frameworks.reading import (
    classes_called,
    has_base,
    held_by,
    receiver_of,
    text_of,
    uses_at,
)
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.engine import Engine, Entry, Unit, declared
from codemem.indexer.inference.framework import Framework
from codemem.indexer.inference.literals import texts
from codemem.indexer.inference.values import (
    OUTSIDE,
    Location,
    Value,
    Values,
    holding,
    instances,
    union,
)
from codemem.indexer.inference.variables import members_by_name
from codemem.schema.code import CLASS, Edge

_ORM = "django"
_RELATIONS = ("ForeignKey", "OneToOneField", "ManyToManyField")
_USER_BASES = ("AbstractUser", "AbstractBaseUser")
_ONE = frozenset(
    ["get", "create", "first", "last", "latest", "earliest", "aget", "acreate", "afirst", "alast"]
)
_PLAIN = frozenset(
    [
        "count",
        "exists",
        "update",
        "delete",
        "values",
        "values_list",
        "aggregate",
        "add",
        "remove",
        "set",
        "clear",
    ]
)
_WRITING = ("create", "update", "get_or_create", "update_or_create")
_READING = ("filter", "exclude", "get", "order_by", "values", "values_list", "only", "latest")


class DjangoOrm(Framework):
    methods = frozenset({*_RELATIONS, "get_object_or_404", "get_list_or_404", "as_manager"})

    def declarations(self, unit: Unit) -> Iterator[Entry]:
        for key, scope in unit.scopes.items():
            if any(unit.written_name(base) in _USER_BASES for base in scope.bases):
                yield ("held by users",), ("user", unit.path, key)
            for index in scope.names.values() if scope.kind == CLASS else ():
                yield from _declared_by_field(unit, key, index)

    def method_result(self, engine: Engine, unit: Unit, name: str, call: ir.Call) -> Values:
        if name == "as_manager":
            return instances(held_by(engine, unit, receiver_of(unit, call)))
        given = call.argument(0, "to")
        held = held_by(engine, unit, given)
        if name in _RELATIONS and (written := text_of(engine, unit, given)):
            held = classes_called(engine, written, unit.path)
        rows = union([v.first if v.kind == values.SEQUENCE else instances((v,)) for v in held])
        is_many = name in ("ManyToManyField", "get_list_or_404")
        return query_of(_ORM, rows) if is_many else tuple([row for row in rows if row.is_object])

    def external_type(self, name: str, arguments: list[Values]) -> Values:
        is_query = name.startswith("django.") and name.endswith("QuerySet")
        return query_of(_ORM, arguments[0]) if is_query else ()

    def container_member(self, engine: Engine, container: Value, name: str) -> Values:
        return _method((container,), name) if container.key == _ORM else ()

    def outside_member(self, engine: Engine, owner: Value, name: str) -> Values:
        """A request has a user, and Django's own user has what relates to it one to one."""
        held = declared(engine, "held by users") if owner.kind == values.OPAQUE else ()
        return tuple([Value(values.DECLARED, *place) for known, *place in held if known == name])

    def inherited_member(self, engine: Engine, owner: Value, name: str) -> Values:
        if not has_base(engine, owner.place, "django."):
            return ()
        if name in ("objects", "_default_manager"):
            return query_of(_ORM, (owner,))
        if models := declared(engine, "managed by", owner.key):
            rows = tuple([Value(values.DECLARED, *model) for model in models])
            return _method((Value(values.DECLARED, *owner.place), *query_of(_ORM, rows)), name)
        for path, key, target, is_one in declared(engine, "related as", name):
            if target in (owner.key.lower(), "self"):
                related = (Value(values.DECLARED, path, key),)
                return related if is_one else query_of(_ORM, related)
        return ()

    def additions(self, engine: Engine, unit: Unit) -> Iterator[Edge]:
        for name, index in unit.calls_named(*_WRITING, *_READING):
            call = unit.call(index)
            named = [keyword for keyword, _ in call.keywords]
            named += [
                text for given in call.arguments if name != "get" for text in texts(unit, given)
            ]
            if named and (fields := list(_fields(engine, unit, call, named))):
                yield from uses_at(unit, index, fields, "written" if name in _WRITING else "read")


FRAMEWORK = DjangoOrm()


def _declared_by_field(unit: Unit, model: str, index: int) -> Iterator[Entry]:
    written = unit.expressions[index]
    index = written.operands[-1] if isinstance(written, ir.Special) else index
    call, name = unit.expressions[index], unit.written_name(index)
    if not isinstance(call, ir.Call):
        return
    if name.endswith(("Manager", "as_manager")):
        manager = unit.written_name(receiver_of(unit, call)) if name == "as_manager" else name
        yield ("managed by", manager), (unit.path, model)
    elif name in _RELATIONS:
        target, is_one = call.argument(0, "to"), name == "OneToOneField"
        target_name = "".join(texts(unit, target)).rpartition(".")[2] or unit.written_name(target)
        accessor = "".join(texts(unit, call.argument(None, "related_name")))
        accessor = accessor or model.lower() + ("" if is_one else "_set")
        target_name = target_name.lower().replace("auth_user_model", "user")
        yield ("related as", accessor), (unit.path, model, target_name, is_one)
        if is_one and target_name == "user":
            yield ("held by users",), (accessor, unit.path, model)


def _method(query: Values, name: str) -> Values:
    if name.endswith("_or_create"):
        rows = union([each.first for each in query if each.kind == values.SEQUENCE])
        return holding(values.CALLABLE, holding(values.TUPLE, rows, OUTSIDE))
    return query_method(query, name, _ONE, _PLAIN)


def _fields(engine: Engine, unit: Unit, call: ir.Call, lookups: list[str]) -> Iterator[Location]:
    """`filter(owner__name=...)` and `order_by("-owner")` name the field `owner`."""
    for query in held_by(engine, unit, receiver_of(unit, call)):
        models = _models_of(query) or (
            declared(engine, "managed by", query.key) if query.is_object else ()
        )
        for members in (members_by_name(engine, *model) for model in models):
            names = (lookup.lstrip("-").partition("__")[0] for lookup in lookups)
            yield from (members[name][1:] for name in names if name in members)


def _models_of(query: Value) -> list[Location]:
    return [row.place for row in query.first] if query.kind == values.SEQUENCE and query.key else []
