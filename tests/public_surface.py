"""Prints what programs may rely on, a fact to a line."""

import dataclasses
import inspect

import codemem
from codemem.api.graph import Graph
from codemem.api.memories import Memories
from codemem.memory.fields import FIELDS
from codemem.schema.graph import TABLES
from codemem.workspace.settings import Settings
from command_reference import commands, spellings

# Arguments that have gained a default, and so still take what they took.
ONCE_REQUIRED = {"call Project.graph.outline: 0 file"}


def _call(name, function):
    yield f"call {name}"
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for position, parameter in enumerate(parameters):
        place = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else position
        default = "" if parameter.default is parameter.empty else f" = {parameter.default!r}"
        yield f"call {name}: {place} {parameter.name}{default}"
        if f"call {name}: {place} {parameter.name}" in ONCE_REQUIRED:
            yield f"call {name}: {place} {parameter.name}"


def _class(name, kind):
    yield f"class {name}"
    if issubclass(kind, BaseException):
        yield f"class {name}: is a {kind.__base__.__name__}"
    elif dataclasses.is_dataclass(kind):
        yield from (f"class {name}: field {field.name}" for field in dataclasses.fields(kind))
    for member, value in vars(kind).items():
        if isinstance(value, property):
            yield f"class {name}: property {member}"
        elif inspect.isfunction(value) and (member[0] != "_" or kind is codemem.Project):
            yield from _call(f"{name}.{member}", value)


def surface():
    exported = {name: getattr(codemem, name) for name in codemem.__all__}
    for name, value in (exported | {"Project.memories": Memories, "Project.graph": Graph}).items():
        if inspect.isclass(value):
            yield from _class(name, value)
        else:
            yield from _call(name, value) if callable(value) else [f"name {name}"]
    for name, command in commands().items():
        yield f"command {name}"
        for position, parameter in enumerate(command.params):
            is_argument = parameter.param_type_name == "argument"
            ways = [f"argument {position}"] if is_argument else spellings(parameter)
            yield from (f"command {name}: {way}" for way in ways)
    for table in TABLES.values():
        yield from (
            f"table {table.name}: {column} {kind}" for column, kind in table.columns.items()
        )
        yield from (f"table {table.name}: from {start} to {end}" for start, end in table.ends)
    yield from (f"setting {name}" for name in Settings._fields)
    yield from (f"memory file key {name}" for name in FIELDS)


if __name__ == "__main__":
    print(*sorted(set(surface())), sep="\n")
