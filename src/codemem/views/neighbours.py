"""The graph view: what is one step away from some code, a memory or an entity."""

import re
from collections.abc import Sequence
from typing import Any

from codemem.graph.reader import GraphReader
from codemem.graph.unseen.doubts import Doubts, doubts_of
from codemem.graph.unseen.files import SearchedFiles
from codemem.graph.unseen.telling import tell
from codemem.linker.kinds import traits
from codemem.memory.entities import Relation, names_in, relations_of
from codemem.memory.review import doubt_of
from codemem.rules.routes import node_of
from codemem.schema import code
from codemem.schema.answers import NO_EDGE_LEADS
from codemem.schema.errors import NotFoundError
from codemem.schema.graph import TABLE_OF
from codemem.schema.memory import FILE, MISSING, Place, Record
from codemem.schema.results import Result
from codemem.store.catalog_tables.memory_rows import Entry
from codemem.text.display import plural
from codemem.text.use_verbs import UNRESOLVED, verb_of
from codemem.views.memories_in_view import Known, MemoriesInView

Node = dict[str, Any]

# By kind of code: an edge, and what its other ends are called, going back and going forward.
_EDGES = {
    code.FUNCTION: [(code.CALLS, "callers", "callees"), (code.OVERRIDES, "overrides", "bases")],
    code.CLASS: [
        (code.INHERITS, "subclasses", "bases"),
        (code.METHOD_OF, "methods", ""),
        (code.REFERENCES, "named by", ""),
    ],
    FILE: [(code.IMPORTS, "importers", "imports")],
}
_VERBS = {code.METHOD_OF: "has", code.INHERITS: "inherits", code.REFERENCES: "uses"}
_DATA = (code.CONSTANT, code.TYPE_ALIAS, code.FIELD)
_HANDLED = verb_of(code.USES, "handler")
_BESIDE = verb_of(code.USES, code.SAME_LINE)
_LONGEST_LABEL = 120
_MOST_UNRESOLVED = 100


class Neighbourhood(Result):
    """A node and those around it. Each group of neighbours is cut at `limit`."""

    centre: Node
    limit: int
    nodes: list[Node] = []  # noqa: RUF012
    edges: list[dict[str, str]] = []  # noqa: RUF012

    def add(
        self, group: str, ends: Sequence[tuple[Node, str]], *, inward: bool, room: float = 1
    ) -> None:
        """Join nodes to the centre, each by an edge with its label. `room` scales the limit."""
        shown = list(ends[: round(self.limit * room)])
        if rest := len(ends) - len(shown):
            more = {"id": f"more:{group}:{self.centre['id']}", "kind": "more"}
            shown.append((more | {"label": f"{group}: {rest} more", "of": self.centre["id"]}, ""))
        for node, label in shown:
            source, target = (node, self.centre) if inward else (self.centre, node)
            self.nodes.append(node)
            self.edges.append({"from": source["id"], "to": target["id"], "label": label})


def around_code(
    reader: GraphReader, in_view: MemoriesInView, place: Place, limit: int
) -> Neighbourhood:
    doubts = doubts_of(reader, place) if place.kind in TABLE_OF else Doubts()
    found = Neighbourhood(centre=code_node(in_view, place) | _unseen(reader, doubts), limit=limit)
    memories = [(memory_node(entry), "about") for entry in in_view.on(place)]
    found.add("memories", memories, inward=True)
    for edge, behind, ahead in _EDGES.get(place.kind, ()):
        for group, backward in ((behind, True), (ahead, False)):
            if group:
                ends = _ends(reader, in_view, place, edge, backward)
                # Methods are drawn as going out of their class, to balance the picture.
                found.add(group, ends, inward=backward and edge != code.METHOD_OF)
    if traits(place.kind).is_assembled:
        _add_route_ends(found, reader, in_view, place)
    elif place.kind in TABLE_OF:
        _add_uses(found, reader, in_view, place)
    _add_unresolved(found, in_view, doubts)
    return found


def _add_route_ends(
    found: Neighbourhood, reader: GraphReader, in_view: MemoriesInView, route: Place
) -> None:
    """Its handlers and its tests are groups apart, so that nothing can crowd them out."""
    users, used = (_ends(reader, in_view, route, code.USES, way) for way in (True, False))
    # All that a route's lines use may count as its handler. The true one comes after its guards.
    written = _declaration_of(reader, route)
    handlers = sorted(
        (end for end in used if end[1] == _HANDLED),
        key=lambda end: (end[0]["kind"] in _DATA, -_last_mention(end[0]["label"], written)),
    )
    guards = [end for end in used if end[1] not in (_HANDLED, _BESIDE)]
    found.add("handlers", handlers, inward=False, room=2)
    found.add("tests", [end for end in users if end[0]["in_tests"]], inward=True)
    found.add("users", [end for end in users if not end[0]["in_tests"]], inward=True)
    found.add("before it", guards, inward=False, room=1 / 3)


def _declaration_of(reader: GraphReader, route: Place) -> str:
    node = node_of(reader, route)
    if not (node and node.has_code):
        return ""
    file = reader.shared(SearchedFiles)[route.path]
    return file.text(file.span_of(node.line)[0], file.span_of(node.last_line)[1])


def _last_mention(symbol: str, text: str) -> int:
    mentions = re.finditer(rf"\b{re.escape(symbol.rpartition('.')[2])}\b", text)
    return max((each.start() for each in mentions), default=-1)


def _unseen(reader: GraphReader, doubts: Doubts) -> Node:
    told = tell(reader, doubts, _MOST_UNRESOLVED)
    heading = f"{NO_EDGE_LEADS}, on {plural(told.unresolved_count, 'line')}"
    return {
        "remarks": [each for each in told.blind_spots if not each.startswith(NO_EDGE_LEADS)],
        "unresolved": {"heading": heading, "places": told.unresolved} if told.unresolved else None,
    }


def _add_unresolved(found: Neighbourhood, in_view: MemoriesInView, doubts: Doubts) -> None:
    """Draw what spells the name beside the callers, lest the picture seem to have them all."""
    joined = {edge["from"] for edge in found.edges}
    likeliest = sorted(doubts.spellings, key=lambda each: not each.is_likely)
    nodes = {node["id"]: node for node in (code_node(in_view, each.place) for each in likeliest)}
    ends = [
        (node, verb_of(code.USES, UNRESOLVED)) for name, node in nodes.items() if name not in joined
    ]
    found.add("unsure", ends, inward=True, room=1 / 3)


def _add_uses(
    found: Neighbourhood, reader: GraphReader, in_view: MemoriesInView, place: Place
) -> None:
    """Routes are a group apart, so that none is hidden. The data that is read is left out."""
    joined = {node["id"] for node in found.nodes}
    users, used = (
        [end for end in _ends(reader, in_view, place, code.USES, way) if end[0]["id"] not in joined]
        for way in (True, False)
    )
    routes = [end for end in users if traits(end[0]["kind"]).is_assembled]
    found.add("routes", sorted(routes, key=lambda end: end[1] != _HANDLED), inward=True)
    found.add("users", [end for end in users if end not in routes], inward=True)
    found.add("uses", [end for end in used if end[0]["kind"] not in _DATA], inward=False)


def around_memory(in_view: MemoriesInView, entry: Entry, limit: int) -> Neighbourhood:
    found = Neighbourhood(centre=memory_node(entry), limit=limit)
    places = [link.place for link in entry.links if link.status != MISSING]
    found.add("links", [(code_node(in_view, place), "about") for place in places], inward=False)
    names = sorted(names_in(entry.record) & in_view.entities.keys())
    named = [(entity_node(in_view.entities[name]), "about") for name in names]
    found.add("entities", named, inward=False)
    return found


def around_entity(in_view: MemoriesInView, name: str, limit: int) -> Neighbourhood:
    if not (known := in_view.entities.get(name.casefold())):
        raise NotFoundError(f"No memory relates anything to {name!r}.")
    found = Neighbourhood(centre=entity_node(known), limit=limit)
    relations = dict.fromkeys(
        (in_view.entities[subject.casefold()].name, verb, in_view.entities[object.casefold()].name)
        for entry in known.entries
        for subject, verb, object in relations_of(entry.record)
    )

    def end(other: str, verb: str) -> tuple[Node, str]:
        return entity_node(in_view.entities[other.casefold()]), verb.replace("_", " ")

    sources = [end(subject, verb) for subject, verb, object in relations if object == known.name]
    targets = [end(object, verb) for subject, verb, object in relations if subject == known.name]
    # A memory that only states a relation is on show already, as its edge.
    others = [(memory_node(e), "about") for e in known.entries if not _is_bare_relation(e.record)]
    found.add("related", sources, inward=True)
    found.add("relations", targets, inward=False)
    found.add("memories", others, inward=True)
    return found


def _is_bare_relation(record: Record) -> bool:
    return bool(record.relation) and record.content == Relation(*record.relation).sentence


def _ends(
    reader: GraphReader, in_view: MemoriesInView, place: Place, edge: str, backward: bool
) -> list[tuple[Node, str]]:
    ends: dict[Place, tuple[Node, str]] = {}
    for step in reader.steps([place], [edge], backward=backward):
        if step.place not in ends or ends[step.place][1] != _HANDLED:
            node = code_node(in_view, step.place) | {"in_tests": step.in_tests}
            ends[step.place] = node, _verb(edge, step.relation)
    return list(ends.values())


def _verb(edge: str, relation: str) -> str:
    return _VERBS.get(edge) or verb_of(edge, relation)


def code_node(in_view: MemoriesInView, place: Place) -> Node:
    label = place.name if place.key else place.path.rstrip("/").rpartition("/")[2]
    return {
        "id": f"code:{place.target}",
        "label": label,
        "memories": len(in_view.on(place)),
        **place._asdict(),
    }


def entity_node(known: Known) -> Node:
    identity = f"entity:{known.name}"
    return {"id": identity, "kind": "entity", "label": known.name, "category": known.kind}


def memory_node(entry: Entry) -> Node:
    record = entry.record
    return {
        "id": f"memory:{record.id}",
        "kind": "memory",
        "label": (record.title or record.content)[:_LONGEST_LABEL],
        "type": record.type,
        "category": "rule" if record.rule else record.category,
        "doubt": doubt_of(entry.links),
    }
