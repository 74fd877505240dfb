"""Turns the lines that a report lists into the figures of a file and its functions."""

from bisect import bisect_left
from functools import cache

from codemem.code.view import CodeView
from codemem.linker.names import find_by_name, find_in_file
from codemem.schema.code import FUNCTION, Definition
from codemem.store.state_tables.coverage_rows import CoverageRow
from codemem.sync.coverage.keeping import WHOLE_FILE, text_hash
from codemem.sync.coverage.placing import Placing
from codemem.sync.coverage.report import FileCoverage

Counted = list[tuple[int, int, bool]]  # As `FileCoverage.counted` gives it.


def _figure(counted: Counted) -> tuple[int, int]:
    ran = sum(weight for _, weight, has_run in counted if has_run)
    return ran, sum(weight for _, weight, _ in counted)


class Measuring:
    def __init__(self, code: CodeView, placing: Placing, *, runs_definitions: bool) -> None:
        self._code, self._placing, self._runs_definitions = code, placing, runs_definitions
        self._test_named = cache(self._find_test)

    def rows(self, path: str, covered: FileCoverage, *, is_newer: bool) -> list[CoverageRow]:
        """With `is_newer`, the file was written after the report, whose lines may have moved."""
        if not (file := self._code.source_file(path)):
            return []
        is_old = is_newer or not covered.fits(file.source)

        def row(key: str, text: bytes, figure: tuple[int, int], contexts: set[str]) -> CoverageRow:
            tests = sorted({test for test in map(self._test_named, contexts) if test})
            return CoverageRow(path, key, "" if is_old else text_hash(text), *figure, tests)

        whole = covered.counted()
        rows = [row(WHOLE_FILE, file.source, covered.stated or _figure(whole), set())]
        for function in (each for each in file.definitions if each.kind == FUNCTION):
            own = self._share_of(function, covered, whole)
            contexts = {name for line, _, _ in own for name in covered.contexts.get(line, ())}
            rows.append(row(function.key, file.text(function), _figure(own), contexts))
        return [each for each in rows if each.runnable > 0]

    def _share_of(self, function: Definition, covered: FileCoverage, whole: Counted) -> Counted:
        first = function.line + 1 if self._runs_definitions else function.line
        body = whole[bisect_left(whole, (first,)) : bisect_left(whole, (function.last_line + 1,))]
        heading = range(function.first_line, function.line + 1)
        entered = [covered.entered[line] for line in heading if line in covered.entered]
        if body:
            is_uncalled = bool(entered) and not any(entered)
            return [(line, weight, ran and not is_uncalled) for line, weight, ran in body]
        # It shares its only line with its definition, so that the line ran says nothing.
        if entered:
            return [(function.line, 1, any(entered))]
        never_ran = (
            function.line == function.last_line and covered.lines.get(function.line) is False
        )
        return [(function.line, 1, False)] if never_ran else []

    def _find_test(self, context: str) -> tuple[str, str] | None:
        """pytest-cov writes `tests/a.py::Case::test[1]|run`, and coverage.py `a.Case.test`."""
        path, *names = context.partition("|")[0].partition("[")[0].split("::")
        if not names:
            found = find_by_name(path, self._code)
            return (found[0].path, found[0].key) if len(found) == 1 else None
        if not (file := self._placing.test_file(path)):
            return None
        # A test that a class inherits has no definition there.
        found = find_in_file(file, ".".join(names), self._code)
        return file, found[0].key if found else ""
