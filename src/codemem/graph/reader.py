"""One question's view of the graph: steps along edges, and the memories met on the way."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from codemem.linker.code_view import ROOT_FOLDER
from codemem.schema import code
from codemem.schema.code import node_id, symbol_of
from codemem.schema.graph import TABLE_OF, TABLES
from codemem.schema.memory import FILE, FOLDER, WRITTEN_SCOPES, Filters, Place
from codemem.schema.results import Memory, present
from codemem.schema.times import timestamp
from codemem.store.catalog_tables.memory_rows import Entry
from codemem.sync.view import View

_RELATION = {
    code.CALLS: "e.resolution",
    code.IMPORTS: "e.import_type",
    code.REFERENCES: "e.reference_type",
}


class GraphNode(NamedTuple):
    table: str
    id: str


class Step(NamedTuple):
    """An edge, from the node that the walk was at to the one that it reaches."""

    origin: str
    node: GraphNode
    path: str
    line: int  # Of the definition reached, or 0 for a file.
    edge: str
    relation: str
    lines: str  # As JSON.
    in_tests: bool  # Whether it is test code of any kind.
    is_test_case: bool


def node_of(place: Place) -> GraphNode:
    return GraphNode(TABLE_OF[place.kind], node_id(place.path, place.key))


class GraphReader:
    def __init__(self, view: View) -> None:
        self.view = view
        self.catalog = view.catalog
        self._current = Filters(scopes=WRITTEN_SCOPES, current_at=timestamp())
        self._linked: dict[str, dict[str, list[Entry]]] = {}
        self._met: dict[str, Entry] = {}

    def ask(self, cypher: str, **parameters: Any) -> list[Any]:
        rows = self.view.query(cypher, parameters, code_only=True)
        return [tuple(row.values()) for row in rows]

    def steps(
        self, nodes: Iterable[GraphNode], edges: Iterable[str], *, backward: bool
    ) -> list[Step]:
        """Follow edges one step from some nodes. Tests come last, and the rest in path order."""
        ids: dict[str, list[str]] = {}
        for node in nodes:
            ids.setdefault(node.table, []).append(node.id)
        found = [
            Step(origin, GraphNode(far, far_id), path, line, edge, *rest)
            for edge in edges
            for near, far in (ends[::-1] if backward else ends for ends in TABLES[edge].ends)
            if near in ids
            for origin, far_id, path, line, *rest in self.ask(
                _step_query(near, edge, far, backward, len(ids[near]) == 1),
                ids=ids[near][0] if len(ids[near]) == 1 else ids[near],
            )
        ]
        return sorted(found, key=lambda s: (s.in_tests, s.path, s.line, s.node, s.edge, s.origin))

    def within(self, place: Place) -> list[Place]:
        """Return a place and everything in it that the graph has a node for."""
        files = self.catalog.files
        if place.kind == FOLDER:
            paths = files.paths_under(place.path.removeprefix(ROOT_FOLDER))
            return [inner for path in paths for inner in self.within(Place(path))]
        if place.kind not in TABLE_OF:
            return []
        prefix = symbol_of(place.key) + "." if place.key else ""
        defined = files.defined_in(place.path)
        return [place, *(d for d in defined if d.kind in TABLE_OF and d.key.startswith(prefix))]

    def place(self, node: GraphNode, path: str, line: int) -> Place:
        if node.table == TABLE_OF[FILE]:
            return Place(path)
        files = self.catalog.files
        # The catalog may be an edit ahead of the snapshot, and have it at another line.
        places = files.defined_at(path, line) or files.defined_in(path)
        return next((place for place in places if node_id(path, place.key) == node.id), Place(path))

    def describe(self, place: Place) -> dict[str, Any]:
        """Return the fields of a `Code`, and note its memories as met."""
        entries = self.memories_on(place)
        self._met.update((entry.record.id, entry) for entry in entries)
        return {
            "path": place.path,
            "symbol": symbol_of(place.key) or None,
            "kind": place.kind,
            "line": place.line or None,
            "memory_ids": [entry.record.id for entry in entries],
        }

    def memories_on(self, place: Place) -> list[Entry]:
        if place.path not in self._linked:
            rows = self.catalog.memories
            by_key = self.catalog.links.memories_at(place.path)
            numbers = {number for linked in by_key.values() for number in linked}
            entries = rows.entries(rows.among(numbers, self._current)) if numbers else []
            self._linked[place.path] = {
                key: [entry for entry in entries if entry.number in linked]
                for key, linked in by_key.items()
            }
        return self._linked[place.path].get(place.key, [])

    def met(self) -> list[Memory]:
        """Return the memories of what was described, in that order."""
        return [present(entry.record, entry.links) for entry in self._met.values()]


def _step_query(near: str, edge: str, far: str, backward: bool, is_single: bool) -> str:
    near_key, far_key = TABLES[near].key, TABLES[far].key
    arrow = f"<-[e:`{edge}`]-" if backward else f"-[e:`{edge}`]->"
    relation = _RELATION.get(edge, f"'{edge.lower()}'")
    lines = "e.line_numbers" if "line_numbers" in TABLES[edge].columns else "'[]'"
    if far == TABLE_OF[FILE]:
        to_file, file, line, is_case = "", "b", "0", "false"
    else:
        to_file, file, line = "-[:DEFINED_IN]->(f:CodeFile)", "f", "b.line_start"
        is_case = "b.metadata CONTAINS 'is_test'"
    # One key is found through the index; a list is matched against every node.
    return (
        f"MATCH (a:{near}){arrow}(b:{far}){to_file}"
        f" WHERE a.{near_key} {'=' if is_single else 'IN'} $ids"
        f" RETURN a.{near_key}, b.{far_key}, {file}.file_path, {line} AS line,"
        f" {relation} AS relation, {lines} AS lines,"
        f" {file}.is_test OR {is_case} AS in_tests, {is_case} AS is_case"
    )
