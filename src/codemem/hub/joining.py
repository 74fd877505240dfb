"""Follows a trail through the scopes that other projects have published, to where it ends."""

import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from codemem.hub.depending import Depending
from codemem.hub.scopes import Scopes
from codemem.schema import trails
from codemem.schema.hub import HubError
from codemem.schema.trails import CALL, GET, OWN, Names, Trail

CONSTRUCTORS = ("__new__", "__init__", "<init>")
CALL_OPERATORS = ("__call__", "<call>")
MADE = "instantiation"  # What calling a class does to the class itself.
_DEEPEST, _LONGEST_LINEAGE, _MOST_SPOTS, _MOST_CALLEES = 40, 48, 64, 4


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
    def __init__(self, scopes: Scopes, depending: Depending, deadline: float) -> None:
        self._scopes, self._depending, self._deadline = scopes, depending, deadline
        self._members: dict[tuple[Spot, str], list[Spot]] = {}
        self._open: list[object] = []

    def ends(self, user: str, how: str, trail: Trail) -> list[End]:
        root, *steps = trail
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
            paths = self._scopes.paths(spot.project, spot.owner)
            if len(paths) == 1 and how == trails.IMPORTED:
                yield End(spot.project, paths[0], "", how)
        elif call:
            is_class = self._is_class(spot)
            if is_class and not spot.is_object:
                yield _end(spot, MADE)
            names = CALL_OPERATORS if spot.is_object else CONSTRUCTORS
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
        if slot := trails.slot_entered(step) or step * (step == GET):
            return [spot._replace(slots=(*spot.slots, slot))]
        if spot.slots:
            return _in_container(spot, step)
        if slots := trails.slots_left(step):
            if "0" in slots and len(slots) == 1:  # In Go, the first of the only result.
                return [spot]
            if trails.VALUE in slots:
                return self._along([spot], ("__getitem__", CALL))
            return self._along([spot], ("__iter__", CALL, "__next__", CALL)) or [
                each._replace(slots=each.slots[:-1])
                for each in self._along([spot], ("__iter__", CALL))
                if each.slots[-1:] == (trails.ELEMENT,)
            ]
        if trails.is_call(step):
            return self._called(spot, step)
        if step == trails.INSTANCE:
            return [] if spot.is_module else [Spot(spot.project, spot.owner, is_object=True)]
        if step == trails.ENTER:
            entered = (self._along([spot], (name, CALL)) for name in ("__enter__", "__aenter__"))
            return next(filter(None, entered), [])
        return self._member(spot, step)

    def _called(self, spot: Spot, call: str) -> list[Spot]:
        if spot.is_object:
            methods = [f for name in CALL_OPERATORS for f in self._member(spot, name)]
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
            if name not in names and (found := self._member(source, name)):
                return found
        if module.owner.startswith(f"{trails.NPM}:./"):
            # ES modules and CommonJS import one another, as they do inside a project.
            whole = self._follow(names.get("=", ()), module.project)
            if name in ("=", "default"):
                return whole or [module]
            if found := self._along(whole, [name]):
                return found
        return self._existing([Spot(module.project, f"{module.owner}.{name}")])

    def _of_class(self, spot: Spot, name: str) -> list[Spot]:
        receiver = Spot(spot.project, spot.owner, is_object=True)
        found: list[Spot] = []
        for ancestor in self._lineage(Spot(spot.project, spot.owner), ()):
            names = self._names(ancestor)
            held = (*names.get(name, ()), *names.get(trails.FIELD + name, ()))
            found += self._follow(held, ancestor.project)
            if name in names:
                break
        return [each._replace(receiver=receiver) for each in found]

    def _lineage(self, start: Spot, below: tuple[Spot, ...]) -> list[Spot]:
        """A base that is reached twice comes after both ways to it."""
        line = [start]
        if start not in below and len(below) < _LONGEST_LINEAGE:
            for base in self._follow(self._names(start).get(trails.BASES, ()), start.project):
                line += self._lineage(Spot(base.project, base.owner), (*below, start))
        return list(dict.fromkeys(reversed(line)))[::-1]

    def _takes(self, function: Spot, call: str) -> bool:
        arities = self._names(function).get(trails.ARITY) if call != CALL else None
        return not arities or any(int(low) <= int(call[1:-1]) <= int(top) for low, top in arities)

    def _is_class(self, spot: Spot) -> bool:
        return trails.BASES in self._names(spot)

    def _names(self, spot: Spot) -> Names:
        return self._scopes.names(spot.project, spot.owner)

    def _imported(self, user: str, root: str) -> list[Spot]:
        return self._existing(Spot(each, root) for each in self._depending.suppliers(user))

    def _existing(self, modules: Iterable[Spot]) -> list[Spot]:
        return [m for m in modules if self._scopes.has(m.project, m.owner)]


def _in_container(spot: Spot, step: str) -> list[Spot]:
    *inner, slot = spot.slots
    if step == trails.INSTANCE:
        return [spot]
    if step in trails.PICKERS:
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
