"""Routes and their handlers, as rules see them."""

from codemem.graph.reader import GraphReader, Step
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
