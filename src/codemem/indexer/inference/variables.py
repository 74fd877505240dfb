"""Finds the constant or field that a name means. Values do not say where they were kept."""

from collections.abc import Iterator
from posixpath import dirname
from typing import NamedTuple

from codemem.indexer.inference import ir
from codemem.indexer.inference.classes import all_parts, lineage
from codemem.indexer.inference.engine import Engine, Entry, Unit, declared
from codemem.indexer.inference.memo import query_or
from codemem.indexer.inference.values import Location, Value
from codemem.schema.code import CONSTANT, FIELD, FUNCTION, PROPERTY, TYPE_ALIAS, symbol_of

SETTER = "setter"


class Named(NamedTuple):
    """What a class has under a name."""

    kind: str  # FIELD or FUNCTION
    path: str
    key: str

    @property
    def place(self) -> Location:
        return self.path, self.key


def variables_declared(unit: Unit) -> Iterator[Entry]:
    for span in unit.spans:
        owner, _, name = span.key.rpartition(".")
        if span.kind in (CONSTANT, TYPE_ALIAS) and not (owner and owner in unit.scopes):
            yield ("variable", name), (unit.path, span.key)


def variables_named(engine: Engine, name: str) -> tuple[Location, ...]:
    return declared(engine, "variable", name)


def variable_seen(
    engine: Engine, unit: Unit, name: str, imports: dict[str, set[str]]
) -> Location | None:
    """Return the constant that a bare name means. `imports` has the names taken from each file."""
    if not (found := variables_named(engine, name)):
        return None
    sources = [
        path for path, names in imports.items() if name in names or not names or "*" in names
    ]
    for is_near in (
        lambda path: path == unit.path,
        lambda path: path in sources,
        lambda path: engine.rules.shares_folder and dirname(path) == dirname(unit.path),
        # It is imported by name from a file that passes it on.
        lambda _: any(name in imports[source] for source in sources),
    ):
        if near := [place for place in found if is_near(place[0])]:
            return near[0] if len({path for path, _ in near}) == 1 else None
    return None


def variable_of_module(engine: Engine, module: Value, name: str) -> Location | None:
    """A module may be a file, with or without its suffix, or a folder."""
    found = variables_named(engine, name)
    for starts in ((module.path + ".",), (module.path + "/", dirname(module.path) + "/")):
        if near := [one for one in found if one[0] == module.path or one[0].startswith(starts)]:
            return near[0] if len({path for path, _ in near}) == 1 else None
    return None


@query_or({})
def members_by_name(engine: Engine, path: str, key: str) -> dict[str, Named]:
    """Return the fields and methods that a class has or inherits. A setter is `name setter`."""
    found: dict[str, Named] = {}
    for ancestor in reversed(lineage(engine, path, key)):
        for part in reversed(all_parts(engine, ancestor)):
            found |= _own_members(engine, *part)
    return found


@query_or({})
def _own_members(engine: Engine, path: str, key: str) -> dict[str, Named]:
    listed = _members_by_class(engine.unit(path)).get(symbol_of(key), ())
    return {name: Named(kind, path, own) for name, kind, own in listed}


def _is_setter(scope: ir.Scope | None) -> bool:
    """A property that takes a value, and no explicit receiver, is how `set x(value)` is read."""
    if scope is None or not scope.flags & PROPERTY:
        return False
    return [each.mode for each in scope.parameters] == [ir.POSITIONAL]


def _members_by_class(unit: Unit) -> dict[str, list[tuple[str, str, str]]]:
    if not unit.members:
        for span in unit.spans:
            owner, _, name = symbol_of(span.key).rpartition(".")
            scope = unit.scopes.get(span.key)
            if any(mark.endswith(".setter") for mark in span.decorators) or _is_setter(scope):
                unit.members.setdefault(owner, []).append((f"{name} {SETTER}", FUNCTION, span.key))
            elif span.kind in (FIELD, CONSTANT):
                unit.members.setdefault(owner, []).append((name, FIELD, span.key))
            elif (
                span.kind == FUNCTION
                and scope
                and not scope.flags & PROPERTY
                and symbol_of(span.key) == span.key
            ):
                unit.members.setdefault(owner, []).append((name, FUNCTION, span.key))
    return unit.members
