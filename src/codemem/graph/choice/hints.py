"""What source files say about others where no edge does. It is read once for each content."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import Any, NamedTuple

from codemem.graph.choice.spelled_paths import Filed, SpelledPaths, Speller, filed_paths
from codemem.graph.choice.suite import Suite
from codemem.indexer.facets.top_level import TOP_LEVEL
from codemem.indexer.generic.paths import file_name, without_suffix
from codemem.sync.view import View
from codemem.workspace.disk import differs, stamp_of


class _OfFile(NamedTuple):
    paths: list[Filed]
    import_lines: list[int]
    program_starts: list[int]
    application_starts: list[int]
    computed_loads: list[int]


class Hints:
    def __init__(self, view: View, suite: Suite) -> None:
        self._suite, self._memos, self._sources = suite, view.code.memos, suite.files.sources
        self._root = view.workspace.root
        self._of = cache(self._recall)
        self.is_import = cache(self._is_import)

    @cached_property
    def spelled(self) -> SpelledPaths:
        return SpelledPaths((path, self._of(path).paths) for path in self._sources)

    def _is_import(self, path: str, line: int) -> bool:
        """Say whether a line does nothing but import or export names."""
        return path in self._sources and line in self._of(path).import_lines

    def runs_what_it_names(self, path: str) -> bool:
        return bool(self._of(path).program_starts or self._of(path).computed_loads)

    def starters(self, family: str) -> Iterator[Speller]:
        """Yield the lines of tests and their helpers that may start a family's code."""
        files = self._suite.files
        for path in filter(files.is_among_tests, self._sources):
            hints = self._of(path)
            own = hints.application_starts if files.family_of(path) == family else ()
            yield from (Speller(path, line) for line in (*hints.program_starts, *own))

    @cached_property
    def computed_loads(self) -> list[Speller]:
        """The lines that load a file by a name which they compute."""
        return [Speller(p, line) for p in self._sources for line in self._of(p).computed_loads]

    def unread_importers(self, path: str) -> list[str]:
        """Return the files that were too large to index, and have a file's name in an import."""
        name, family_of = without_suffix(file_name(path)), self._suite.files.family_of
        naming = (each for each, words in self.imported_by_unread.items() if name in words)
        return [each for each in naming if family_of(each) == family_of(path)]

    @cached_property
    def imported_by_unread(self) -> dict[str, set[str]]:
        """The words in the imports of each source file that was skipped."""
        files = self._suite.files
        return {
            path: words_in_imports(files.text(path), files.family_of(path))
            for path in files
            if path not in files.sources and files.family_of(path)
        }

    def _recall(self, path: str) -> _OfFile:
        row = self._sources[path]
        name = f"hints {row.digest} {path!a}"
        if not (hints := self._memos.get(name)):
            hints = self._read(path)
            # After an edit since the scan, they are not those of the content with this digest.
            if not differs(stamp_of(f"{self._root}/{path}"), row.stamp):
                self._memos.put(name, hints)
        return _OfFile(*hints)

    def _read(self, path: str) -> tuple[Any, ...]:
        syntax = TOP_LEVEL.of(self._suite.files.family_of(path))
        text = _blanked(self._suite.files.text(path), [syntax.remarks])
        pairs = zip(text.split("\n"), _blanked(text, syntax.imports).split("\n"), strict=True)
        imports = {
            n for n, (line, rest) in enumerate(pairs, 1) if line.strip() and not rest.strip()
        }

        def lines_of(pattern: str) -> list[int]:
            """Where only an import shows what is done, any of the file may do it."""
            lines = {text.count("\n", 0, found.start()) + 1 for found in re.finditer(pattern, text)}
            return sorted(lines - imports or lines)

        runner = self._suite.runner_of(path)
        return (
            filed_paths(path, text),
            sorted(imports),
            lines_of(runner.starts_programs) if runner else [],
            lines_of(runner.starts_application) if runner else [],
            lines_of(runner.loads_by_computed_name) if runner else [],
        )


def words_in_imports(text: str, family: str) -> set[str]:
    patterns = TOP_LEVEL.of(family).imports
    imports = (found[0] for each in patterns for found in re.finditer(each, text, re.MULTILINE))
    return set(re.findall(r"[\w-]+", " ".join(imports)))


def _blanked(text: str, patterns: Iterable[str]) -> str:
    """Take out what they match, and keep each line in its place."""
    for pattern in patterns:
        text = re.sub(pattern, lambda found: "\n" * found[0].count("\n"), text, flags=re.MULTILINE)
    return text
