"""What the queries and relationships of SQLAlchemy give, with Flask-SQLAlchemy and SQLModel."""

from codemem.indexer.frameworks.queries import query_method, query_of
from codemem.indexer.frameworks.reading import classes_called, held_by, text_of
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.classes import outside_bases
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.framework import Framework
from codemem.indexer.inference.values import Value, Values, union

_ORM = "sqlalchemy"
_ONE = frozenset(
    [
        "get",
        "first",
        "one",
        "one_or_none",
        "scalar",
        "scalar_one",
        "scalar_one_or_none",
        "get_or_404",
        "first_or_404",
        "one_or_404",
        "get_one",
    ]
)
_PLAIN = frozenset(["count", "delete", "update", "exists", "append", "remove", "subquery"])
_RUNNING = ("query", "select", "scalars", "execute", "exec", "paginate")


class SqlAlchemy(Framework):
    methods = frozenset({*_ONE - {"first", "one"}, *_RUNNING, "relationship"})

    def method_result(self, engine: Engine, unit: Unit, name: str, call: ir.Call) -> Values:
        given = held_by(engine, unit, call.argument(0))
        if name == "relationship" and (written := text_of(engine, unit, call.argument(0))):
            given = classes_called(engine, written, unit.path)
        models = tuple([v for v in given if v.is_class and outside_bases(engine, *v.place)])
        query = tuple([v for v in given if v.key == _ORM]) or query_of(_ORM, models)
        if name == "get" and len(call.arguments) < 2:  # A dictionary's, with a class for a key.
            return ()
        rows = union([each.first for each in query])
        # Only the other side says whether a relationship gives one or many.
        return rows if name in _ONE else query + rows if name == "relationship" else query

    def external_type(self, name: str, arguments: list[Values]) -> Values:
        if name.endswith(("WriteOnlyMapped", "DynamicMapped")):
            return query_of(_ORM, arguments[0])
        return arguments[0] if name.startswith("sqlalchemy.") and name.endswith("Mapped") else ()

    def container_member(self, engine: Engine, container: Value, name: str) -> Values:
        if container.key != _ORM:
            return ()
        return (container,) if name == "items" else query_method((container,), name, _ONE, _PLAIN)

    def inherited_member(self, engine: Engine, owner: Value, name: str) -> Values:
        is_query = name == "query" and owner.kind in values.CLASSES
        return query_of(_ORM, (owner,)) if is_query and outside_bases(engine, *owner.place) else ()


FRAMEWORK = SqlAlchemy()
