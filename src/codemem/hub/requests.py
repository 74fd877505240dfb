"""Joins the requests that no route of their own project serves to the routes of the others.

No manifest names a service, so only the method and the path can.
"""

from collections.abc import Iterable, Iterator

from codemem.hub.crossings import Crossings, Key, Link
from codemem.hub.own_routes import words_of
from codemem.schema import hub
from codemem.schema.trails import REQUESTED
from codemem.text.routes import RouteTable

_MOST_SERVERS = 3  # A request that more projects could serve, such as `/health`, says nothing.

_Served = dict[str, list[hub.Route]]  # By project.


def routes_reached(crossings: Crossings, requests: list[hub.Request]) -> Iterator[Link]:
    reached = _reached(crossings, {each.request for each in requests}, [])
    for each in {request._replace(bucket="") for request in requests}:
        servers = reached[each.request]
        for project, routes in servers.items():
            for route in routes:
                there, is_sure = (project, *route[:2]), len(servers) == 1
                yield Link((each.path, each.source), there, REQUESTED, is_sure, (each.line,))


def requests_of(crossings: Crossings, routes: list[hub.Route], keys: set[Key]) -> Iterator[Link]:
    """`routes` are all of this project's, since a request goes to the one that fits it best."""
    buckets = (route.bucket for route in routes if route[:2] in keys)
    found = crossings.rows.where(hub.Request, bucket=buckets)
    found = [(project, each) for project, each in found if project not in crossings.own_ids]
    reached = _reached(crossings, {each.request for _, each in found}, routes)
    for project, each in found:
        servers = reached[each.request]
        for route in servers.get("", ()):
            if route[:2] in keys:
                there, is_sure = (project, each.path, each.source), len(servers) == 1
                yield Link(route[:2], there, REQUESTED, is_sure, (each.line,))


def _reached(crossings: Crossings, requests: set[str], own: list[hub.Route]) -> dict[str, _Served]:
    """Return each request's best routes in each project. The one that asks is called ""."""
    words = (word for request in requests for word in words_of(request))
    others = crossings.rows.where(hub.Route, bucket=words)
    filed: dict[str, list[tuple[str, hub.Route]]] = {}
    for project, route in (*others, *(("", route) for route in own)):
        if project not in crossings.own_ids:
            filed.setdefault(route.bucket, []).append((project, route))
    return {
        request: _best(request, (pair for w in set(words_of(request)) for pair in filed.get(w, ())))
        for request in requests
    }


def _best(request: str, candidates: Iterable[tuple[str, hub.Route]]) -> _Served:
    by_project: _Served = {}
    for project, route in candidates:
        by_project.setdefault(project, []).append(route)
    served: _Served = {}
    for project, routes in by_project.items():
        if keys := RouteTable(route.symbol_key for route in routes).reached_by(request):
            served[project] = [route for route in routes if route.symbol_key in keys]
            if len(served) > _MOST_SERVERS:
                return {}
    return served
