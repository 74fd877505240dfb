"""Finds the middleware that a name stands for, and that which a controller asks for itself."""

from collections.abc import Iterator

from codemem.indexer.frameworks.framework import Entry
from codemem.indexer.frameworks.laravel.classes import chained_to, classes_in
from codemem.indexer.frameworks.reading import methods_of, object_of
from codemem.indexer.frameworks.view import Codebase, Expression, File, about_file
from codemem.indexer.inference.values import Location

EVERY_ROUTE = "*"  # As the name of a group.
_TABLES = ("$middlewareGroups", "$middlewareAliases", "$routeMiddleware")
_DEEPEST_GROUP = 3


def tables_declared(file: File) -> Iterator[Entry]:
    return ((("middleware named", name), file.path) for name, _ in _named(file))


def middleware_in(given: Expression, depth: int = 0) -> list[Location]:
    """Return the `handle` of each, or the class if it has that from a library."""
    codebase = given.file.codebase
    found = [
        place
        for cls in classes_in(given)
        for place in methods_of(codebase, object_of(cls), "handle") or [cls]
    ]
    return found + [place for name in given.literals for place in named(codebase, name, depth)]


def named(codebase: Codebase, spelled: str, depth: int = 0) -> list[Location]:
    name = spelled.partition(":")[0]
    paths = codebase.declared("middleware named", name) if depth < _DEEPEST_GROUP else ()
    return [place for path in paths for place in _named_in(codebase, path, name, depth + 1)]


@about_file
def _named_in(file: File, wanted: str, depth: int) -> tuple[Location, ...]:
    listed = (given for name, given in _named(file) if name == wanted)
    return tuple([place for given in listed for place in middleware_in(given, depth)])


def _named(file: File) -> Iterator[tuple[str, Expression]]:
    """Read the kernel's tables, or what `bootstrap/app.php` has in their place."""
    is_set_up = file.path.endswith("bootstrap/app.php")
    pairs = [(call.argument(0), call.argument(1)) for call in file.calls("aliasMiddleware")]
    for key in file.scopes if file.path.endswith("Http/Kernel.php") else ():
        pairs += [pair for table in _TABLES for pair in file.variable(table, key).entries]
        yield EVERY_ROUTE, file.variable("$middleware", key)
    if is_set_up:
        pairs += [pair for call in file.calls("alias") for pair in call.argument(0).entries]
        grouping = file.calls("appendToGroup", "prependToGroup", "group")
        pairs += [(call.argument(0), call.argument(1)) for call in grouping]
        for call in file.calls("web", "api", "append", "prepend", "use"):
            group = call.name if call.name in ("web", "api") else EVERY_ROUTE
            yield from (
                (group, one) for one in (call.argument(0, "append"), call.keyword("prepend"))
            )
    yield from ((name, given) for key, given in pairs for name in key.literals)


@about_file
def of_action(file: File, action: str) -> tuple[Location, ...]:
    """Return what `$this->middleware(...)` in a controller's constructor puts before an action."""
    found = []
    controller, _, name = action.rpartition(".")
    for call in file.calls_within(f"{controller}.__construct"):
        if call.name == "middleware" and is_chosen(call, name):
            found += middleware_in(call.argument(0))
    return tuple(found)


def is_chosen(call: Expression, action: str) -> bool:
    """Apply `only` and `except`, whether they are chained to a call or in its options."""
    limits = [(later.name, later.arguments) for later in chained_to(call, "only", "except")]
    limits += [(key.text, [value]) for given in call.arguments for key, value in given.entries]
    return all(
        (how == "only") == any(action in each.literals for each in given)
        for how, given in limits
        if how in ("only", "except")
    )
