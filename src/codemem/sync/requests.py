"""Joins requests to routes. They may be in different languages, so no one resolver can."""

import re
from collections.abc import Iterable
from functools import cache
from os.path import commonpath

from codemem.schema.code import USES, Edge, Node
from codemem.store.catalog import WritableCatalog
from codemem.store.catalog_tables.route_rows import ANY_ROUTE
from codemem.text.routes import ANY_METHOD, BY_NAME, RouteTable

_MOST_ROUTES = 8  # A request that fits more is too vague to say anything.


def join_requests(
    catalog: WritableCatalog, resolved: set[str], before: list[tuple[str, Node]]
) -> None:
    """Join those of the files just resolved or, if the routes differ from `before`, all."""
    routes = catalog.routes.every()
    is_same = [(p, n.key, n.names) for p, n in routes] == [(p, n.key, n.names) for p, n in before]
    if not resolved.isdisjoint(path for path, _ in routes) or not is_same:
        catalog.links.queue_watchers([ANY_ROUTE])
    requests = catalog.routes.requests(resolved if is_same else None)
    finder = _Finder(routes, catalog.files.are_tests({path for path, _ in routes}))
    lines: dict[str, dict[tuple[str, str, str, str], set[int]]] = {p: {} for p, _ in requests}
    for path, request in requests:
        for route in finder.reached(path, request.wanted):
            lines[path].setdefault((request.source, *route, request.label), set()).add(request.line)
    catalog.edges.put_requests(
        {
            path: [Edge(USES, *ends, tuple(sorted(at))) for ends, at in sorted(found.items())]
            for path, found in lines.items()
        }
    )
    wanted = {(path, request.wanted) for path, request in requests}
    catalog.routes.mark_joined((bool(finder.reached(*each)), *each) for each in wanted)


class _Finder:
    def __init__(self, routes: list[tuple[str, Node]], are_tests: dict[str, bool]) -> None:
        self._routes, self._are_tests = routes, are_tests
        self._with_own_routes = {path for path, _ in routes if are_tests.get(path)}
        self.reached = cache(self._reached)
        self._fitting = cache(self._find_fitting)
        self._visible = cache(self._find_visible)

    def _reached(self, asker: str, wanted: str) -> list[tuple[str, str]]:
        """Where several applications have the route, the nearest is meant."""
        found = self._fitting(asker, wanted) if asker in self._with_own_routes else []
        found = found or self._fitting("", wanted)
        nearness = {route: len(commonpath((asker, route[0]))) for route in found}
        nearest = [route for route in found if nearness[route] == max(nearness.values())]
        by_key = {key for _, key in nearest}
        kept = [route for route in found if route in nearest or route[1] not in by_key]
        return kept if len(kept) <= _MOST_ROUTES else []

    def _find_fitting(self, test_file: str, wanted: str) -> list[tuple[str, str]]:
        return self._visible(test_file).fitting(wanted)

    def _find_visible(self, test_file: str) -> "Routes":
        """The routes that a test file declares are for that file alone."""
        return Routes(
            (path, node)
            for path, node in self._routes
            if (path == test_file if test_file else not self._are_tests.get(path))
        )


class Routes:
    def __init__(self, routes: Iterable[tuple[str, Node]]) -> None:
        self._paths: dict[str, list[str]] = {}
        self._named: dict[str, list[tuple[str, str]]] = {}
        self._by_ending: dict[str, list[tuple[str, str]]] = {}
        for path, node in routes:
            self._paths.setdefault(node.key, []).append(path)
            for name in node.names:
                self._named.setdefault(name, []).append((path, node.key))
                # A request may lack its namespace, which is then the asker's own.
                for mark in re.finditer(r"(?<=:)|(?=\.)", name):
                    self._by_ending.setdefault(name[mark.end() :], []).append((path, node.key))
        self._table = RouteTable(self._paths)

    def fitting(self, wanted: str) -> list[tuple[str, str]]:
        if " " in wanted:
            return [
                (path, key) for key in self._table.reached_by(wanted) for path in self._paths[key]
            ]
        method, _, name = wanted.rpartition(BY_NAME)
        named = self._named.get(name) or self._by_ending.get(name, [])
        return [route for route in named if route[1].startswith((method, ANY_METHOD))]
