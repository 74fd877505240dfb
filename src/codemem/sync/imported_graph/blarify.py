"""Reads a blarify graph, in either of the two shapes in use."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import unquote

from codemem.schema.code import CLASS, FUNCTION, IMPORTS
from codemem.schema.errors import CodememError
from codemem.schema.memory import FILE

_SECTIONS = {"files": FILE, "classes": CLASS, "functions": FUNCTION}
_KINDS = {"FILE": FILE, "CLASS": CLASS, "FUNCTION": FUNCTION, "METHOD": FUNCTION}
_TELLING_KEY = re.compile(
    r'"(?:(?P<graph>files|classes|functions|imports|relationships|nodes|edges|attributes|sourceId)'
    r'|memories|content|metadata|context)"\s*:'
)


class BlarifyNode(NamedTuple):
    kind: str  # Empty for what we have no nodes for, such as folders.
    path: str
    name: str
    line: int  # From 1, or 0 when it is not given.


class Relationship(NamedTuple):
    type: str
    source: str
    target: str
    line: int


class OutsideGraph(NamedTuple):
    entities: dict[str, BlarifyNode]
    relationships: list[Relationship]


class _Item(NamedTuple):
    """One JSON object, and where it stands in the file."""

    values: dict[str, Any]
    where: str

    def text(self, *names: str, default: str | None = None) -> str:
        value = next((self.values[n] for n in names if self.values.get(n) is not None), default)
        if isinstance(value, bool) or not isinstance(value, str | int):
            raise CodememError(f"{self.where} needs `{names[0]}`, as text")
        return str(value).encode(errors="replace").decode()

    def line(self, name: str, first: int) -> int:
        value = self.values.get(name)
        if value is None:
            return 0
        if type(value) is not int or not 0 <= value < 2**31:
            raise CodememError(f"{self.where}: `{name}` must be a line number")
        return value - first + 1

    def path(self, *names: str, default: str | None = None) -> str:
        path = self.text(*names, default=default)
        return (unquote(path[7:]) if path.startswith("file://") else path).replace("\\", "/")

    def items(self, name: str) -> "Iterator[_Item]":
        return _items(self.values.get(name, []), name)


def is_graph(beginning: str) -> bool:
    """Tell a graph from memories by the first telling key, which works on broken JSON too."""
    key = _TELLING_KEY.search(beginning) if beginning.lstrip().startswith(("{", "[")) else None
    return bool(key and key["graph"])


def read_graph(document: Any) -> OutsideGraph:
    if isinstance(document, list):
        listed = [i for part in document for i in (part if isinstance(part, list) else [part])]
        return _read_objects(list(_items(listed, "item")))
    top = _Item(document, "the file")
    if "nodes" in document:
        return _read_objects(
            [*top.items("nodes"), *top.items("edges"), *top.items("relationships")]
        )
    return _read_sections(top)


def _read_objects(items: list[_Item]) -> OutsideGraph:
    """Read what the package's `get_nodes_as_objects` and `get_relationships_as_objects` give."""
    graph = OutsideGraph({}, [])
    for item in items:
        if "attributes" not in item.values:
            ends = item.text("sourceId"), item.text("targetId")
            graph.relationships.append(
                Relationship(item.text("type").upper(), *ends, item.line("startLine", 0))
            )
            continue
        node = _item(item.values["attributes"], f"{item.where}.attributes")
        kind = _KINDS.get(item.text("type"), "")
        path, name = node.path("path", default=None if kind else ""), node.text("name", default="")
        graph.entities[node.text("node_id", "hashed_id")] = BlarifyNode(
            kind, path, name, node.line("start_line", 0)
        )
    return graph


def _read_sections(top: _Item) -> OutsideGraph:
    graph = OutsideGraph({}, [])
    for section, kind in _SECTIONS.items():
        for item in top.items(section):
            path = item.path("file_path", "path")
            name = item.text("name", default=path if kind == FILE else None)
            entity_id = item.text("id", default=path if kind == FILE else None)
            graph.entities[entity_id] = BlarifyNode(kind, path, name, item.line("line_number", 1))
    for item in top.items("imports"):
        graph.relationships.append(_import(item, graph.entities))
    for item in top.items("relationships"):
        ends = item.text("source_id"), item.text("target_id")
        graph.relationships.append(
            Relationship(item.text("type").upper(), *ends, item.line("line_number", 1))
        )
    return graph


def _import(item: _Item, entities: dict[str, BlarifyNode]) -> Relationship:
    """An import names its ends by id or by path. One that names only a module stays unmapped."""
    source = item.text("source_id", "source_file", "source", "file_path", default=item.where)
    target = item.text("target_id", "target_file", "target", "module", "name", default=item.where)
    for end in (source, target):
        entities.setdefault(end, BlarifyNode(FILE, end.replace("\\", "/"), end, 0))
    return Relationship(IMPORTS, source, target, 0)


def _items(value: Any, where: str) -> Iterator[_Item]:
    if not isinstance(value, list):
        raise CodememError(f"`{where}` must be a list")
    return (_item(item, f"{where}[{position}]") for position, item in enumerate(value))


def _item(value: Any, where: str) -> _Item:
    if not isinstance(value, dict):
        raise CodememError(f"{where} must be an object")
    return _Item(value, where)
