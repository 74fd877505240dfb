"""Which files bring in a file: by an import, a spelled path, a convention or a runner's setting."""

import re
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import Any

from codemem.code.source_file import innermost
from codemem.code.view import place_of
from codemem.graph.choice.hints import Hints
from codemem.graph.choice.spelled_paths import Speller
from codemem.graph.choice.suite import Suite
from codemem.graph.reader import GraphReader
from codemem.indexer.facets.testing import is_inside
from codemem.indexer.generic.paths import file_name, folder_of, without_suffix
from codemem.indexer.registry import DIALECTS
from codemem.schema import code
from codemem.schema.memory import Place

_SCRIPTS = {dialect.language for dialect in DIALECTS if dialect.is_masked_as_text}
_SIZEABLE_SUITE, _NEARLY_ALL = 20, 0.9
# A framework's uses, such as a request, need no import. These do, or else run nothing.
_PLAIN_USES = (
    *("passed", "stored", "registered", "read", "written", "referenced", "annotation"),
    *("decorator", "implicit", code.RUNS_WHEN_LOADED, code.LINK),
)
_Finder = Callable[[str], list[Place]]


class Loading:
    def __init__(self, reader: GraphReader, suite: Suite) -> None:
        self._reader, self._suite = reader, suite
        self.hints = Hints(reader.view, suite)
        kept = reader.view.kept
        self._users = kept("users of files", reader.catalog.edges.paths_using)
        self._loads = kept("loading edges", self._has_loading_edge)
        self._loaders_without_edge = kept("other loaders", self._find_loaders_without_edge)
        self.is_entry = kept("entries", self._is_entry)
        self.place_at = cache(self._place_at)
        self._shared = cache(
            frozenset[str]
        )  # Many files have the same loaders, which are kept once.
        self._outline = cache(reader.view.code.outline)
        self.is_central = cache(self._is_central)
        self._starts_of_family = self._kept_places("program starts", self._find_starts)
        self._loads_folders = cache(self._is_loader_of_folders)
        self.takers = self._kept_places("takers", self._takers)
        self._every_test = frozenset(suite.tests)
        self._tests_of: dict[str, frozenset[str]] = {}

    def _kept_places(self, topic: str, find: _Finder) -> _Finder:
        def as_tuples(name: str) -> list[tuple[Any, ...]]:
            return [*map(tuple, find(name))]

        plain = self._reader.view.kept(topic, as_tuples)
        return cache(lambda name: [*map(Place._make, plain(name))])

    def importers(self, path: str) -> list[str]:
        """Return the files whose own loading brings in this one."""
        entering = self._reader.catalog.edges.entering([path])
        seen = (source for source, edge in entering if self._is_import(source, edge))
        return [*seen, *self._importers_without_edge(path)]

    def _importers_without_edge(self, path: str) -> list[str]:
        # No edge says who imports a file that was not read.
        tests = self._suite.tests_like(path) if self.hints.imported_by_unread.get(path) else []
        unseen = (*self.hints.unread_importers(path), *self._importing_styles(path))
        return [*tests, *self._suite.loaders_of(path), *unseen]

    def _importing_styles(self, path: str) -> list[str]:
        if not path.endswith((".css", ".scss")):
            return []
        files, name = self._suite.files, re.escape(without_suffix(file_name(path)).lstrip("_"))
        rule = rf"@(?:import|use|forward)\b.*(?<![^\W_]){name}\b"
        return [
            each for each in files.named("*.css", "*.scss") if re.search(rule, files.text(each))
        ]

    def _takers(self, path: str) -> list[Place]:
        """Return the code that gets hold of a file by its path, and may use any of it."""
        return [*self._places(self._taking(path)), *map(Place, self._unnamed_takers(path))]

    def _taking(self, path: str) -> list[Speller]:
        is_source = path in self._suite.files.sources
        spelling = () if self._suite.is_test(path) else self.hints.spelled.of_file(path)
        spellers = self._without_scripts(spelling, path)
        # Where an import leads to source code, it has an edge.
        taking = (each for each in spellers if not (is_source and self.hints.is_import(*each)))
        return [each for each in taking if each.path != path]

    def _unnamed_takers(self, path: str) -> Iterable[str]:
        runner = self._suite.runner_of(path)
        return runner.takers_of(path) if runner else ()

    def data_readers(self, path: str) -> list[Place]:
        """Return the code that spells a folder around a file, to which that file is data."""
        files = self._suite.files
        if path in files.sources and (files.is_among_tests(path) or not self.is_entry(path)):
            return []
        return self._places(self._folder_readers(path, in_its_language=False))

    def _is_entry(self, path: str) -> bool:
        """Say whether it is code that none of the project's own brings in, so that others must."""
        files, edges = self._suite.files, self._reader.catalog.edges
        return path in files.sources and not any(
            edge.kind != code.CONTAINS and not edge.target
            for user in self._users(path)
            if files.is_among_tests(path) or not files.is_among_tests(user)
            for edge in edges.between(user, path)
        )

    def starters(self, entry: str) -> list[Place]:
        """Return whatever may run a file without importing it."""
        suite = self._suite
        if suite.is_test(entry) or suite.is_setup(entry):
            return []
        around = self._folder_readers(entry, in_its_language=True)
        found = self._places(each for each in around if self._loads_folders(each.path))
        is_unnamed_helper = not (suite.loaders_of(entry) or suite.is_script(entry))
        if suite.files.is_among_tests(entry) and is_unnamed_helper:  # A runner must load it.
            return [*found, *map(Place, suite.tests_around(entry))]
        return [*found, *self._program_starts(entry)]

    def programs(self, entry: str) -> list[Place]:
        """Return the tests that start programs, of which a file may be one."""
        return [] if self._suite.files.is_among_tests(entry) else self._program_starts(entry)

    def computed_loaders(self, path: str) -> list[Place]:
        """Return the code that may load a file by a name which it works out."""
        files = self._suite.files
        if files.is_among_tests(path) or not self.is_entry(path):
            return []
        naming = {each.path for each in self._folder_readers(path, in_its_language=True)}
        if any(map(self._suite.is_configuration, naming)):
            return []  # The settings list its folder, so it is known what loads it.
        return self._places(
            each
            for each in self.hints.computed_loads
            if files.family_of(each.path) == files.family_of(path)
            if each.path in naming or is_inside(path, folder_of(each.path))
        )

    def unnamed_loaders(self, path: str) -> list[Place]:
        """Return all that may load a file without naming it, be that an entry or not."""
        family_of = self._suite.files.family_of
        loads = self.hints.computed_loads
        akin = (each for each in loads if family_of(each.path) == family_of(path))
        return [*self._places(akin), *self._program_starts(path)]

    def tests_that_load(self, path: str) -> frozenset[str]:
        """Return every test that can run any code of a file."""
        if path not in self._tests_of:
            self._tests_of[path] = self._find_tests_that_load(path)
        return self._tests_of[path]

    def _find_tests_that_load(self, path: str) -> frozenset[str]:
        family_of, tests = self._suite.files.family_of, set[str]()
        # Those in the file's own language, of which most searches of a large project find all.
        missing = self._suite.tests_by_family.get(family_of(path)) or set(self._every_test)
        waiting, seen = [path], {path}
        for file in waiting:
            if file in self._tests_of:
                found = self._tests_of[file]
            elif missing or family_of(file) != family_of(path):
                waiting += (fresh := sorted(self._loaders_besides(seen, file)))
                seen.update(fresh)
                found = self._every_test.intersection([file, *fresh])
            else:
                continue
            tests |= found
            if missing and not (missing := missing - found):
                # The search of its own language is over. Others come in by starting programs.
                waiting += (place.path for place in self._program_starts(path))
        return frozenset(tests)

    def _is_central(self, path: str) -> bool:
        """Say whether nearly all of a sizeable suite loads a file: then that narrows nothing."""
        suite = self._suite
        tests = len(suite.tests_like(path)) if suite.needs_imports(path) else 0
        return tests >= _SIZEABLE_SUITE and len(self.tests_that_load(path)) > tests * _NEARLY_ALL

    def _loaders_besides(self, known: set[str], path: str) -> frozenset[str]:
        """The edges of known files are not read, so a search reads about one row for a file."""
        found = self._loaders_without_edge(path) - known
        return found | {each for each in self._users(path) - known if self._loads(each, path)}

    def _find_loaders_without_edge(self, path: str) -> frozenset[str]:
        suite = self._suite
        found = {*self._importers_without_edge(path), *suite.tests_set_up_by(path)}
        found.update((each.path for each in self._taking(path)), self._unnamed_takers(path))
        of_members = self._without_scripts(self.hints.spelled.of_members(path), path)
        found.update(each.path for each in of_members)
        found.update(place.path for place in self.data_readers(path))
        if self.is_entry(path):
            found.update(place.path for place in self.starters(path))
            found.update(place.path for place in self.computed_loaders(path))
        if suite.files.family_of(path) and not suite.needs_imports(path):
            found.update(suite.tests_like(path), (each.path for each in self._program_starts(path)))
        if self._reader.catalog.routes.places(path):
            found.update(each.path for each in self._program_starts(path))
            found.update(asker for asker, _ in self._unmatched)
        return self._shared(frozenset(found))

    def visitors(self, route: Place) -> list[Place]:
        """Return what may ask for a route unseen: a browser, or a request that matched none."""
        asking = (each for each in self._unmatched if _may_ask_for(each[1].wanted, route.key))
        places = [self.place_at(path, request.line) for path, request in asking]
        return [*places, *self._program_starts(route.path)]

    def _program_starts(self, path: str) -> list[Place]:
        return self._starts_of_family(self._suite.files.family_of(path))

    def _find_starts(self, family: str) -> list[Place]:
        starters = self.hints.starters(family)
        return self._places(each for each in starters if not self._suite.is_script(each.path))

    @cached_property
    def _unmatched(self) -> list[tuple[str, code.Request]]:
        unjoined = self._reader.catalog.routes.unjoined()
        requests = (each for each in unjoined if each[1].label == code.REQUEST)
        return [each for each in requests if self._suite.files.is_among_tests(each[0])]

    def _place_at(self, path: str, line: int) -> Place:
        holder = innermost(self._outline(path), line)
        return place_of(path, holder) if holder else Place(path)

    def _places(self, spellers: Iterable[Speller]) -> list[Place]:
        return list(dict.fromkeys(self.place_at(*each) for each in spellers))

    def _folder_readers(self, path: str, *, in_its_language: bool) -> list[Speller]:
        language_of = self._suite.files.language_of
        return [
            each
            for each in self._without_scripts(self.hints.spelled.of_folders_around(path), path)
            if (language_of(each.path) == language_of(path)) == in_its_language
            if each.path != path and not self.hints.is_import(*each)
        ]

    def _without_scripts(self, spellers: Iterable[Speller], path: str) -> list[Speller]:
        """A script runs other languages as programs, or by names that it spells. Both are seen."""
        language_of = self._suite.files.language_of
        if language_of(path) in ("", *_SCRIPTS):
            return list(spellers)
        return [each for each in spellers if language_of(each.path) not in _SCRIPTS]

    def _is_loader_of_folders(self, path: str) -> bool:
        return self._suite.is_configuration(path) or self.hints.runs_what_it_names(path)

    def _has_loading_edge(self, user: str, path: str) -> bool:
        return any(
            self._is_import(user, edge)
            or (edge.kind == code.USES and edge.label not in _PLAIN_USES)
            for edge in self._reader.catalog.edges.between(user, path)
        )

    def _is_import(self, user: str, edge: code.Edge) -> bool:
        """One of mere types is gone by the time that it would run."""
        if edge.kind != code.IMPORTS:
            return False
        runner = self._suite.runner_of(user)
        return not (runner and runner.is_erased(user, edge.names))


def _may_ask_for(wanted: str, route: str) -> bool:
    """Either may have a prefix that the other lacks, so only the last fixed parts are compared."""
    asked, served = (re.findall(r"/([\w.-]+)(?=/|$)", each) for each in (wanted, route))
    return not asked or not served or asked[-1] in served or served[-1] in asked
