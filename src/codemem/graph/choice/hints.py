"""What source files say about others where no edge does. It is read once for each content."""

import re
from collections.abc import Iterator
from functools import cache, cached_property, partial
from typing import Any, NamedTuple

from codemem.graph.choice.spelled_paths import (
    how_it_leads,
    keys_of_path,
    keys_of_spelling,
    paths_in,
)
from codemem.graph.choice.suite import Suite
from codemem.indexer.facets.top_level import TOP_LEVEL
from codemem.sync.view import View


class Speller(NamedTuple):
    path: str
    line: int
    how: str
    is_import: bool


class _OfFile(NamedTuple):
    paths: list[tuple[str, int]]
    import_lines: list[int]
    starts_programs: bool
    computed_loads: list[int]


class Hints:
    def __init__(self, view: View, suite: Suite) -> None:
        self._suite = suite
        self._of_file = {
            path: _OfFile(*view.code.memos.once(f"hints {row.digest}", partial(self._read, path)))
            for path, row in suite.files.sources.items()
        }
        view.keep_memos()
        self._by_key: dict[str, list[tuple[str, str, int]]] = {}
        for path, hints in self._of_file.items():
            for text, line in hints.paths:
                for key in keys_of_spelling(text):
                    self._by_key.setdefault(key, []).append((path, text, line))
        self.spellers_of = cache(self._spellers_of)

    def _spellers_of(self, path: str) -> list[Speller]:
        candidates = {each for key in keys_of_path(path) for each in self._by_key.get(key, ())}
        return [
            Speller(speller, line, how, self.is_import(speller, line))
            for speller, text, line in sorted(candidates)
            if speller != path and (how := how_it_leads(text, speller, path))
        ]

    def is_import(self, path: str, line: int) -> bool:
        """Say whether a line does nothing but import or export names."""
        return path in self._of_file and line in self._of_file[path].import_lines

    def runs_what_it_names(self, path: str) -> bool:
        return self._of_file[path].starts_programs or bool(self._of_file[path].computed_loads)

    @cached_property
    def starters(self) -> list[str]:
        """The tests and their helpers that start programs, and so may run any of them."""
        starting = (path for path, hints in self._of_file.items() if hints.starts_programs)
        return [path for path in starting if self._suite.files.is_among_tests(path)]

    def computed_loads(self, loaded: str) -> Iterator[tuple[str, int]]:
        """Yield the path and line of what may load a file by a name that it computes."""
        family_of = self._suite.files.family_of
        for path, hints in self._of_file.items():
            if hints.computed_loads and family_of(path) == family_of(loaded):
                yield from ((path, line) for line in hints.computed_loads)

    def _read(self, path: str) -> tuple[Any, ...]:
        text, runner = self._suite.files.text(path), self._suite.runner_of(path)
        syntax = TOP_LEVEL.of(self._suite.files.family_of(path))
        text = re.sub(syntax.remarks, lambda found: "\n" * found[0].count("\n"), text, flags=re.M)
        return (
            [tuple(each) for each in paths_in(text)],
            [line for pattern in syntax.imports for line in _lines_of(pattern, text)],
            bool(runner and re.search(runner.starts_programs, text)),
            list(_lines_of(runner.loads_by_computed_name, text)) if runner else [],
        )


def _lines_of(pattern: str, text: str) -> Iterator[int]:
    line, position = 1, 0
    for found in re.finditer(pattern, text, re.MULTILINE):
        line += text.count("\n", position, found.start())
        position = found.start()
        yield from range(line, line + found[0].count("\n") + 1)
