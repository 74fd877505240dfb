"""Maps an outside graph's entities onto ours, by path, name and line."""

import posixpath
from collections import Counter
from collections.abc import Collection, Iterable
from functools import cache
from typing import NamedTuple

from codemem.code.view import CodeView, place_of
from codemem.schema import code
from codemem.schema.code import CLASS, FUNCTION, Definition, Edge
from codemem.schema.memory import FILE, Place
from codemem.sync.imported_graph.blarify import BlarifyNode, OutsideGraph

IMPORTED = "imported"
_REFERENCE_TYPES = {
    "CALLS": "instantiation",
    "INSTANTIATES": "instantiation",
    "TYPES": "type_annotation",
    "ASSIGNS": "usage",
    "REFERENCES": "usage",
    "USES": "usage",
}
# What holds what is known from the source itself.
_STRUCTURE = {"CONTAINS", "DEFINES", "DEFINED_IN", "METHOD_OF", "HAS_METHOD"}


class Mapped(NamedTuple):
    entities: int
    edges: dict[str, list[Edge]]  # By the path in which they start; every mapped file is a key.
    unmapped: list[str]


def map_graph(graph: OutsideGraph, view: CodeView) -> Mapped:
    places, unmapped = _map_entities(graph.entities, view)
    lines: dict[tuple[str, Edge], list[int]] = {}
    dropped: Counter[str] = Counter()
    for kind, source_id, target_id, line in graph.relationships:
        source, target = places.get(source_id), places.get(target_id)
        if kind in _STRUCTURE or kind.endswith("_DEFINITION"):
            continue
        if not (source and target):
            unknown = [end for end in (source_id, target_id) if end not in graph.entities]
            end = f"the undefined id {unknown[0]!r}" if unknown else "an entity that is not mapped"
            dropped[f"{kind} with {end}"] += 1
        elif edge := _edge(kind, source, target):
            lines.setdefault((source.path, edge), []).extend([line] if line else [])
        else:
            dropped[f"{kind} from a {source.kind} to a {target.kind}, which has no table here"] += 1
    edges: dict[str, list[Edge]] = {place.path: [] for place in places.values()}
    for (path, edge), found in lines.items():
        edges[path].append(edge._replace(lines=tuple(sorted(found))))
    unmapped += [f"{count} of {what}" for what, count in sorted(dropped.items())]
    return Mapped(len(places), edges, unmapped)


def _edge(kind: str, source: Place, target: Place) -> Edge | None:
    kinds = (source.kind, target.kind)
    if kind == code.CALLS and target.kind == FUNCTION:
        caller = source.key if source.kind == FUNCTION else ""
        return Edge(kind, caller, target.path, target.key, IMPORTED)
    if kind == code.IMPORTS and source.path != target.path:
        names = (target.name,) if target.key else ()
        return Edge(kind, "", target.path, "", "from_import" if names else "module", names=names)
    if kind in _REFERENCE_TYPES and kinds == (FUNCTION, CLASS):
        return Edge(code.REFERENCES, source.key, target.path, target.key, _REFERENCE_TYPES[kind])
    if kind in (code.INHERITS, "EXTENDS", "IMPLEMENTS") and kinds == (CLASS, CLASS):
        return Edge(code.INHERITS, source.key, target.path, target.key)
    if kind == code.OVERRIDES and kinds == (FUNCTION, FUNCTION):
        return Edge(kind, source.key, target.path, target.key)
    return None


def _map_entities(
    entities: dict[str, BlarifyNode], view: CodeView
) -> tuple[dict[str, Place], list[str]]:
    ours = {row.path for row in view.catalog.files.sources()}
    theirs = {entity.path: posixpath.normpath(entity.path) for entity in entities.values()}
    root = _their_root(theirs.values(), ours)
    outline = cache(view.outline)
    places, unmapped = {}, []
    for entity_id, entity in entities.items():
        path = theirs[entity.path].removeprefix(root)
        if not entity.kind:
            continue
        if path not in ours:
            unmapped.append(f"{path}: no such source file is indexed")
        elif entity.kind == FILE:
            places[entity_id] = Place(path)
        elif definition := _definition(entity, outline(path)):
            places[entity_id] = place_of(path, definition)
        else:
            unmapped.append(f"{path}:{entity.line}: no {entity.kind} {entity.name} is there")
    return places, list(dict.fromkeys(unmapped))


def _their_root(paths: Iterable[str], ours: Collection[str]) -> str:
    """Return the folder that stood for our root where the graph was made: most files agree."""
    votes = Counter(
        path[:cut]
        for path in paths
        for cut in range(len(path))
        if (cut == 0 or path[cut - 1] == "/") and path[cut:] in ours
    )
    return max(votes, key=lambda root: (votes[root], -len(root)), default="")


def _definition(entity: BlarifyNode, definitions: list[Definition]) -> Definition | None:
    named = [
        definition
        for definition in definitions
        if definition.kind == entity.kind and f".{definition.symbol}".endswith(f".{entity.name}")
    ]
    if len(named) > 1:
        named = [d for d in named if d.first_line <= entity.line <= d.last_line]
    return named[-1] if named else None
