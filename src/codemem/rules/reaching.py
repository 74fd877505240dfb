"""Finds all that reaches some code, in one walk backwards from it."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, cached_property
from math import inf

from codemem.graph.reader import GraphReader, Step
from codemem.graph.unseen.doubts import doubts_of
from codemem.graph.unseen.files import SearchedFiles, stem_of
from codemem.rules.names import Names
from codemem.rules.outside import outside_uses
from codemem.rules.routes import is_handled_by, lacks_a_handler, node_of
from codemem.rules.uses import ACROSS_THE_NETWORK, USING, is_called_back
from codemem.schema import code
from codemem.schema.memory import Place

_NOT_RUNNING = (*ACROSS_THE_NETWORK, "type_annotation", "annotation", code.SAME_LINE)
_BY_FRAMEWORK = ("handler", "middleware")
_HANDING = ("passed", "registered", "stored")
_VERBS = ("get", "post", "put", "patch", "delete")
_MOST_EXAMINED = 12


def _last_name(place: Place) -> str:
    return place.name.rpartition(".")[2]


def _kept_uses(reader: GraphReader) -> Callable[[Place], list[Step]]:
    """Each use of a place asks about all the others, and some places have thousands."""
    return cache(lambda place: reader.steps([place], [code.USES], backward=True))


class Reach:
    """What reaches some code: surely, and perhaps. It walks only when it is asked to."""

    def __init__(self, reader: GraphReader, demanded: Names) -> None:
        self._reader, self._demanded = reader, demanded
        self._files, self._uses_of = reader.shared(SearchedFiles), reader.shared(_kept_uses)
        self._guesses: dict[Place, str] = {}  # With what is guessed at.
        starts = [place for place in demanded.everything if place.key]
        self._own = set(starts)
        for use in outside_uses(reader, demanded.outside):
            users = [] if use.is_import else self._users_at(use.path, use.line)
            if use.is_sure:
                starts += users
            else:
                self._guesses |= dict.fromkeys(users, f"{use.path}:{use.line} may use it")
        self.sure = dict.fromkeys(starts, 0)  # With the number of steps, the nearest first.
        self._frontier = list(self.sure)

    def includes(self, place: Place) -> bool:
        """Walk only as far as it takes to tell. After a no, `sure` is whole."""
        while place not in self.sure and self._frontier:
            self.walk_on(self.sure[self._frontier[0]] + 1)
        return place in self.sure

    def walk_on(self, farthest: float = inf) -> None:
        """Add to `sure` what is up to so many steps away."""
        while self._frontier and (distance := self.sure[self._frontier[0]] + 1) <= farthest:
            users = dict.fromkeys(self._users(self._frontier))
            self._frontier = [place for place in users if place not in self.sure]
            self.sure |= dict.fromkeys(self._frontier, distance)

    @cached_property
    def names(self) -> frozenset[str]:
        """Those whose removal anywhere may have cut the way to it."""
        inner = (place.name for place in self.sure if place.key and place.kind != code.ROUTE)
        last = (name.rpartition(".")[2] for name in (*inner, *self._demanded.outside))
        return frozenset(filter(None, map(stem_of, last)))

    def doubt_about(self, subject: Place, handlers: list[Place]) -> str:
        """Say why the graph cannot be sure that a subject does not reach it."""
        if subject in self._perhaps:
            return self._perhaps[subject]
        for place in (subject, *handlers):
            if self._files[place.path].problem:
                return f"{place.path} was only partly read"
        if not node_of(self._reader, subject):
            return ""
        if lacks_a_handler(self._reader, subject):
            return "its handler is not known"
        return next((why for path, why in self._handed if self._leads_to(path, subject)), "")

    def _leads_to(self, path: str, route: Place) -> bool:
        """A file that is no source, such as a setting's, may be about any route."""
        file = self._files[path]
        return path == route.path or route.path in file.paths_used or not file.dialect

    @cached_property
    def _unresolved(self) -> list[tuple[Place, int, str]]:
        """The places that spell the name of the code, or of a wrapper of it, with no edge."""
        near = [p for p in self.sure if p.key and p.kind != code.ROUTE and p not in self._declarers]
        wrappers = [place for place in near if place in self._own or not self._is_handler(place)]
        return [
            (each.place, each.line, f"{each.place.path}:{each.line} may use `{place.name}`")
            for place in wrappers[:_MOST_EXAMINED]
            for each in doubts_of(self._reader, place).spellings
            if (each.is_likely or place in self._own) and not self._reader.is_in_tests(each.place)
        ]

    @cached_property
    def _perhaps(self) -> dict[Place, str]:
        found = dict(self._guesses)
        for holder, line, why in self._unresolved:
            found |= dict.fromkeys(self._users_at(holder.path, line), why)
        frontier = list(found)
        while frontier:
            origin = frontier.pop()
            for user in self._users([origin], is_sure=False):
                if user not in found and user not in self.sure:
                    found[user] = found[origin]
                    frontier.append(user)
        return found

    @cached_property
    def _handed(self) -> list[tuple[str, str]]:
        """Files that apply the code, where they set routes up, as no known framework explains."""
        others = self._declarers
        guards = [p for p in self.sure if p.key and p not in others and not self._is_known_guard(p)]
        handed = [
            (step.place, line, f"{step.place.path}:{line} may apply `{step.origin.name}` to it")
            for step in self._reader.steps(guards, [code.USES, code.CALLS], backward=True)
            if (step.relation in _HANDING or step.edge == code.CALLS) and not step.in_tests
            for line in step.lines
        ]
        return [
            (place.path, why)
            for place, line, why in (*handed, *self._unresolved)
            if self._may_set_up_routes(place.path, line) and not self._routes_at(place.path, line)
        ]

    @cached_property
    def _declarers(self) -> set[Place]:
        """Functions that reach the code only by declaring routes that do. They guard no others."""
        found: set[Place] = set()
        for place in (each for each in self.sure if each.kind == code.FUNCTION):
            steps = self._reader.steps([place], USING, backward=False)
            ways = [step for step in steps if step.place in self.sure]
            if (
                ways
                and place not in self._own
                and all(
                    step.place in found or all(self._routes_at(place.path, n) for n in step.lines)
                    for step in ways
                )
            ):
                found.add(place)
        return found

    def _may_set_up_routes(self, path: str, line: int) -> bool:
        """A file's top level may, and so may a function that declares some in its body."""
        place = self._files[path].holder(line)
        holder = self._files[path].by_key.get(place.key)
        if not holder or holder.kind == code.CONSTANT:
            return not (holder and self._is_known_guard(place))
        nodes = self._reader.resolved(path).nodes
        is_function = holder.kind == code.FUNCTION
        return is_function and any(holder.line < node.line <= holder.last_line for node in nodes)

    def _users_at(self, path: str, line: int) -> list[Place]:
        return [self._files[path].holder(line), *self._routes_at(path, line)]

    def _routes_at(self, path: str, line: int) -> list[Place]:
        nodes = self._reader.resolved(path).nodes
        return [Place(path, n.key, n.kind, n.line) for n in nodes if n.line <= line <= n.last_line]

    def _users(self, places: list[Place], *, is_sure: bool = True) -> Iterator[Place]:
        """Yield what reaches these in one step. While it is sure, it sets guesses aside."""
        for step in self._reader.steps([p for p in places if p.key], USING, backward=True):
            if is_sure and self._is_into_another_route(step):
                why = f"its only way there is through `{step.origin.name}`, another route's handler"
                self._guesses.setdefault(step.place, why)
            elif is_sure and self._is_a_guess(step):
                why = f"`{step.place.name}` may call `{step.origin.name}`"
                self._guesses.setdefault(step.place, why)
            elif self._runs(step):
                yield step.place
                if not step.place.key and step.relation not in _BY_FRAMEWORK:
                    for line in step.lines:
                        yield from self._routes_at(step.place.path, line)
        for place in places:
            yield from self._kin(place)

    def _is_into_another_route(self, step: Step) -> bool:
        """A view often ends by showing another, whose guard then comes too late."""
        if step.edge != code.CALLS or step.origin in self._own:
            return False
        uses = self._uses_of(step.origin)
        routes = (node_of(self._reader, use.place) for use in uses if use.relation == "handler")
        is_handler = any(route and not route.has_code for route in routes)
        return is_handler and self._is_handler(step.place) and not self._is_called_back(step)

    def _is_a_guess(self, step: Step) -> bool:
        """A call that goes to one of several overrides is sure if each of them reaches it."""
        if step.relation == "dispatch":
            return not self._all_reach(step, [_last_name(step.origin)])
        if self._is_called_back(step):  # What an object keeps may have been handed to it alone.
            file = self._files[step.place.path]
            texts = (file.text(*file.span_of(line)) for line in step.lines)
            return any(re.search(r"\b(?:self|this)\W{1,2}\w+\(", text) for text in texts)
        return step.relation == "guess"

    def _all_reach(self, step: Step, names: Collection[str]) -> bool:
        """Ask it of the steps like this one from the same user, to definitions of these names."""
        alike = self._reader.steps([step.place], [step.edge], backward=False)
        return all(
            each.place in self.sure
            for each in alike
            if each.relation == step.relation
            and _last_name(each.place) in names
            and not each.in_tests
        )

    def _is_called_back(self, step: Step) -> bool:
        file = self._files[step.place.path]
        return is_called_back(file, step.place.key, step.relation, step.origin.key)

    def _runs(self, step: Step) -> bool:
        if step.relation in _NOT_RUNNING or self._is_called_back(step):
            return False
        if step.relation == code.HOOK and _last_name(step.origin) in _VERBS:
            return self._all_reach(step, _VERBS)  # One route stands for all of a view's methods.
        if step.origin.kind == code.CLASS and step.origin not in self._own:
            # Whoever names a class does not thereby run what guards its methods.
            return step.edge == code.INHERITS or step.relation in (*_BY_FRAMEWORK, "decorator")
        if step.place.kind != code.CLASS:
            return True
        # What a class uses counts for all its methods, unless a framework says for which routes.
        is_for_some = step.relation == "dependency" or self._is_known_guard(step.origin)
        return step.edge == code.INHERITS or not is_for_some

    def _kin(self, place: Place) -> Iterable[Place]:
        """A class guards its methods. What is nested in a function, declared by a class or part of
        a piece of middleware is its owner's.
        """
        if place.kind == code.CLASS:
            steps = self._reader.steps([place], [code.METHOD_OF], backward=True)
            return [] if place in self._own else [step.place for step in steps]
        owner_key, _, name = place.name.rpartition(".")
        is_member = owner_key and place.key and place.kind != code.ROUTE
        owner = self._reader.catalog.files.definition(place.path, owner_key) if is_member else None
        is_declared = place.kind == code.FIELD and place not in self._own
        if not owner:
            return []
        uses = self._uses_of(owner)
        if name == "__call__" or any(step.relation == "middleware" for step in uses):
            self._own.add(owner)
            return [owner]
        return [owner] if owner.kind == code.FUNCTION or is_declared else []

    def _is_handler(self, place: Place) -> bool:
        steps = self._uses_of(place)
        return any(is_handled_by(self._reader, step) for step in steps)

    def _is_known_guard(self, place: Place) -> bool:
        steps = self._uses_of(place)
        return any(step.relation in _BY_FRAMEWORK for step in steps)
