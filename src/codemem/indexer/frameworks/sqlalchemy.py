"""What the queries and relationships of SQLAlchemy give, with Flask-SQLAlchemy and SQLModel."""

from codemem.indexer.frameworks.framework import Framework
from codemem.indexer.frameworks.queries import query_method, query_of
from codemem.indexer.frameworks.reading import classes_called
from codemem.indexer.frameworks.view import Codebase, Expression
from codemem.indexer.inference.values import Value, Values, union

_ORM = "sqlalchemy"
_GETTING = ("get", "get_one", "get_or_404", "first_or_404", "one_or_404", "one_or_none")
_SCALAR = ("scalar", "scalar_one", "scalar_one_or_none")
_ONE = (*_GETTING, *_SCALAR, "first", "one")
_PLAIN = ("count", "delete", "update", "exists", "append", "remove", "subquery")
_RUNNING = ("query", "select", "scalars", "execute", "exec", "paginate")


class SqlAlchemy(Framework):
    methods = frozenset({*_GETTING, *_SCALAR, *_RUNNING, "relationship"})

    def method_result(self, call: Expression) -> Values:
        name, given, codebase = call.name, call.argument(0).held, call.file.codebase
        if name == "relationship" and (written := call.argument(0).text):
            given = classes_called(call.file, written)
        models = tuple([v for v in given if v.is_class and codebase.outside_bases(v.place)])
        query = tuple([v for v in given if v.key == _ORM]) or query_of(_ORM, models)
        if name == "get" and len(call.arguments) < 2:  # A dictionary's, with a class for a key.
            return ()
        rows = union([each.first for each in query])
        if name == "relationship":  # Only the other side says whether it gives one or many.
            return query + rows
        return rows if name in _ONE else query

    def external_type(self, name: str, arguments: list[Values]) -> Values:
        if name.endswith(("WriteOnlyMapped", "DynamicMapped")):
            return query_of(_ORM, arguments[0])
        return arguments[0] if name.startswith("sqlalchemy.") and name.endswith("Mapped") else ()

    def container_member(self, container: Value, name: str) -> Values:
        if container.key != _ORM:
            return ()
        return (container,) if name == "items" else query_method((container,), name, _ONE, _PLAIN)

    def inherited_member(self, codebase: Codebase, owner: Value, name: str) -> Values:
        is_query = name == "query" and owner.is_class and codebase.outside_bases(owner.place)
        return query_of(_ORM, (owner,)) if is_query else ()


FRAMEWORK = SqlAlchemy()
