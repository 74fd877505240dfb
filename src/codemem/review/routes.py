"""The routes that a diff added, changed or removed, and the requests that are left without one."""

from collections.abc import Iterable, Iterator
from functools import cache

from codemem.code.changes import ADDED, MOVED, REMOVED, Change
from codemem.code.source_file import SourceFile
from codemem.graph.leftovers import remnant
from codemem.graph.reader import GraphReader
from codemem.graph.unseen.files import SearchedFiles
from codemem.review.base import Base
from codemem.schema import code
from codemem.schema.answers import Remnant
from codemem.schema.code import Definition, Edge, Node, symbol_of
from codemem.schema.memory import CHANGED, Place
from codemem.schema.review import ChangedRoute
from codemem.sync.requests import Routes
from codemem.text.display import first_few
from codemem.text.routes import shape_of

_MOST_NAMED = 3
_HANDLER, _MIDDLEWARE = "handler", "middleware"
_Route = tuple[str, Node]  # With the path of its file.


class RouteChanges:
    def __init__(self, reader: GraphReader) -> None:
        self._reader, self._base = reader, reader.shared(Base)
        self._files = reader.shared(SearchedFiles)
        self._old_edges = cache(lambda path: self._base.edges.leaving(path))
        changes = [each for each in reader.view.changes if not each.is_inert]
        self._edited = {each.place[:2]: each for each in changes if each.change != MOVED}
        now = reader.catalog.routes.every()
        may_differ = any(not reader.is_in_tests(each.place) for each in changes)
        before = self._base.edges.routes() if may_differ else now
        self._pairs = _paired(self._served(before), self._served(now))
        self.gone = [old for old, new in self._pairs if old and not new]

    def _served(self, routes: list[_Route]) -> list[_Route]:
        are_tests = self._reader.catalog.files.are_tests({path for path, _ in routes})
        served = (each for each in routes if not are_tests.get(each[0]))
        return sorted(served, key=lambda each: (each[0], each[1].line, each[1].key))

    def changes(self) -> Iterator[ChangedRoute]:
        yield from (self._described(each, REMOVED, "") for each in self.gone)
        for old, new in self._pairs:
            if new and not old:
                yield self._described(new, ADDED, "")
            elif old and new and self._edited:
                reason = self._rewiring(old, new)
                if reason or self._has_new_code(old, new):
                    yield self._described(new, CHANGED, reason)

    def stranded_requests(self) -> Iterator[Remnant]:
        gone = Routes(self.gone)
        for path, request in self._reader.catalog.routes.unjoined() if self.gone else ():
            for _, key in gone.fitting(request.wanted)[:1]:
                holder = self._files[path].holder(request.line)
                yield remnant(self._reader, holder, request.line, key, "is gone")

    def _rewiring(self, old: _Route, new: _Route) -> str:
        """A route that names or holds its handler has such an edge to all that its lines use."""
        before, now = self._old_edges(old[0]), self._edges_now(new)
        was, guards = _run_by(old, before, _MIDDLEWARE), _run_by(new, now, _MIDDLEWARE)
        had, handlers = _run_by(old, before, _HANDLER), _run_by(new, now, _HANDLER)
        changes = {
            "no longer behind": (was - guards) | self._lost_decorators(new),
            "now behind": guards - was,
        }
        if self._has_code(new):
            changes["no longer uses"] = had - handlers - guards
        else:
            changes["now handled by"] = handlers - had
        return ", ".join(f"{words} {_listed(names)}" for words, names in changes.items() if names)

    def _lost_decorators(self, route: _Route) -> set[str]:
        lost = set()
        for change in self._edited_handlers(route):
            now = self._files[change.place.path].by_key.get(change.place.key)
            if change.before and now:
                lost |= _decorators(change.before) - _decorators(now)
        return lost

    def _has_new_code(self, old: _Route, new: _Route) -> bool:
        path, node = new
        if self._edited_handlers(new):
            return True
        if not (path in self._base.changed_paths and self._has_code(new)):
            return False
        file = self._reader.view.code.source_file(path)
        return _words(self._base.file(old[0]), old[1]) != _words(file, node)

    def _edited_handlers(self, route: _Route) -> list[Change]:
        own = (
            e for e in self._edges_now(route) if e.source == route[1].key and e.label == _HANDLER
        )
        changes = (self._edited.get((edge.path, edge.target)) for edge in own)
        return [each for each in changes if each and each.place.kind in (code.FUNCTION, code.CLASS)]

    def _has_code(self, route: _Route) -> bool:
        nodes = self._reader.resolved(route[0]).nodes
        return any(node.has_code for node in nodes if node.key == route[1].key)

    def _edges_now(self, route: _Route) -> list[Edge]:
        return self._files[route[0]].edges

    def _described(self, route: _Route, change: str, reason: str) -> ChangedRoute:
        path, node = route
        fields = self._reader.describe(Place(path, node.key, code.ROUTE, node.line))
        return ChangedRoute(**fields, change=change, reason=reason)


def _run_by(route: _Route, edges: list[Edge], role: str) -> set[str]:
    """A class stands for its methods."""
    own = (edge for edge in edges if edge.source == route[1].key and edge.label == role)
    names = {symbol_of(edge.target) for edge in own if edge.target}
    return {name for name in names if name.rpartition(".")[0] not in names}


def _decorators(definition: Definition) -> set[str]:
    return {"@" + each.lstrip("@").partition("(")[0] for each in definition.decorators}


def _paired(before: list[_Route], now: list[_Route]) -> list[tuple[_Route | None, _Route | None]]:
    """A route is the same in another file, but those that stayed in their own come first."""
    left: dict[str, list[_Route]] = {}
    for old in before:
        left.setdefault(shape_of(old[1].key), []).append(old)
    earlier: dict[int, _Route] = {}
    for must_stay in (True, False):
        for position, (path, node) in enumerate(now):
            candidates = [] if position in earlier else left.get(shape_of(node.key), [])
            if found := next((c for c in candidates if c[0] == path or not must_stay), None):
                candidates.remove(found)
                earlier[position] = found
    return [
        *((earlier.get(position), new) for position, new in enumerate(now)),
        *((old, None) for olds in left.values() for old in olds),
    ]


def _words(file: SourceFile | None, node: Node) -> list[bytes]:
    lines = file.source.split(b"\n")[node.line - 1 : node.last_line] if file else []
    return b" ".join(lines).split()


def _listed(names: Iterable[str]) -> str:
    return first_few([f"`{name}`" for name in sorted(names)], _MOST_NAMED)
