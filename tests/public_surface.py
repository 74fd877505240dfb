"""Prints what the user docs show, and so what programs may rely on, a fact to a line."""

import dataclasses
import inspect
import re

import codemem
from codemem.api.graph import Graph
from codemem.api.memories import Memories
from codemem.memory.fields import FIELDS
from codemem.schema.graph import TABLES
from codemem.workspace.settings import Settings
from command_reference import commands, spellings
from support import REPOSITORY

_NOT_FOR_USERS = ("architecture.md",)
_CODE = re.compile(r"^```.*?^```|`[^`\n]+`", re.MULTILINE | re.DOTALL)


def _names_in_docs():
    pages = [REPOSITORY / "README.md", *(REPOSITORY / "docs").glob("*.md")]
    texts = (page.read_text(encoding="utf-8") for page in pages if page.name not in _NOT_FOR_USERS)
    code = " ".join(span for text in texts for span in _CODE.findall(text))
    return {name.replace("-", "_") for name in re.findall(r"\w[\w-]*", code)}


def _call(name, function):
    yield f"call {name}"
    for parameter in inspect.signature(function).parameters:
        if parameter != "self":
            yield f"call {name}: {parameter}"


def _class(name, kind):
    yield f"class {name}"
    if issubclass(kind, BaseException):
        yield f"class {name}: is a {kind.__base__.__name__}"
    elif dataclasses.is_dataclass(kind):
        yield from (f"class {name}: has {field.name}" for field in dataclasses.fields(kind))
    for member, value in vars(kind).items():
        if isinstance(value, property):
            yield f"class {name}: has {member}"
        elif inspect.isfunction(value) and member == "__init__" and kind is codemem.Project:
            yield from _call(name, value)
        elif inspect.isfunction(value) and not member.startswith("_"):
            yield from _call(f"{name}.{member}", value)


def _library():
    exported = {name: getattr(codemem, name) for name in codemem.__all__}
    for name, value in (exported | {"Project.memories": Memories, "Project.graph": Graph}).items():
        if inspect.isclass(value):
            yield from _class(name, value)
        else:
            yield from _call(name, value) if callable(value) else [f"name {name}"]


def _commands():
    for name, command in commands().items():
        yield f"command {name}"
        for position, parameter in enumerate(command.params):
            if parameter.param_type_name == "argument":
                yield f"command {name}: argument {position}"
            elif not parameter.hidden:
                yield from (f"command {name}: {flag}" for flag in spellings(parameter))


def _stored():
    for table in TABLES.values():
        yield from (f"table {table.name}: {name} {kind}" for name, kind in table.columns.items())
        yield from (f"table {table.name}: from {start} to {end}" for start, end in table.ends)
    yield from (f"setting {name}" for name in Settings._fields)
    yield from (f"memory file key {name}" for name in FIELDS)


def offered():
    """Return all that the product has, whether the docs show it or not."""
    return {*_library(), *_commands(), *_stored()}


def _names_in(fact):
    return re.findall(r"\w+", re.sub(r"^\w+ |: (has|is a) ", " ", fact))


def shown():
    documented = _names_in_docs()
    library = {fact for fact in _library() if documented.issuperset(_names_in(fact))}
    return {*library, *_commands(), *_stored()}


if __name__ == "__main__":
    print(*sorted(shown()), sep="\n")
