"""What may use a place. Where a use may be unseen, whatever has the place's holder is one.

So a method is run by the users of its class, a function by those who load its file, and a file that
nothing imports by whatever starts programs.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from codemem.graph.choice.loading import Loading
from codemem.graph.choice.suite import Suite
from codemem.graph.reach import calls_of_overridden
from codemem.graph.reader import GraphReader, Step
from codemem.graph.unseen.doubts import doubts_of, routes_at
from codemem.graph.unseen.reasons import HANDED_OVER
from codemem.graph.unseen.spellings import Spelling
from codemem.schema import code
from codemem.schema.memory import FILE, Place

_USING = (code.CALLS, code.INHERITS, code.REFERENCES, code.USES)
_AS_A_TYPE = ("type_annotation", "annotation")
_FEW, _FEW_FILES = 10, 3


class Users(NamedTuple):
    places: list[Place]
    callers: list[Place]  # Those of them that are sure to run it, and do not just hand it on.


class UserFinder:
    def __init__(self, reader: GraphReader, suite: Suite, loading: Loading) -> None:
        self._reader, self._suite, self._loading = reader, suite, loading
        self.asked_about: list[Place] = []
        self.partly_followed: list[Place] = []  # Some faint doubt about each was left.

    def users_of(self, place: Place, *, is_changed: bool, is_run: bool) -> Users:
        """`is_run` says that to call the place is to run the changed code."""
        self.asked_about.append(place)
        steps = self._steps_to_users(place)
        running = [step for step in steps if step.relation not in _AS_A_TYPE]
        # A guess or a recursion is followed, but is no sign that the real users are known.
        uses = [step for step in running if step.relation != code.GUESS and step.place != place]
        # Of a class that nothing is seen to make, a framework hands objects to those who name it.
        followed = steps if is_changed or not uses else running
        found = [end for step in followed for end in self._ends_of(step, is_run=is_run)]
        if place.kind == FILE:
            found += self._of_file(place.path, is_changed=is_changed)
        elif place.kind == code.ROUTE:
            found += self._loading.visitors(place)
        else:
            holder = self._holder(place)
            found += self._by_holder(place, holder, is_used=bool(uses))
            found += self._by_doubts(place, holder, uses)
            if not uses and holder.kind == code.CLASS and self._has_flag(place, code.STATIC):
                # It may be a conversion, which runs where its type is only declared.
                found += (step.place for step in self._steps_to_users(holder))
        callers = [step.place for step in steps if step.edge == code.CALLS]
        return Users(list(dict.fromkeys(found)), callers)

    def _steps_to_users(self, place: Place) -> list[Step]:
        """Leave out what only exports it, links to it, or makes it a route's handler."""
        steps = self._reader.steps([place], _USING, backward=True)
        routing = {Place(step.place.path) for step in steps if step.place.kind == code.ROUTE}
        is_import = self._loading.hints.is_import
        return [
            step
            for step in steps
            if step.relation != code.LINK
            and step.place.path in self._suite.files.sources
            and not (step.lines and all(is_import(step.place.path, line) for line in step.lines))
            and not (step.place in routing and step.edge == code.USES)
            and not self._is_from_another_program(step)
        ]

    def _is_from_another_program(self, step: Step) -> bool:
        """A page's script asks for a route only in a browser, and then the route has visitors."""
        family_of = self._suite.files.family_of
        is_foreign = family_of(step.place.path) != family_of(step.origin.path)
        return step.relation == code.REQUEST and is_foreign and not step.in_tests

    def _ends_of(self, step: Step, *, is_run: bool) -> Iterator[Place]:
        if step.place.kind != FILE or not step.lines:
            yield step.place
            return
        for line in step.lines:
            # A constant, or what is decorated, keeps what it is given for its own users.
            is_kept = not (is_run and step.edge == code.CALLS)
            keeper = self._loading.place_at(step.place.path, line) if is_kept else step.place
            yield from self._at(keeper, line)

    def _at(self, place: Place, line: int) -> list[Place]:
        suite, path = self._suite, place.path
        runner = suite.runner_of(path) if place.kind == FILE else None
        is_run_itself = suite.is_setup(path) or suite.is_test(path)
        if runner and not is_run_itself and line in runner.program_lines(path):
            return [*self._loading.takers(path), *self._loading.starters(path)]
        return [place]

    def _of_file(self, path: str, *, is_changed: bool) -> Iterator[Place]:
        loading, suite = self._loading, self._suite
        yield from map(Place, (*loading.importers(path), *suite.tests_set_up_by(path)))
        yield from loading.takers(path)
        yield from self._reader.catalog.routes.places(path)  # To serve one is to load the file.
        yield from loading.data_readers(path) if is_changed else ()
        if path in suite.files.sources and not suite.needs_imports(path):
            yield from self._reader.within(Place(path))  # To use any of it is to load it.
        if loading.is_entry(path):
            yield from (*loading.starters(path), *loading.computed_loaders(path))

    def _by_holder(self, place: Place, holder: Place, *, is_used: bool) -> Iterator[Place]:
        yield from (step.place for step in calls_of_overridden(self._reader, [place]))
        if holder.kind == FILE:
            yield from self._loading.takers(place.path)
        # What is around a class may be a mere namespace.
        is_member = holder.kind == code.CLASS and place.kind != code.CLASS
        if not (is_used or is_member) and self._loading.is_entry(place.path):
            yield from self._loading.programs(place.path)
        suite = self._suite
        is_for_runner = suite.is_setup(place.path) or suite.files.is_among_tests(place.path)
        if (
            holder.kind in (code.FUNCTION, code.CONSTANT)
            or (is_member and (not is_used or self._has_flag(place, code.CONSTRUCTOR)))
            or (is_for_runner and not is_used)
        ):
            yield holder

    def _by_doubts(self, place: Place, holder: Place, uses: list[Step]) -> Iterator[Place]:
        """Faint doubts are left where imports do not limit them, and the place has known users.

        Otherwise a `get` in a file that the whole suite loads would always choose all of it.
        """
        doubts = doubts_of(self._reader, place)
        is_used = uses or holder.kind == code.FUNCTION or any(s.is_likely for s in doubts.spellings)
        only_strong = bool(is_used) and self._loading.is_central(place.path)
        for reason in (each for each in doubts.reasons if each.origin == place):
            if reason.through and not (only_strong and reason.cause == HANDED_OVER):
                yield reason.through
            elif not only_strong and reason.cause != HANDED_OVER:  # That has an edge to follow.
                yield holder
            elif reason.cause != HANDED_OVER:
                self.partly_followed.append(place)
        in_settings = any(s.place.path not in self._suite.files.sources for s in doubts.spellings)
        if in_settings and holder.kind == FILE and not uses:  # As a console script is.
            yield from self._loading.programs(place.path)
        if doubts.too_common and not only_strong:
            yield holder
        followed = self._strong(doubts.spellings, holder, uses) if only_strong else doubts.spellings
        if only_strong and (doubts.too_common or len(followed) < len(doubts.spellings)):
            self.partly_followed.append(place)
        for each in sorted(followed, key=lambda each: not each.is_likely):
            if not (only_strong and self._names_its_own(each)):
                yield from self._users_at(each)

    def _strong(self, found: Sequence[Spelling], holder: Place, uses: list[Step]) -> list[Spelling]:
        if holder.kind == FILE and any(step.place.kind == code.ROUTE for step in uses):
            return []  # A page's name is spelled wherever the page is spoken of.
        unlikely = [each for each in found if not each.is_likely]
        plausible = self._plausible(unlikely, is_member=holder.kind != FILE)
        return [*(each for each in found if each.is_likely), *plausible]

    def _names_its_own(self, spelling: Spelling) -> bool:
        """Say whether it stands in the body of another class, which has a member of the name."""
        around, name = spelling.place, spelling.origin.name.rpartition(".")[2]
        own = self._reader.catalog.files.definition(around.path, f"{around.key}.{name}")
        return around.kind == code.CLASS and own not in (None, spelling.origin)

    def _plausible(self, unlikely: list[Spelling], *, is_member: bool) -> list[Spelling]:
        """A few are worth following: those in tests, and a member's in any function."""
        if is_member and len(unlikely) <= _FEW:
            return [each for each in unlikely if each.place.kind == code.FUNCTION]
        in_tests = [each for each in unlikely if self._suite.is_test(each.place.path)]
        return in_tests if len({each.place.path for each in in_tests}) <= _FEW_FILES else []

    def _users_at(self, spelling: Spelling) -> Iterable[Place]:
        if spelling.place.path not in self._suite.files.sources:
            return [Place(spelling.place.path)]
        routes = routes_at(self._reader, spelling.place, spelling.line)
        if routes and spelling.place.kind != code.FUNCTION:
            return routes
        return [*routes, *self._at(spelling.place, spelling.line)]

    def _has_flag(self, method: Place, flag: int) -> bool:
        flags = self._reader.catalog.files.flags_of([(method.path, method.key)])
        return any(each & flag for each in flags.values())

    def _holder(self, place: Place) -> Place:
        """A method may be declared away from its type."""
        owner_key = place.name.rpartition(".")[0] if place.key and place.kind != code.ROUTE else ""
        if owner_key and (owner := self._reader.catalog.files.definition(place.path, owner_key)):
            return owner
        owners = self._reader.steps([place], [code.METHOD_OF], backward=False) if owner_key else []
        return owners[0].place if owners else Place(place.path)
