"""Finds the classes that Laravel is told of, and says what a class is to it."""

from codemem.indexer.frameworks.view import Codebase, Expression, File, about_file
from codemem.indexer.inference import values
from codemem.indexer.inference.values import Location


@about_file
def _library_bases(file: File, key: str) -> tuple[str, ...]:
    listed = file.scopes[key].bases if key in file.scopes else ()
    bases = [base for each in listed for base in file.expression(each).values]
    return tuple([one.key for base in bases if base.kind == values.TYPE for one in base.first])


def library_bases(codebase: Codebase, cls: Location) -> set[str]:
    """Return the last name of each class, interface and trait that a class has from a library."""
    return {name for each in codebase.lineage(cls) for name in _library_bases(codebase, *each)}


def classes_in(given: Expression) -> list[Location]:
    """Return the classes that it names by `::class`, or holds an object of."""
    held = (value for item in given.items for value in item.values)
    return [value.place for value in held if value.kind in values.OBJECTS_AND_CLASSES]


def class_named(codebase: Codebase, name: str) -> list[Location]:
    """Find `Admin\\UserController`, whichever namespace is put before that."""
    parts = [part for part in name.split("\\") if part] or [""]
    found = codebase.declared("class", parts[-1].lower())
    ending = "/" + "/".join(parts[1:] if parts[0] == "App" else parts) + ".php"
    near = [place for place in found if place[0].endswith(ending)] or list(found)
    return sorted(near, key=lambda place: place[0].count("/"))[:1]


def chain_of(call: Expression) -> list[Expression]:
    """Return a call, and then each call that it is chained to."""
    chain = []
    while call.is_call:
        chain.append(call)
        call = call.receiver
    return chain


def chained_to(call: Expression, *names: str) -> list[Expression]:
    """Return the calls of these names that follow a call in its chain."""
    return [later for later in call.file.calls(*names) if any(map(call.is_same, chain_of(later)))]
