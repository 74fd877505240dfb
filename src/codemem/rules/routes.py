"""Routes and their handlers, as rules see them."""

import re
from collections import Counter
from pathlib import PurePosixPath

from codemem.graph.reader import GraphReader, Step
from codemem.graph.unseen.files import SearchedFiles
from codemem.rules.names import Names
from codemem.schema import code
from codemem.schema.memory import Place


def routes_in(reader: GraphReader, at: Names) -> list[Place]:
    """Return those that are declared there, or handled there."""
    inside = [one for one in at.everything if one.kind != code.FUNCTION or one not in at.places]
    handled = reader.steps(inside, [code.USES], backward=True)
    found = [place for place in inside if place.kind == code.ROUTE]
    found += (step.place for step in handled if is_handled_by(reader, step))
    return list(dict.fromkeys(found))


def routes_perhaps_in(reader: GraphReader, at: Names) -> list[Place]:
    """Return those with no known handler that name what is there, or stand among its routes."""
    if all(place.kind in (code.FUNCTION, code.ROUTE) for place in at.places):
        return []
    routes = reader.catalog.routes.places()
    unknown = [route for route in routes if lacks_a_handler(reader, route)]
    known = Counter(route.path for route in routes) - Counter(route.path for route in unknown)
    handled_there = Counter(route.path for route in routes_in(reader, at))
    names = {place.name.rpartition(".")[2] for place in at.everything if place.key}
    names.update(PurePosixPath(place.path).stem for place in at.places)
    names.update(PurePosixPath(path).stem for path in at.paths)

    def may_lead_there(route: Place) -> bool:
        file = reader.shared(SearchedFiles)[route.path]
        words = re.findall(r"\w+", file.text(*file.span_of(route.line)))
        return 2 * handled_there[route.path] > known[route.path] or not names.isdisjoint(words)

    return list(filter(may_lead_there, unknown))


def lacks_a_handler(reader: GraphReader, route: Place) -> bool:
    node = node_of(reader, route)
    is_bare = node and node.line == node.last_line and not node.has_code
    return bool(is_bare) and not handlers_of(reader, route)


def handlers_of(reader: GraphReader, route: Place) -> list[Place]:
    steps = reader.steps([route], [code.USES], backward=False)
    return [step.place for step in steps if step.relation == "handler"]


def is_handled_by(reader: GraphReader, step: Step) -> bool:
    """A handler that is written in place has such an edge to all that it uses."""
    route = node_of(reader, step.place) if step.relation == "handler" else None
    if not route or not route.has_code:
        return bool(route)
    return route.line == route.last_line or len(handlers_of(reader, step.place)) == 1


def node_of(reader: GraphReader, route: Place) -> code.Node | None:
    return next((node for node in reader.resolved(route.path).nodes if node.key == route.key), None)
