"""Maps a report's paths and lines to the project's files and functions."""

import ast
import posixpath
import re
import warnings
from collections.abc import Iterator
from functools import cache

from codemem.code.manifests import manifests_in
from codemem.code.source_file import SourceFile
from codemem.code.view import CodeView
from codemem.linker.names import find_by_name, find_in_file
from codemem.schema.code import FUNCTION, Definition
from codemem.schema.coverage import FileCoverage
from codemem.store.state_tables.coverage_rows import CoverageRow
from codemem.sync.coverage.keeping import text_hash
from codemem.sync.coverage.reports import Report

_INSTALLED = r"/(?:site-packages|dist-packages|node_modules)/"


def project_paths(report: Report, code: CodeView) -> dict[str, str]:
    """Return the report's spelling of each file of ours. It may come from another machine."""
    modules = dict(_module_prefixes(code))
    found: dict[str, str] = {}
    for written in sorted(report, key=len, reverse=True):
        path = posixpath.normpath(written.replace("\\", "/"))
        for module in sorted(modules, key=len, reverse=True):
            path = modules[module] + path[len(module) :] if path.startswith(module) else path
        if ours := _same_file(path, code):
            found[ours] = written
    return found


def _same_file(path: str, code: CodeView) -> str | None:
    """One of the two paths must end with the other."""
    files, is_installed = code.catalog.files, re.search(_INSTALLED, path)
    named = files.are_tests(files.paths_named(posixpath.basename(path)))
    whole = [
        ours
        for ours in named
        if f"/{path}".endswith("/" + ours.removeprefix("src/"))
        and ("/" in ours or not is_installed)
    ]
    longer = [ours for ours in named if ours.endswith("/" + path.lstrip("./"))]
    return max(whole, key=len) if whole else longer[0] if len(longer) == 1 else None


def _module_prefixes(code: CodeView) -> Iterator[tuple[str, str]]:
    for _, manifest in manifests_in(code.workspace, code.catalog.files.paths_matching):
        if manifest.prefixes_paths:
            yield f"{manifest.name}/", f"{manifest.folder}/".lstrip("/")


class Functions:
    def __init__(self, code: CodeView) -> None:
        self._code = code
        self._test_named = cache(self._find_test)

    def measure(self, path: str, covered: FileCoverage, *, is_newer: bool) -> Iterator[CoverageRow]:
        """With `is_newer`, the file was written after the report, whose lines may have moved."""
        if not (file := self._code.source_file(path)):
            return
        is_old = is_newer or max(covered.ran, default=0) > file.source.count(b"\n") + 1
        runnable = _statements(file) if covered.runnable is None else covered.runnable
        for function in (each for each in file.definitions if each.kind == FUNCTION):
            if lines := _own_lines(function, runnable):
                contexts = {name for line in lines for name in covered.contexts.get(line, ())}
                tests = sorted({test for test in map(self._test_named, contexts) if test})
                version = "" if is_old else text_hash(file, function)
                yield CoverageRow(
                    path, function.key, version, len(lines & covered.ran), len(lines), tests
                )

    def _find_test(self, context: str) -> tuple[str, str] | None:
        """pytest-cov writes `tests/a.py::Case::test[1]|run`, and coverage.py `a.Case.test`."""
        path, *names = context.partition("|")[0].partition("[")[0].split("::")
        if names:
            file = _same_file(path, self._code)
            # A test that a class inherits has no definition there.
            return (
                (file, "".join(p.key for p in find_in_file(file, ".".join(names), self._code)[:1]))
                if file
                else None
            )
        found = find_by_name(path, self._code)
        return (found[0].path, found[0].key) if len(found) == 1 else None


def _own_lines(function: Definition, runnable: set[int]) -> set[int]:
    """The line of its name runs when it is defined, so it counts only if there is no other."""
    body = runnable.intersection(range(function.line + 1, function.last_line + 1))
    return body or (runnable & {function.line} if function.last_line == function.line else set())


def _statements(file: SourceFile) -> set[int]:
    """coverage.py's data file lists what ran, and leaves the rest to the source."""
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(file.source)))
    except (SyntaxError, ValueError, RecursionError):
        return set()
    return {node.lineno for node in nodes if isinstance(node, ast.stmt) and not _does_nothing(node)}


def _does_nothing(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Expr):
        return isinstance(statement.value, ast.Constant)
    is_declaration = isinstance(statement, ast.AnnAssign) and statement.value is None
    return is_declaration or isinstance(statement, ast.Global | ast.Nonlocal)
