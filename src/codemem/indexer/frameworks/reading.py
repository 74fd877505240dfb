"""What the frameworks share in reading a file, and in writing its edges."""

from collections.abc import Iterable, Iterator

from codemem.indexer.frameworks.framework import Framework
from codemem.indexer.frameworks.view import Codebase, Expression, File, Named, about_file
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.values import Location, Value, Values, instances
from codemem.schema.code import USES, Edge

_DEEPEST_WRAPPING = 4


class Container(Framework):
    """Its methods make an object of the class that `Cart`, `Cart.class` or `Cart::class` names."""

    def __init__(self, *methods: str) -> None:
        self.methods = frozenset(methods)

    def method_result(self, call: Expression) -> Values:
        named = (value for item in call.argument(0).items for value in item.values)
        return instances(tuple([value for value in named if value.is_class]))


def definitions_in(given: Expression, depth: int = 0) -> list[Value]:
    """Return the functions and classes that an argument names, through lists and wrappers."""
    found: list[Value] = []
    for item in given.items if depth < _DEEPEST_WRAPPING else ():
        if item.is_call:
            parts = [item.receiver] if item.name == "as_view" else [*item.arguments, item.callee]
            found += [value for part in parts for value in definitions_in(part, depth + 1)]
        else:
            found += named_definitions(item.values)
    return found


def callables_in(argument: Expression, *methods: str) -> list[Location]:
    """Return what runs when Python's frameworks are given a function, a class or an object."""
    given, codebase = [*definitions_in(argument), *argument.values], argument.file.codebase
    members = [codebase.members_of(v.place) for v in given if v.is_class or v.is_object]
    names = ("__init__", "__call__", *methods)
    run = [known[name] for known in members for name in names if name in known]
    return places(v for v in given if v.is_function or v.is_class) + places(run)


def models_taken(file: File, handler: str) -> Iterator[Edge]:
    """The framework makes and validates the models that a handler's signature names."""
    for annotation, sites in file.mentions("annotations"):
        for line in (line for function, line in sites if function == handler):
            classes = (value for value in annotation.values if value.is_class)
            yield from uses(handler, places(classes), "dependency", line)


def named_definitions(held: Values) -> list[Value]:
    return [v for v in held if (v.is_function or v.is_class) and not ir.is_nameless(v.key)]


def classes_called(file: File, name: str) -> Values:
    """Return the class that a string such as `"shop.Cart"` names."""
    qualifier, _, last = name.rpartition(".")
    found = file.codebase.declared("class", last.strip("_").lower())
    for is_meant in (
        lambda path: bool(qualifier) and f"/{qualifier.rpartition('.')[2]}/" in f"/{path}",
        lambda path: path == file.path,
        lambda path: not file.codebase.is_test(path),
    ):
        if len(meant := [place for place in found if is_meant(place[0])]) == 1:
            return (Value(values.CLASS, *meant[0]),)
    return ()


def base_names(codebase: Codebase, cls: Location) -> set[str]:
    """Return the last name of each base that a class or one of its ancestors lists."""
    return {name for each in codebase.lineage(cls) for name in _bases_listed(codebase, *each)}


@about_file
def _bases_listed(file: File, key: str) -> tuple[str, ...]:
    return tuple(file.bases(key))


def object_of(cls: Location | None) -> Values:
    return (Value(values.DECLARED, *cls),) if cls else ()


def methods_of(codebase: Codebase, owners: Values, name: str) -> list[Location]:
    return [each.place for each in codebase.member(owners, name) if each.is_function]


def files_of(file: File, held: Iterable[Value]) -> tuple[str, ...]:
    """Return the files of the modules among some values."""
    modules = (value.path for value in held if value.kind == values.MODULE)
    return tuple(filter(None, map(file.codebase.module_file, modules)))


def uses(source: str, targets: Iterable[Location], label: str, line: int) -> Iterator[Edge]:
    return (Edge(USES, source, *target, label, (line,)) for target in targets)


def places(found: Iterable[Value | Named]) -> list[Location]:
    return [each.place for each in found]
