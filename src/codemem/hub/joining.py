"""Follows a trail through the scopes that other projects have published, to where it ends."""

import json
import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from codemem.hub.depending import Depending
from codemem.indexer.facets.registry import NO_REGISTRY, registry_of
from codemem.indexer.inference.linearising import linearised
from codemem.schema import trails
from codemem.schema.hub import HubError, Scope
from codemem.schema.trails import CALL, GET, OWN, Names, Trail
from codemem.store.hub.reading import Filed

MADE = "instantiation"  # What calling a class does to the class itself.
_DEEPEST, _MOST_SPOTS, _MOST_CALLEES = 40, 64, 4


class Spot(NamedTuple):
    """Where a trail has got to: a module or a definition, or an object of a class."""

    project: str
    owner: str
    is_object: bool = False
    slots: tuple[str, ...] = ()  # The containers around it, or a step that it waits for.
    receiver: "Spot | None" = None  # The object that a method was found on.

    @property
    def is_module(self) -> bool:
        return "::" not in self.owner


class End(NamedTuple):
    """What a use comes to. The key is empty for a module's file."""

    project: str
    path: str
    key: str
    how: str
    is_sure: bool = True


class Joiner:
    def __init__(self, scopes: Filed[Scope], depending: Depending, deadline: float) -> None:
        """It gets whole projects' scopes, since a trip to the hub for each step is too slow."""
        self._depending, self._deadline = depending, deadline
        self._scopes: dict[Spot, list[Scope]] = {}
        for project, scope in scopes:
            self._scopes.setdefault(Spot(project, scope.owner), []).append(scope)
        self._parsed: dict[Spot, Names] = {}
        self._registry = NO_REGISTRY  # That of the trail in hand.
        self._members: dict[tuple[Spot, str], list[Spot]] = {}
        self._open: list[object] = []

    def ends(self, user: str, how: str, trail: Trail) -> list[End]:
        root, *steps = trail
        self._registry = registry_of(root)
        call = steps.pop() if how == trails.CALLED else ""
        spots = self._along(self._imported(user, root), steps)
        if len({spot.project for spot in spots if spot.is_module}) > 1:
            return []  # A package that several projects add to, such as `org`.
        found = [end for spot in spots for end in self._ends_at(spot, how, call)]
        called = [end for end in found if end.how == trails.CALLED]
        symbols = [(end.project, end.path, end.key.partition("#")[0]) for end in set(called)]
        if len(set(symbols)) > _MOST_CALLEES:
            return []  # A table of functions, of which one is meant.
        is_sure = len(symbols) == len(set(symbols))
        return sorted({end._replace(is_sure=is_sure) for end in found})

    def _ends_at(self, spot: Spot, how: str, call: str) -> Iterator[End]:
        if spot.slots == (GET,):
            yield _end(spot, trails.CALLED)
        if spot.slots:
            return
        if spot.is_module:
            paths = [each.path for each in self._scopes.get(Spot(*spot[:2]), ()) if each.path]
            if len(paths) == 1 and how == trails.IMPORTED:
                yield End(spot.project, paths[0], "", how)
        elif call:
            is_class = self._is_class(spot)
            if is_class and not spot.is_object:
                yield _end(spot, MADE)
            names = self._registry.call_operators if spot.is_object else self._registry.constructors
            run = [f for name in names for f in self._member(spot, name)] if is_class else [spot]
            yield from (_end(f, how) for f in run if not f.is_object and self._takes(f, call))
        elif not spot.is_object:
            yield _end(spot, how)

    def _follow(self, found: Iterable[Trail], project: str, on: Spot | None = None) -> list[Spot]:
        """Follow the trails that a project has published. `on` is the object that was asked."""
        spots: list[Spot] = []
        for root, *steps in found:
            if root == trails.RECEIVER:
                start = [on] if on else []
            elif root.startswith(OWN):
                start = [Spot(project, root.removeprefix(OWN))]
            else:
                start = self._imported(project, root)
            if (key := (project, root, *steps)) not in self._open and len(self._open) < _DEEPEST:
                self._open.append(key)
                spots += self._along(start, steps)
                self._open.pop()
        return spots

    def _along(self, spots: list[Spot], steps: Iterable[str]) -> list[Spot]:
        if time.monotonic() > self._deadline:
            raise HubError("The hub did not answer in time.")
        for step in steps:
            reached = (after for spot in self._read(spots) for after in self._step(spot, step))
            spots = list(dict.fromkeys(reached))
            if len(spots) > _MOST_SPOTS:
                return []
        return spots

    def _read(self, spots: list[Spot]) -> Iterator[Spot]:
        """Put what a property returns in its place."""
        for spot in spots:
            yield from self._called(spot, CALL) if spot.slots == (GET,) else [spot]

    def _step(self, spot: Spot, step: str) -> list[Spot]:
        if slot := GET if step == GET else trails.slot_entered(step):
            return [spot._replace(slots=(*spot.slots, slot))]
        if spot.slots:
            return _in_container(spot, step, self._registry.pickers)
        if slots := trails.slots_left(step):
            if slots == ["0"]:  # The first of a function's results, where it has only one.
                return [spot]
            return self._by_protocol(
                spot, trails.VALUE if trails.VALUE in slots else trails.ELEMENT
            )
        if trails.is_call(step):
            return self._called(spot, step)
        if step == trails.INSTANCE:
            return [] if spot.is_module else [Spot(spot.project, spot.owner, is_object=True)]
        if step == trails.ENTER:
            return self._by_protocol(spot, step)
        return self._member(spot, step)

    def _by_protocol(self, spot: Spot, action: str) -> list[Spot]:
        if (key := (action, spot)) in self._open:
            return []
        self._open.append(key)
        ways = (self._along([spot], steps) for steps in self._registry.protocols.get(action, ()))
        found: list[Spot] = next(filter(None, ways), [])
        self._open.pop()
        return found

    def _called(self, spot: Spot, call: str) -> list[Spot]:
        if spot.is_object:
            methods = [
                f for name in self._registry.call_operators for f in self._member(spot, name)
            ]
            return [r for f in methods if not f.is_object for r in self._called(f, call)]
        if self._is_class(spot):
            return [Spot(spot.project, spot.owner, is_object=True)]
        returned = self._names(spot).get(CALL, ()) if self._takes(spot, call) else ()
        return self._follow(returned, spot.project, spot.receiver)

    def _member(self, spot: Spot, name: str) -> list[Spot]:
        if (spot, name) in self._members:
            return self._members[spot, name]
        if (spot, name) in self._open or len(self._open) >= _DEEPEST:
            return []
        self._open.append((spot, name))
        found = self._of_module(spot, name) if spot.is_module else self._of_class(spot, name)
        self._open.pop()
        if found or not self._open:
            self._members[spot, name] = found
        return found

    def _of_module(self, module: Spot, name: str) -> list[Spot]:
        names = self._names(module)
        if found := self._follow(names.get(name, ()), module.project):
            return found
        for source in self._follow(names.get(trails.WILDCARD, ()), module.project):
            starred = self._names(source).get(trails.STARRED)
            is_taken = name not in names and (not starred or (name,) in starred)
            if is_taken and (found := self._member(source, name)):
                return found
        if itself := self._registry.whole_module:
            whole = self._follow(names.get(itself[0], ()), module.project)
            if name in itself:
                return whole or [module]
            if found := self._along(whole, [name]):
                return found
        return self._existing([Spot(module.project, f"{module.owner}.{name}")])

    def _of_class(self, spot: Spot, name: str) -> list[Spot]:
        receiver = Spot(spot.project, spot.owner, is_object=True)
        found: list[Spot] = []
        for ancestor in linearised(Spot(spot.project, spot.owner), self._parents, {}):
            names = self._names(ancestor)
            held = (*names.get(name, ()), *names.get(trails.FIELD + name, ()))
            found += self._follow(held, ancestor.project)
            if name in names:
                break
        return [each._replace(receiver=receiver) for each in found]

    def _parents(self, child: Spot) -> list[Spot]:
        bases = self._follow(self._names(child).get(trails.BASES, ()), child.project)
        return list(dict.fromkeys(Spot(base.project, base.owner) for base in bases))

    def _takes(self, function: Spot, call: str) -> bool:
        arities = self._names(function).get(trails.ARITY) if call != CALL else None
        return not arities or any(int(low) <= int(call[1:-1]) <= int(top) for low, top in arities)

    def _is_class(self, spot: Spot) -> bool:
        return trails.BASES in self._names(spot)

    def _names(self, spot: Spot) -> Names:
        if (owner := Spot(spot.project, spot.owner)) not in self._parsed:
            names = self._parsed[owner] = {}
            for scope in self._scopes.get(owner, ()):
                for name, found in json.loads(scope.names).items():
                    names.setdefault(name, []).extend(map(tuple, found))
        return self._parsed[owner]

    def _imported(self, user: str, root: str) -> list[Spot]:
        return self._existing(Spot(each, root) for each in self._depending.suppliers(user))

    def _existing(self, modules: Iterable[Spot]) -> list[Spot]:
        return [m for m in modules if m in self._scopes]


def _in_container(spot: Spot, step: str, pickers: tuple[str, ...]) -> list[Spot]:
    *inner, slot = spot.slots
    if step == trails.INSTANCE:
        return [spot]
    if step in pickers:
        return [spot._replace(slots=(*inner, CALL))]
    is_out = (
        slot in trails.slots_left(step)
        or (slot == CALL and trails.is_call(step))
        or (slot == trails.ELEMENT and step == trails.ENTER)  # A generator, as a context manager.
    )
    return [spot._replace(slots=tuple(inner))] if is_out else []


def _end(spot: Spot, how: str) -> End:
    path, _, key = spot.owner.partition("::")
    return End(spot.project, path, key, how)
