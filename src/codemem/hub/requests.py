"""Joins the requests that no route of their own project serves to the routes of the others.

No manifest names a service, so only the method and the path can.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from codemem.hub.crossings import ASKER, Crossing, Crossings, Key, Link, described
from codemem.hub.own_routes import words_of
from codemem.schema import hub
from codemem.schema.trails import REQUESTED
from codemem.store.hub import reading
from codemem.store.hub.trips import Trips
from codemem.text.routes import HOLE, RouteTable

_MOST_SERVERS = 3  # A request that more projects could serve, such as `/health`, says nothing.


class _Served(NamedTuple):
    routes: dict[str, list[hub.Route]]  # By project.
    is_sure: bool


def routes_reached(crossings: Crossings, requests: list[hub.Request]) -> Trips[list[Crossing]]:
    reached = yield from _reached(crossings, {each.request for each in requests}, [])
    links = [
        Link((each.path, each.source), (project, *route[:2]), REQUESTED, is_sure, (each.line,))
        for each in {request._replace(bucket="") for request in requests}
        for servers, is_sure in [reached[each.request]]
        for project, routes in servers.items()
        for route in routes
    ]
    return (yield from described(links, {}))


def requests_of(
    crossings: Crossings, routes: list[hub.Route], keys: set[Key]
) -> Trips[list[Crossing]]:
    """`routes` are all of this project's, since a request goes to the one that fits it best."""
    buckets = (route.bucket for route in routes if route[:2] in keys)
    found = yield from reading.where(hub.Request, bucket=buckets)
    found = [(project, each) for project, each in found if project != crossings.own_id]
    reached = yield from _reached(crossings, {each.request for _, each in found}, routes)
    links = [
        Link(route[:2], (project, each.path, each.source), REQUESTED, is_sure, (each.line,))
        for project, each in found
        for servers, is_sure in [reached[each.request]]
        for route in servers.get(ASKER, ())
        if route[:2] in keys
    ]
    return (yield from described(links, {}))


def _reached(
    crossings: Crossings, requests: set[str], own: list[hub.Route]
) -> Trips[dict[str, _Served]]:
    """Return each request's best routes in each project."""
    words = (word for request in requests for word in words_of(request))
    others = yield from reading.where(hub.Route, bucket=words)
    filed: dict[str, list[tuple[str, hub.Route]]] = {}
    for project, route in others:
        if project != crossings.own_id:
            filed.setdefault(route.bucket, []).append((project, route))
    for route in own:
        filed.setdefault(route.bucket, []).append((ASKER, route))
    return {
        request: _best(request, (pair for w in set(words_of(request)) for pair in filed.get(w, ())))
        for request in requests
    }


def _best(request: str, candidates: Iterable[tuple[str, hub.Route]]) -> _Served:
    by_project: dict[str, list[hub.Route]] = {}
    for project, route in candidates:
        by_project.setdefault(project, []).append(route)
    tables = {p: RouteTable(route.symbol_key for route in by_project[p]) for p in by_project}
    for arriving in _as_it_may_arrive(request):
        served = {
            project: [route for route in routes if route.symbol_key in keys]
            for project, routes in by_project.items()
            if (keys := tables[project].reached_by(arriving))
        }
        if len(served) > _MOST_SERVERS:
            break
        if served:
            return _Served(served, is_sure=len(served) == 1 and arriving == request)
    return _Served({}, is_sure=False)


def _as_it_may_arrive(request: str) -> Iterator[str]:
    """A gateway may put a prefix before the path, or take one off."""
    method, _, path = request.partition(" ")
    parts = path.split("/")[1:]
    yield request
    yield f"{method} {HOLE}/{'/'.join(parts)}"
    for start in range(1, len(parts)):
        yield f"{method} /{'/'.join(parts[start:])}"
