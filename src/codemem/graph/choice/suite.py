"""The project's tests, as the runners of its languages see them."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from codemem.indexer.facets.testing import TESTING, Runner
from codemem.indexer.generic.paths import folders_above
from codemem.indexer.registry import BY_LANGUAGE, dialect_of
from codemem.sync.view import View
from codemem.text.decoding import decode

_LARGEST_READ = 2_000_000


class Files:
    """What a runner may ask of the project."""

    def __init__(self, view: View) -> None:
        self._rows, self._code = view.catalog.files, view.code
        # To a test a schema is data, which a tool may load whatever the edges say.
        rows = list(self._rows.sources())
        self.sources = {row.path: row for row in rows if not BY_LANGUAGE[row.language].is_schema}
        self._others = {*self._rows.paths_not_read(), *(r.path for r in rows)} - self.sources.keys()
        self._texts: dict[str, str] = {}
        self.family_of = cache(self._family_of)

    def __contains__(self, path: str) -> bool:
        return path in self.sources or path in self._others

    def __iter__(self) -> Iterator[str]:
        return iter(sorted([*self.sources, *self._others]))

    def named(self, *patterns: str) -> list[str]:
        return sorted({path for each in patterns for path in self._rows.paths_matching(each)})

    def under(self, folder: str) -> list[str]:
        return self._rows.paths_under(f"{folder}/") if folder else list(self)

    def text(self, path: str) -> str:
        if path not in self._texts:
            content = self._code.content(path, _LARGEST_READ) if path in self else None
            self._texts[path] = decode(content or b"")
        return self._texts[path]

    def has_test_case(self, path: str) -> bool:
        return self._rows.has_test_case(path)

    def _family_of(self, path: str) -> str:
        """Return "" for what is not code. A file that was skipped or is gone still has one."""
        row = self.sources.get(path)
        dialect = dialect_of(path, row.language if row else "")
        return dialect.family if dialect and not dialect.is_schema else ""

    def language_of(self, path: str) -> str:
        return self.sources[path].language if path in self.sources else ""

    def is_among_tests(self, path: str) -> bool:
        return path in self.sources and bool(self.sources[path].is_test)


class Suite:
    def __init__(self, view: View) -> None:
        self.files = Files(view)
        self._start = "/".join(view.workspace.start.relative_to(view.workspace.root).parts)
        families = sorted({self.files.family_of(path) for path in self.files} - {""})
        self._runners = {
            family: runner(self.files, self._start)
            for family in families
            if (runner := TESTING.if_any(family))
        }
        self.is_test = view.kept("tests", self._is_test)
        self.is_left_out = view.kept("tests left out", self._is_left_out)
        self.is_script = cache(self._is_script)
        self._tests_in = cache(self._find_tests_in)

    def runner_of(self, path: str) -> Runner | None:
        return self._runners.get(self.files.family_of(path))

    def _is_test(self, path: str) -> bool:
        """A language that says nothing of its runner is taken at its word for what a test is."""
        if runner := self.runner_of(path):
            return runner.is_test(path)
        return self.files.has_test_case(path)

    def _is_left_out(self, path: str) -> bool:
        runner = self.runner_of(path)
        return bool(runner and runner.is_left_out(path))

    def needs_imports(self, path: str) -> bool:
        runner = self.runner_of(path)
        return bool(runner and runner.needs_imports)

    def is_configuration(self, path: str) -> bool:
        runner = self.runner_of(path)
        return bool(runner and re.search(runner.configuration, path)) and not self.is_test(path)

    @cached_property
    def tests(self) -> list[str]:
        return [path for path in self.files if self.files.family_of(path) and self.is_test(path)]

    @cached_property
    def tests_by_family(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for test in self.tests:
            found.setdefault(self.files.family_of(test), set()).add(test)
        return found

    def tests_like(self, path: str, folder: str = "") -> list[str]:
        """Return the tests in a folder that are in the same family of languages as a file."""
        return self._tests_in(folder, self.files.family_of(path))

    def _find_tests_in(self, folder: str, family: str) -> list[str]:
        akin = self.tests_by_family.get(family, ())
        return [path for path in self.files.under(folder) if path in akin]

    def tests_around(self, path: str) -> list[str]:
        """Return those of the nearest folder that has any."""
        return next(filter(None, (self.tests_like(path, f) for f in folders_above(path))), [])

    def examples_that_spell(self, names: set[str]) -> Iterator[str]:
        for path in self.tests:
            examples = runner.examples(path) if (runner := self.runner_of(path)) else ""
            if not names.isdisjoint(re.findall(r"\w+", examples)):
                yield path

    def tests_set_up_by(self, path: str) -> list[str]:
        folders = self._setup.get(path, ())
        return [test for folder in folders for test in self.tests_like(path, folder)]

    def _is_script(self, path: str) -> bool:
        """Say whether a file is for people to start, as one that runs the suite is."""
        runner = self.runner_of(path)
        return bool(runner and runner.program_lines(path)) and not self.is_test(path)

    def is_setup(self, path: str) -> bool:
        return path in self._setup

    def loaders_of(self, path: str) -> list[str]:
        return [each for runner in self._runners.values() for each in runner.loaders_of(path)]

    def unit_of(self, path: str) -> str:
        runner = self.runner_of(path)
        return runner.unit_of(path) if runner else path

    def as_arguments(self, tests: Iterable[str]) -> list[str]:
        """Spell them from the starting folder, so that none reads as an option or a name."""
        return list(dict.fromkeys(map(self._as_argument, tests)))

    def _as_argument(self, test: str) -> str:
        unit = self.unit_of(test)
        while not unit.isprintable():  # It would not fit on a line, and its folder runs it too.
            unit = posixpath.dirname(unit)
        spelled = posixpath.relpath(f"/{unit}", f"/{self._start}")
        needs_dot = unit != test or spelled.startswith(("-", "@", "+"))
        return f"./{spelled}" if needs_dot and spelled.split("/")[0] not in (".", "..") else spelled

    @cached_property
    def _setup(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for runner in self._runners.values():
            for path, folder in runner.setup():
                found.setdefault(path, []).append(folder)
        return found
