"""What source files say about others where no edge does. It is read once for each content."""

import re
from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any, NamedTuple

from codemem.graph.choice.spelled_paths import SpelledPaths, Speller, paths_in
from codemem.graph.choice.suite import Suite
from codemem.indexer.facets.testing import NEVER
from codemem.indexer.facets.top_level import TOP_LEVEL
from codemem.sync.view import View


class _OfFile(NamedTuple):
    paths: list[tuple[str, int]]
    import_lines: list[int]
    program_starts: list[int]
    application_starts: list[int]
    computed_loads: list[int]


class Hints:
    def __init__(self, view: View, suite: Suite) -> None:
        self._suite = suite
        self._of_file = {
            path: _OfFile(*view.code.memos.once(f"hints {row.digest}", partial(self._read, path)))
            for path, row in suite.files.sources.items()
        }
        view.keep_memos()
        self.spelled = SpelledPaths(
            (text, Speller(path, line))
            for path, hints in self._of_file.items()
            for text, line in hints.paths
        )

    def is_import(self, path: str, line: int) -> bool:
        """Say whether a line does nothing but import or export names."""
        return path in self._of_file and line in self._of_file[path].import_lines

    def runs_what_it_names(self, path: str) -> bool:
        return bool(self._of_file[path].program_starts or self._of_file[path].computed_loads)

    def starters(self, family: str) -> Iterator[Speller]:
        """Yield the lines of tests and their helpers that may start a family's code."""
        files = self._suite.files
        for path in filter(files.is_among_tests, self._of_file):
            hints = self._of_file[path]
            own = hints.application_starts if files.family_of(path) == family else ()
            yield from (Speller(path, line) for line in (*hints.program_starts, *own))

    @cached_property
    def computed_loads(self) -> list[Speller]:
        """The lines that load a file by a name which they compute."""
        files = self._of_file.items()
        return [Speller(path, line) for path, hints in files for line in hints.computed_loads]

    def _read(self, path: str) -> tuple[Any, ...]:
        text = self._suite.files.text(path)
        syntax = TOP_LEVEL.of(self._suite.files.family_of(path))
        text = re.sub(syntax.remarks, lambda found: "\n" * found[0].count("\n"), text, flags=re.M)
        imports = {line for pattern in syntax.imports for line in _lines_of(pattern, text)}
        patterns = [NEVER] * 3
        if runner := self._suite.runner_of(path):
            patterns = [
                runner.starts_programs,
                runner.starts_application,
                runner.loads_by_computed_name,
            ]
        found = (set(_lines_of(pattern, text)) for pattern in patterns)
        # Where only an import shows what is done, any of the file may do it.
        return (
            list(paths_in(text)),
            sorted(imports),
            *(sorted(lines - imports or lines) for lines in found),
        )


def _lines_of(pattern: str, text: str) -> Iterator[int]:
    line, position = 1, 0
    for found in re.finditer(pattern, text, re.MULTILINE):
        line += text.count("\n", position, found.start())
        position = found.start()
        yield from range(line, line + found[0].count("\n") + 1)
