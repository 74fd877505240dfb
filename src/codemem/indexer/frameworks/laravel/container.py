"""Laravel's container gives an object of the class that it is asked for. A facade asks it too."""

from collections.abc import Iterator

from codemem.indexer.frameworks.framework import Entry
from codemem.indexer.frameworks.laravel.classes import classes_in
from codemem.indexer.frameworks.reading import Container, object_of
from codemem.indexer.frameworks.view import Codebase, Expression, File, about_file
from codemem.indexer.inference import values
from codemem.indexer.inference.values import Value, Values, instances, union

_BINDING = ("bind", "singleton", "scoped", "instance")
_TABLES = ("$bindings", "$singletons")
_ACCESSOR = "getFacadeAccessor"


class Services(Container):
    def declarations(self, file: File) -> Iterator[Entry]:
        for name, _ in _bindings(file):
            yield ("bound", name), file.path

    def method_result(self, call: Expression) -> Values:
        return super().method_result(call) or _bound_to(call.file.codebase, call.argument(0))

    def inherited_member(self, codebase: Codebase, owner: Value, name: str) -> Values:
        if not owner.is_class or owner.place not in codebase.declared("member", _ACCESSOR):
            return ()
        return codebase.member(_behind_facade(codebase, *owner.place), name)


FRAMEWORK = Services("app", "resolve", "make", "makeWith", "build")


def _bindings(file: File) -> Iterator[tuple[str, Expression]]:
    pairs = [(call.argument(0), call.argument(1)) for call in file.calls(*_BINDING)]
    for key in file.scopes if "Provider" in file.path else ():
        pairs += [pair for table in _TABLES for pair in file.variable(table, key).entries]
    return ((name, made) for named, made in pairs for name in named.literals)


def _bound_to(codebase: Codebase, named: Expression) -> Values:
    bindings = [
        (path, name) for name in named.literals for path in codebase.declared("bound", name)
    ]
    return union([_made(codebase, *binding) for binding in bindings])


@about_file
def _made(file: File, wanted: str) -> Values:
    found: list[Values] = []
    for made in (made for name, made in _bindings(file) if name == wanted):
        found += map(object_of, classes_in(made))
        found += [file.result_of(each.key) for each in made.values if each.kind == values.FUNCTION]
    return union(found)


@about_file
def _behind_facade(file: File, key: str) -> Values:
    accessor = file.scopes.get(f"{key}.{_ACCESSOR}")
    if accessor is None:
        return ()
    named = file.expression(accessor.returned)
    classes = [Value(values.CLASS, *place) for place in classes_in(named)]
    return instances(tuple(classes)) or _bound_to(file.codebase, named)
