"""The edges between the project that asks and the others, in both directions."""

import json
from collections.abc import Collection, Iterable
from functools import cache
from typing import NamedTuple

from codemem.hub.depending import Depending
from codemem.hub.far_ends import Far, FarKey, describe
from codemem.hub.joining import Joiner
from codemem.hub.own_project import published_as
from codemem.hub.packages import Packaging
from codemem.hub.publication import SUBCLASS
from codemem.indexer.facets.conventions import conventions_at
from codemem.indexer.facets.registry import REGISTRY
from codemem.schema import hub, trails
from codemem.schema.code import symbol_of
from codemem.schema.trails import OutsideUse, last_name
from codemem.store.hub import reading
from codemem.store.hub.reading import MOST_ROWS, Filed
from codemem.store.hub.trips import Trips, together
from codemem.workspace.identity import Identity
from codemem.workspace.root import Workspace

Key = tuple[str, str]  # A path of the asking project, and a key in it or "".
ASKER = ""  # What the project that asks is called, where its rows are those on the disk.
_VERBS = {
    trails.CALLED: "calls",
    trails.INHERITED: "inherits from",
    trails.IMPORTED: "imports",
    trails.REQUESTED: "requests",
}


class Asker(NamedTuple):
    workspace: Workspace
    identity: Identity
    packaging: Packaging


class Link(NamedTuple):
    """An edge whose far end is not described yet. Its lines are in the file that uses the other."""

    here: Key
    there: FarKey
    how: str
    is_sure: bool
    lines: tuple[int, ...]


class Crossing(NamedTuple):
    here: Key
    there: Far
    how: str
    is_sure: bool
    lines: tuple[int, ...]

    @property
    def verb(self) -> str:
        return _VERBS.get(self.how, "uses") if self.is_sure else "may reach"


class Crossings:
    """It lasts for one reading of the hub. Each question takes three more trips at most."""

    def __init__(
        self, asker: Asker, own_id: str, upward: Depending, downward: Depending, deadline: float
    ) -> None:
        self.own_id = own_id  # Empty if the project is not published.
        self._own, self._deadline = asker.packaging, deadline
        self._upward, self._downward = upward, downward
        self._gaps = list(asker.packaging.problems)

    def suppliers(self) -> dict[str, str | None]:
        """Return the projects that this one depends on, each with any note on its version."""
        supplies = self._upward.suppliers(ASKER).items()
        return {p: supply.version_note for p, supply in supplies if p != self.own_id}

    def used_by(self, uses: list[tuple[str, OutsideUse]], as_files: bool) -> Trips[list[Crossing]]:
        """Return the outside code that some of this project's uses come to."""
        suppliers = self.suppliers()
        imported = yield from self._imported({use.trail[0] for _, use in uses})
        needed = imported.union(*map(self._upward.suppliers, imported))
        scopes = yield from reading.where(hub.Scope, project=needed)
        ends = cache(Joiner(scopes, self._upward, self._deadline).ends)
        links = [
            Link((path, use.source), end[:3], end.how, end.is_sure, use.lines)
            for path, use in uses
            for end in ends(ASKER, use.how, use.trail)
            if end.project != self.own_id
        ]
        return (yield from described(links, suppliers, as_files))

    def users_of(self, keys: Collection[Key], as_files: bool) -> Trips[list[Crossing]]:
        """Return the outside code that uses some of this project's, as it was last published."""
        me, depending = self.own_id, self._downward
        if not me and self._own.packages:
            self._gaps.append(
                "This project is not in the hub, so its users cannot be found. "
                "Run `codemem publish`."
            )
        if not (users := depending.dependants(me)):
            return []
        between = {supplier for user in users for supplier in depending.suppliers(user)}
        aliases, modules = yield from together(
            reading.where(hub.Alias, project=between),
            reading.owners_in(me, (path for path, key in keys if not key)),
        )
        uses, scopes = yield from together(
            reading.where(hub.Use, project=users, name=_names_for(keys, modules, aliases)),
            reading.where(hub.Scope, project=between),
        )
        if len(uses) == MOST_ROWS:
            self._gaps.append(f"Only {MOST_ROWS:,} uses in other repositories were looked at.")
        ends = cache(Joiner(scopes, depending, self._deadline).ends)
        links = [
            Link((end.path, end.key), (user, use.path, use.source), end.how, end.is_sure, lines)
            for user, use in uses
            for end in ends(user, use.how, tuple(json.loads(use.trail)))
            if end.project == me and (end.path, end.key) in keys
            for lines in [tuple(map(int, json.loads(use.lines)))]
        ]
        version_notes = {user: supply.version_note for user, supply in users.items()}
        return (yield from described(links, version_notes, as_files))

    def gaps(self) -> list[str]:
        disputed = sorted(self._upward.disputed | self._downward.disputed)
        return self._gaps + [
            f"Several repositories publish {package}, so it is joined only where the version "
            "tells which is meant. Withdraw the wrong one."
            for package in disputed
        ]

    def _imported(self, roots: set[str]) -> Trips[set[str]]:
        """Return the suppliers that have some modules. Say so where a likely one is not joined."""
        supplied = self._upward.suppliers(ASKER)
        likely = {root.replace("_", "-").lower(): root for root in roots}
        modules, offers = yield from together(
            reading.where(hub.Scope, project=supplied, owner=roots),
            reading.where(hub.Package, package=likely),
        )
        found = {module.owner for _, module in modules}
        own = {name for name, *_ in (*self._own.packages, *self._own.dependencies)}
        for project, (package, _) in offers:
            if project == self.own_id or likely[package] in found:
                continue
            if project in supplied:
                self._gaps.append(f"The hub has {package}, but not its entry point.")
            elif package not in own:
                self._gaps.append(
                    f"The hub has {package}, but no manifest here depends on it. "
                    "A name alone joins nothing."
                )
        return {project for project, _ in modules}


def crossings_of(asker: Asker, deadline: float) -> Trips[Crossings]:
    workspace, identity, own = asker
    published, (offered, needed), dependants = yield from together(
        published_as(workspace, identity, own.packages),
        reading.suppliers_of(each.package for each in own.dependencies),
        reading.dependants_of([identity.id, *identity.aliases]),
    )
    upward = Depending(offered, [*needed, *((ASKER, each) for each in own.dependencies)])
    own_id = published.id if published else ""
    return Crossings(asker, own_id, upward, Depending(*dependants), deadline)


def described(
    links: list[Link], version_notes: dict[str, str | None], as_files: bool = False
) -> Trips[list[Crossing]]:
    if as_files:
        links = [link._replace(there=(*link.there[:2], "")) for link in links]
    far = yield from describe((link.there for link in links), version_notes)
    found = [
        Crossing(link.here, far[link.there], link.how, link.is_sure, link.lines)
        for link in links
        if link.there in far
    ]
    return sorted(found, key=_order)


def _names_for(keys: Iterable[Key], owners: list[str], aliases: Filed[hub.Alias]) -> set[str]:
    """Return every name that a trail to some places may end in. `owners` are in their files."""
    other_names: dict[str, set[str]] = {}
    for _, alias in aliases:
        others = other_names.setdefault(alias.original, set())
        others.add(alias.name)
        if alias.original.startswith(SUBCLASS):
            others.add(SUBCLASS + alias.name)
    names = {name for path, key in keys if key for name in _spellings(path, key)}
    names |= {last_name((owner,)) for owner in owners if "::" not in owner}
    new = names
    while new := {other for name in new for other in other_names.get(name, ())} - names:
        names |= new
    wholes = (each.whole_module for each in REGISTRY.by_family().values())
    return names.union(*(whole for whole in wholes if names.intersection(whole[:1])))


def _spellings(path: str, key: str) -> list[str]:
    """A constructor runs when its class is called, or a subclass."""
    *holders, name = symbol_of(key).split(".")
    conventions = conventions_at(path)
    run_by_a_call = [*holders[-1:], *(conventions.constructors if conventions else ())]
    run_by_a_call += (
        each for known in REGISTRY.by_family().values() for each in known.call_operators
    )
    if holders and name in run_by_a_call:
        return [name, holders[-1], SUBCLASS + holders[-1]]
    return [name]


def _order(crossing: Crossing) -> tuple[object, ...]:
    far = crossing.there.code
    return crossing.there.is_test, far.repository, far.path, far.line or 0, crossing.here
