"""Routes. One is the same for as long as its method and path are, wherever it is declared."""

from codemem.code import fingerprints
from codemem.code.view import CodeView
from codemem.linker.anchor_text import Anchor
from codemem.linker.kinds.kind import Excerpt, TargetKind
from codemem.schema.code import ROUTE, SAME_LINE
from codemem.schema.memory import (
    CHANGED,
    FRESH,
    MISSING,
    MOVED,
    UNVERIFIED,
    Place,
    ResolvedLink,
    StoredLink,
)
from codemem.schema.targets import Target
from codemem.store.catalog import RESOLVED
from codemem.store.catalog_tables.route_rows import ANY_ROUTE
from codemem.text.routes import RouteTable, as_route, hides, request_key, shape_of


class RouteKind(TargetKind):
    def find(self, target: Target, code: CodeView) -> list[Place]:
        return [place for place in self.find_by_name(target.key, code) if place.path == target.path]

    def find_by_name(self, name: str, code: CodeView) -> list[Place]:
        """A route that takes any method, or a parameter where a value is typed, is found too."""
        if not (key := as_route(name)):
            return []
        routes = _routes(code)
        if same := [place for place in routes if shape_of(place.key) == shape_of(key)]:
            return [place for place in same if place.key == key] or same
        reached = RouteTable(place.key for place in routes).reached_by(
            request_key(*key.split(" ", 1)) or key
        )
        return [place for place in routes if place.key in reached]

    def describe(self, place: Place, code: CodeView) -> Anchor:
        return Anchor(ROUTE, _hash_of_handlers(place, code))

    def locate(self, stored: StoredLink, anchor: Anchor, code: CodeView) -> ResolvedLink | None:
        path, key = Target.parse(stored.at)
        routes, last_seen = _routes(code), Place(path, key, ROUTE)
        if not code.catalog.version(RESOLVED):
            return ResolvedLink(stored, last_seen, UNVERIFIED)
        same = [p for p in routes if shape_of(p.key) == shape_of(key) or hides(p.key, key)]
        if here := [place for place in same if place.path == path]:
            return ResolvedLink(stored, min(here, key=lambda place: place.key != key), FRESH)
        if moved := _with_handlers(same, anchor, code):
            return ResolvedLink(stored, moved[0], MOVED)
        # Its path has changed, if it is the only route of the same handler in that file.
        alike = [p for p in routes if p.path == path and p.key.split()[0] == key.split()[0]]
        if len(heirs := _with_handlers(alike, anchor, code)) == 1:
            return ResolvedLink(stored, heirs[0], CHANGED)
        return ResolvedLink(stored, last_seen, MISSING, tuple(p.target for p in same + heirs))

    def excerpts(
        self, target: Target, anchor: Anchor | None, raw: bytes, code: CodeView
    ) -> list[Excerpt]:
        """A route is put together from several files, so no one of them shows it."""
        return []


KIND = RouteKind()


def _routes(code: CodeView) -> list[Place]:
    code.watch(ANY_ROUTE)
    return code.catalog.routes.places()


def _with_handlers(routes: list[Place], anchor: Anchor, code: CodeView) -> list[Place]:
    return [
        place for place in routes if anchor.hash and _hash_of_handlers(place, code) == anchor.hash
    ]


def _hash_of_handlers(route: Place, code: CodeView) -> str:
    edges = (edge for _, edge in code.catalog.edges.leaving([route.path]))
    labels = ("handler", SAME_LINE)
    names = sorted({e.target for e in edges if e.source == route.key and e.label in labels})
    return fingerprints.of_content(" ".join(names).encode()) if names else ""
