"""Adds other repositories' code to the graph view. Such a node cannot be opened or expanded."""

from codemem.graph.reader import GraphReader
from codemem.hub.asking import ask
from codemem.hub.crossings import Crossing
from codemem.hub.edges import entering, leaving
from codemem.hub.joining import MADE
from codemem.schema import trails
from codemem.schema.memory import Place
from codemem.text.display import origin_of
from codemem.views.neighbours import Neighbourhood, Node

_VERBS = {
    trails.CALLED: "calls",
    trails.INHERITED: "inherits",
    trails.REQUESTED: "requests",
    MADE: "uses",
}


def add_outside(found: Neighbourhood, reader: GraphReader, place: Place) -> None:
    is_file = place.is_file
    places = reader.within(place) if is_file else [place]
    questions = (cross(reader.view, places, as_files=is_file) for cross in (entering, leaving))
    users, used = ask(reader.view, *questions).answers
    for group, crossings in (("outside users", users), ("outside", used)):
        ends = {
            node["id"]: (node, "imports" if is_file else _verb(each))
            for each in crossings
            if is_file or each.how in _VERBS
            for node in [_node(each)]
        }
        found.add(group, list(ends.values()), inward=crossings is users)


def _verb(crossing: Crossing) -> str:
    return _VERBS[crossing.how] if crossing.is_sure else "may call"


def _node(crossing: Crossing) -> Node:
    far = crossing.there.code
    return {
        "id": f"outside:{origin_of(far)}:{far.path}:{far.line}",
        "label": far.symbol or far.path.rpartition("/")[2],
        "kind": far.kind,
        "path": far.path,
        "key": far.symbol,
        "line": far.line,
        "memories": len(far.memory_ids),
        "repository": origin_of(far),
        "remarks": [*filter(None, [far.version_note]), *(n.content for n in crossing.there.notes)],
    }
