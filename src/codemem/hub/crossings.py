"""The edges between the project that asks and the others, in both directions."""

import json
from collections.abc import Collection, Iterable
from typing import NamedTuple

from codemem.hub.depending import Depending
from codemem.hub.far_ends import Far, FarKey, describe
from codemem.hub.joining import CALL_OPERATORS, CONSTRUCTORS, End, Joiner
from codemem.hub.publication import SUBCLASS
from codemem.hub.scopes import Scopes
from codemem.schema import hub
from codemem.schema.code import symbol_of
from codemem.schema.trails import OutsideUse, Trail, last_name
from codemem.store.hub.reading import MOST_ROWS, HubRows

Key = tuple[str, str]  # A path of the asking project, and a key in it or "".
_MOST_RENAMINGS = 6


class Asker(NamedTuple):
    ids: list[str]
    packages: list[hub.Package]
    dependencies: list[hub.Dependency]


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


class Crossings:
    """It lasts for one reading of the hub."""

    def __init__(self, rows: HubRows, asker: Asker, deadline: float) -> None:
        self.rows, self._asker, self._deadline = rows, asker, deadline
        self.own_ids = [each.id for each in rows.projects_known_by(asker.ids)]
        self._me = next(iter(self.own_ids), "")
        self._scopes = Scopes(rows)
        self._upward, self._downward = Depending(rows), Depending(rows)
        self._has_suppliers = False
        self._warnings: list[str] = []

    def suppliers(self) -> dict[str, str | None]:
        """Return the projects that this one depends on, each with any note on its version."""
        if not self._has_suppliers:
            self._upward.load_suppliers(self._me, self._asker.dependencies)
            self._has_suppliers = True
        supplies = self._upward.suppliers(self._me)
        return {project: supply.version_note for project, supply in supplies.items()}

    def used_by(self, uses: list[tuple[str, OutsideUse]], as_files: bool) -> list[Crossing]:
        """Return the outside code that some of this project's uses come to."""
        suppliers = self.suppliers()
        joiner = Joiner(self._scopes, self._upward, self._deadline)
        ends = self._scopes.settle(
            ((use.how, use.trail) for _, use in uses), lambda asked: joiner.ends(suppliers, *asked)
        )
        self._note_undeclared({use.trail[0] for _, use in uses})
        links = [
            Link(
                (path, use.source),
                (end.project, end.path, end.key),
                end.how,
                end.is_sure,
                use.lines,
            )
            for path, use in uses
            for end in ends[use.how, use.trail]
            if end.project != self._me
        ]
        return self.described(links, suppliers, as_files)

    def users_of(self, keys: Collection[Key], as_files: bool) -> list[Crossing]:
        """Return the outside code that uses some of this project's, as it was last published."""
        if not self._me:
            if self._asker.packages:
                self._warnings.append(
                    "This project is not in the hub, so its users cannot be found. "
                    "Run `codemem publish`."
                )
            return []
        depending = self._downward
        users, between = depending.load_dependants(self._me)
        names = self._names_for(keys, between) if users else ()
        uses = self.rows.where(hub.Use, project=users, name=names)
        if len(uses) == MOST_ROWS:
            self._warnings.append(f"Only {MOST_ROWS:,} uses in other repositories were looked at.")
        joiner = Joiner(self._scopes, depending, self._deadline)
        questions = [(tuple(depending.suppliers(user)), use.how, use.trail) for user, use in uses]

        def answer(question: tuple[tuple[str, ...], str, str]) -> list[End]:
            suppliers, how, text = question
            trail: Trail = tuple(json.loads(text))
            found = joiner.ends(suppliers, how, trail)
            return [end for end in found if end.project == self._me and (end.path, end.key) in keys]

        ends = self._scopes.settle(questions, answer)
        links = [
            Link((end.path, end.key), (user, use.path, use.source), end.how, end.is_sure, lines)
            for (user, use), question in zip(uses, questions, strict=True)
            for end in ends[question]
            for lines in [tuple(map(int, json.loads(use.lines)))]
        ]
        supplies = {user: depending.suppliers(user).get(self._me) for user in users}
        version_notes = {user: supply.version_note for user, supply in supplies.items() if supply}
        return self.described(links, version_notes, as_files)

    def described(
        self, links: list[Link], version_notes: dict[str, str | None], as_files: bool
    ) -> list[Crossing]:
        if as_files:
            links = [link._replace(there=(*link.there[:2], "")) for link in links]
        far = describe(self.rows, (link.there for link in links), version_notes)
        found = [
            Crossing(link.here, far[link.there], link.how, link.is_sure, link.lines)
            for link in links
            if link.there in far
        ]
        return sorted(found, key=_order)

    def warnings(self) -> list[str]:
        disputed = sorted(self._upward.disputed | self._downward.disputed)
        return self._warnings + [
            f"Several repositories publish {package}, so it is joined only where the version "
            "tells which is meant. Withdraw the wrong one."
            for package in disputed
        ]

    def _names_for(self, keys: Iterable[Key], between: set[str]) -> set[str]:
        """Return every name that a trail to these places may end in."""
        names = {name for _, key in keys if key for name in _spellings(key)}
        files = [(self._me, path) for path, key in keys if not key]
        modules = self.rows.owners_in(files)
        names |= {last_name((owner,)) for owner in modules if "::" not in owner}
        new = names
        for _ in range(_MOST_RENAMINGS):
            found = self.rows.where(hub.Alias, project=between, original=new)
            new = {alias.name for _, alias in found}
            new |= {SUBCLASS + a.name for _, a in found if a.original.startswith(SUBCLASS)}
            new -= names
            names |= new
        return names | {"default"} if "=" in names else names

    def _note_undeclared(self, roots: set[str]) -> None:
        """Say so where only the lack of a line in a manifest keeps a project from being joined."""
        supplied = self._upward.suppliers(self._me)
        own = {name for name, *_ in (*self._asker.packages, *self._asker.dependencies)}
        likely = {root.replace("_", "-").lower() for root in roots} - own
        offers = self.rows.where(hub.Package, package=likely)
        if names := sorted({o.package for p, o in offers if p not in (*supplied, self._me)}):
            self._warnings.append(
                f"The hub has {', '.join(names)}, but no manifest here depends on it. "
                "A name alone joins nothing."
            )


def _spellings(key: str) -> list[str]:
    """A constructor runs when its class is called, or a subclass."""
    *holders, name = symbol_of(key).split(".")
    is_constructor = name in (*CONSTRUCTORS, "constructor", *holders[-1:])
    if holders and (is_constructor or name in CALL_OPERATORS):
        return [name, holders[-1], SUBCLASS + holders[-1]]
    return [name]


def _order(crossing: Crossing) -> tuple[object, ...]:
    far = crossing.there.code
    return crossing.there.is_test, far.repository, far.path, far.line or 0, crossing.here
