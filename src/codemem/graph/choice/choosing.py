"""Starts from every test, and drops those that are shown not to run the change."""

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from codemem.graph.choice.deleted import former_loaders
from codemem.graph.choice.loading import Loading
from codemem.graph.choice.running import tests_that_may_run
from codemem.graph.choice.starts import starts_of
from codemem.graph.choice.suite import Suite
from codemem.graph.choice.users import UserFinder
from codemem.graph.leftovers import Leftovers
from codemem.graph.reach import walk
from codemem.graph.reader import GraphReader
from codemem.schema import code
from codemem.schema.memory import Place
from codemem.text.display import first_few

_FOR_PEOPLE = (
    r"(?i)\.(?:md|mdx|rst|adoc|png|jpe?g|gif|svg|ico|webp|pdf|s?css)$"
    r"|^(?:\.\./)*(?:docs?|\.github)/|(?:^|/)\.(?:git[\w-]+|mailmap)[^/]*$"
    r"|(?:^|/)(?:licen[cs]e(?:-[\w-]+)?|authors|changelog|changes|codeowners)(?:\.txt)?$"
)
_DATA_OF_TESTS = r"(?:^|/)_*(?:tests?|specs?|fixtures)_*/(?!README)"
_MOST_NAMED, _MOST_EXAMINED = 3, 100
# How many places are followed, times the files in the change's languages: each costs more in many.
_EFFORT, _FEWEST_PLACES = 400_000, 100


class Choice(NamedTuple):
    tests: list[str]  # Their files, the nearest first.
    arguments: list[str]  # The same, as their runners take them.
    left_out: list[str]  # Tests that may run the change, and that their runner does not take.
    untraceable: list[str]  # The changed files on account of which every test is chosen.
    run_unseen: list[str]  # Code that no test is seen to load, and that something may run.
    partly_followed: list[str]  # Code about which a faint doubt may hide a test.
    total: int  # How many arguments every test would make.

    def warnings(self) -> Iterator[str]:
        if self.untraceable:
            names = first_few(self.untraceable, _MOST_NAMED)
            yield f"Every test is chosen: no edge says what depends on {names}."
        if self.run_unseen:
            names = first_few(self.run_unseen, _MOST_NAMED)
            yield f"Every test in its language is chosen: {names} may be run unseen."
        if self.partly_followed:
            names = first_few(self.partly_followed, _MOST_NAMED)
            yield (
                f"A test may be missing: nearly all load {names}, so faint signs of use, such as a "
                "namesake on an object of unknown type, were not all followed."
            )
        if self.left_out:
            names = first_few(self.left_out, _MOST_NAMED)
            yield f"Left out, since the runner as it is set up does not take them: {names}."


def choose_tests(reader: GraphReader, changed: list[Place], left: Leftovers) -> Choice:
    return reader.shared(_Chooser).choose(changed, left)


class _Chooser:
    def __init__(self, reader: GraphReader) -> None:
        self._reader = reader
        self._suite = Suite(reader.view)
        self._loading = Loading(reader, self._suite)
        self._former_loaders = cache(partial(former_loaders, reader.view, self._suite))

    def choose(self, changed: list[Place], left: Leftovers) -> Choice:
        suite = self._suite
        paths = (each.place.path for each in self._reader.view.changes)
        data = [Place(path) for path in paths if not suite.files.family_of(path)]
        changed = list(dict.fromkeys([*changed, *data]))  # Every part of a schema counts.
        untraceable = list(dict.fromkeys(self._untraceable(changed)))
        finder = UserFinder(self._reader, self._suite, self._loading)
        found = suite.tests if untraceable else self._may_run(changed, left, finder)
        run_unseen = [] if found else self._run_unseen(changed)
        found = found or [test for place in run_unseen for test in suite.tests_like(place.path)]
        tests = [path for path in dict.fromkeys(found) if not suite.is_left_out(path)]
        left_out = [] if untraceable or run_unseen else sorted({*found} - {*tests})
        names = [place.name for place in run_unseen] if tests else []
        total = len({suite.unit_of(path) for path in suite.tests if not suite.is_left_out(path)})
        arguments = suite.as_arguments(tests)
        faint = [p.name for p in dict.fromkeys(finder.partly_followed) if len(arguments) < total]
        return Choice(tests, arguments, left_out, untraceable, names, faint, total)

    def _untraceable(self, changed: list[Place]) -> Iterator[str]:
        """Yield the files that a tool, a framework or a library may read for any test."""
        suite = self._suite
        for place in changed:
            path = place.path
            if path in suite.files.sources:
                if suite.is_configuration(path) and not self._is_called_from_elsewhere(place):
                    yield path
            elif not (suite.is_test(path) or suite.loaders_of(path) or _is_for_people(path)):
                yield from () if self._former_loaders(path) else [path]
        yield from (path for path in self._reader.view.changed_outside if not _is_for_people(path))

    def _is_called_from_elsewhere(self, place: Place) -> bool:
        calls = self._reader.steps([place], [code.CALLS], backward=True)
        return any(step.place.path != place.path and step.relation != code.GUESS for step in calls)

    def _may_run(self, changed: list[Place], left: Leftovers, finder: UserFinder) -> list[str]:
        starts = [*starts_of(self._reader, self._suite, changed), *(s.place for s in left.steps)]
        family_of = self._suite.files.family_of
        for path in dict.fromkeys(place.path for place in changed):
            starts += self._loading.computed_loaders(path)
            if former := self._former_loaders(path):
                starts += (*map(Place, former), *self._loading.unnamed_loaders(path))
            # To code in another language the file is data, of which every part counts.
            takers = self._loading.takers(path)
            starts += (each for each in takers if family_of(each.path) != family_of(path))
        families = {family_of(place.path) for place in starts}
        akin = sum(family_of(path) in families for path in self._suite.files.sources)
        most = max(_FEWEST_PLACES, _EFFORT // max(akin, 1))
        reached = tests_that_may_run(starts, finder, self._loading, most)
        names = {place.name.rpartition(".")[2] for place in finder.asked_about if place.key}
        reached += self._suite.examples_that_spell(names)
        return [*reached, *filter(self._suite.is_test, self._known_otherwise(changed))]

    def _known_otherwise(self, changed: list[Place]) -> Iterator[str]:
        """Yield the files that were edited, were measured to run the change, or were not read."""
        view, family_of = self._reader.view, self._suite.files.family_of
        yield from (
            each.place.path for each in view.changes if each.place.path in self._suite.files
        )
        coverage = view.coverage({place.path for place in changed})
        for place in changed:
            if measured := coverage.get((place.path, place.key)):
                yield from (path for path, *_ in measured.tests if path in self._suite.files)
        families = {family_of(place.path) for place in changed}
        skipped = (row.path for row in view.catalog.files.with_problems() if not row.digest)
        yield from (path for path in skipped if family_of(path) in families)

    def _run_unseen(self, changed: list[Place]) -> list[Place]:
        """Return what may be run from outside. A route is not, as it has its requests."""
        named = [place for place in changed if place.key]
        reasons = walk(self._reader, named, _MOST_EXAMINED, _MOST_EXAMINED).doubts.reasons
        origins = dict.fromkeys(each.origin for each in reasons if each.origin.key)
        return [place for place in origins if place.kind != code.ROUTE]


def _is_for_people(path: str) -> bool:
    return bool(re.search(_FOR_PEOPLE, path)) and not re.search(_DATA_OF_TESTS, path)
