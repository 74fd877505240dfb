"""`history`: the commits that made some code, who knows it, and what changes with it."""

from codemem.api.arguments import positive
from codemem.api.core import Core
from codemem.git.commits import read_headers
from codemem.git.running import GitError
from codemem.graph.reader import GraphReader
from codemem.history.companions import companions_of, is_focused
from codemem.history.people import authors_of
from codemem.schema.answers import Code, Commit, Companion, History
from codemem.schema.code import FUNCTION, ROUTE, USES
from codemem.schema.errors import CodememError
from codemem.schema.memory import Place
from codemem.schema.targets import LINES
from codemem.sync.need import Need
from codemem.text.times import timestamp

_MOST_READ_FOR_COMPANIONS = 40


def history(core: Core, targets: tuple[str, ...], limit: int) -> History:
    workspace, limit = core.workspace, positive("limit", limit)
    workspace.require_project()
    if not workspace.repository:
        raise CodememError(f"{workspace.root} is not in a git repository, so it has no history.")
    if len(targets) != 1:
        raise CodememError("Name one target, such as a file or a definition.")
    view = core.view(Need(targets=targets, overloads=True))
    reader, target = GraphReader(view), view.places[0]
    try:
        traces = [view.past.trace(place) for place in _traced(reader, view.places)]
        events = list({e.commit: e for trace in traces[::-1] for e in trace.events}.values())
        headers = read_headers(workspace, [event.commit for event in events])
        # Commits of one second keep the order that they have in each overload's trace.
        ages = sorted((n, e.commit) for trace in traces for n, e in enumerate(trace.events))
        age = {commit: n for n, commit in ages}
        events.sort(key=lambda event: (-headers[event.commit].committed, age[event.commit]))
        recent = [event.commit for event in events if event.lines][:_MOST_READ_FOR_COMPANIONS]
        # The others would take the longest to read, and then not count.
        focused = [name for name, told in view.past.messages(recent).items() if is_focused(told)]
        companions = companions_of(target, view.past.facts(focused).values(), view.code)
    except GitError as error:
        raise CodememError(f"The history cannot be read, because {error}.") from None
    return History(
        target=Code(**reader.describe(target)),
        commits=[
            Commit(
                hash=event.commit,
                author=headers[event.commit].author,
                date=timestamp(headers[event.commit].time),
                subject=headers[event.commit].subject,
                path=event.path,
                symbol=event.symbol or None,
                change=event.change,
            )
            for event in events[:limit]
        ],
        omitted=max(len(events) - limit, 0),
        authors=authors_of(events, headers),
        changes_with=[
            Companion(**reader.describe(place), commits=count, share=share)
            for place, count, share in companions
        ],
        cut_off_at=next((trace.cut_off_at for trace in traces if trace.cut_off_at), None),
        memories=reader.met(),
    )


def _traced(reader: GraphReader, places: list[Place]) -> list[Place]:
    """A route is made by the lines that declare it, and by the functions that handle it."""
    route = places[0]
    resolved = route.kind == ROUTE and reader.catalog.edges.get(route.path, with_edges=False)
    if not resolved:
        return places
    node = next(node for node in resolved.nodes if node.key == route.key)
    steps = [] if node.has_code else reader.steps([route], [USES], backward=False)
    handlers = [s.place for s in steps if s.relation == "handler" and s.place.kind == FUNCTION]
    return [*handlers, Place(route.path, f":{node.line}-{node.last_line}", LINES)]
