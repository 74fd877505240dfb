"""What is known of the JDK's common classes. `tools/jdk` writes the table."""

from functools import cache
from importlib.resources import files

from codemem.indexer.generic.resolution.outside import outside_object
from codemem.indexer.inference import values
from codemem.indexer.inference.values import Value, Values, holding


@cache
def _table() -> dict[str, tuple[list[str], str]]:
    """By class: its parents, and its methods as ` name:Result`."""
    text = (files(__package__) / "jdk_types.txt").read_text("ascii")
    rows = (line.partition("|") for line in text.splitlines())
    return {names.split()[0]: (names.split()[1:], methods + " ") for names, _, methods in rows}


@cache
def ancestors(name: str) -> tuple[str, ...]:
    """Return a class and its supertypes, the nearest first, or nothing if it is not known."""
    line = [name] if name in _table() else []
    for each in line:
        line += [parent for parent in _table()[each][0] if parent not in line]
    return tuple(line)


def method_names() -> set[str]:
    return {each.partition(":")[0] for _, listed in _table().values() for each in listed.split()}


def result_of(owner: str, method: str) -> Values:
    for each in (*ancestors(owner), "Object"):
        _, found, rest = _table()[each][1].partition(f" {method}:")
        if found:
            return _objects(rest.partition(" ")[0])
    return ()


def _objects(name: str) -> Values:
    if name.endswith("[]"):
        return holding(values.SEQUENCE, _objects(name[:-2]))
    if "Iterable" in ancestors(name) and name != "Path":
        return (Value(values.SEQUENCE, "", name, ((),)),)
    return outside_object(name) if name else ()
