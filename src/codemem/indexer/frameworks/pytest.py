"""pytest gives a test's parameters their values: from fixtures, and from `parametrize`."""

import re
from collections.abc import Iterator
from posixpath import dirname, join

from codemem.indexer.frameworks.framework import Framework
from codemem.indexer.frameworks.reading import files_of, uses
from codemem.indexer.frameworks.view import Codebase, Expression, File, about_file
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.values import Location, Values, holding, union
from codemem.schema.code import CLASS, TEST, Edge

_MOST_WILDCARDS = 32


class Pytest(Framework):
    methods = frozenset({"param"})

    def parameter(self, file: File, function: str, name: str) -> Values:
        scope = file.scopes[function]
        if not scope.flags & TEST and not _fixture_name(file, scope):
            return ()
        if (cases := _cases(file, scope, name)) is not None:
            return cases
        if any(one.name == name and one.default is not None for one in scope.parameters):
            return ()
        fixture = _find_fixture(file, function, name)
        return _fixture_value(file.codebase, *fixture) if fixture else ()

    def method_result(self, call: Expression) -> Values:
        row = [argument.values for argument in call.arguments] if call.comes_from("pytest.") else []
        return holding(values.TUPLE, *row) if len(row) > 1 else union(row)

    def additions(self, file: File) -> Iterator[Edge]:
        """A test runs the fixtures that it asks for, and its file those that need no asking."""
        has_tests = False
        for span in file.spans if file.is_test or "fixture" in file.path else ():
            scope = file.scopes.get(span.key)
            if scope and (scope.flags & TEST or _fixture_name(file, scope)):
                has_tests |= bool(scope.flags & TEST)
                found = (_find_fixture(file, span.key, name) for name in _asked_for(file, scope))
                yield from uses(span.key, filter(None, found), "dependency", span.line)
        for path in _providers(file) if has_tests else ():
            yield from uses("", _automatic(file.codebase, path), "dependency", 1)


FRAMEWORK = Pytest()


def _asked_for(file: File, function: ir.Scope) -> Iterator[str]:
    yield from (one.name for one in function.parameters if one.mode in ir.BY_NAME)
    decorators = (*function.decorators, *file.scopes[function.parent].decorators)
    for mark in (*map(file.expression, decorators), *file.variable("pytestmark").items):
        if mark.name == "usefixtures":
            yield from (name for argument in mark.arguments for name in argument.literals)


@about_file
def _automatic(file: File) -> tuple[Location, ...]:
    marked = (span for span in file.spans if "autouse=True" in "".join(span.decorators))
    return tuple([(file.path, span.key) for span in marked])


def _cases(file: File, test: ir.Scope, name: str) -> Values | None:
    """Return what `parametrize` passes to a parameter, or None if it does not fill that one."""
    for mark in map(file.expression, test.decorators):
        listed = mark.argument(0, "argnames").literals if mark.name == "parametrize" else []
        names = re.findall(r"\w+", " ".join(listed))
        if name in names and "indirect" not in mark.keywords:
            cases = file.codebase.elements(mark.argument(1, "argvalues").values)
            return _column(file.codebase, cases, names.index(name)) if len(names) > 1 else cases
    return None


def _column(codebase: Codebase, rows: Values, position: int) -> Values:
    found: list[Values] = []
    for row in rows:
        is_tuple = row.kind == values.TUPLE
        found += row.contents[position : position + 1] if is_tuple else [codebase.elements((row,))]
    return union(found)


def _fixture_name(file: File, function: ir.Scope) -> str:
    """Return the name under which a function is a fixture, or ""."""
    for mark in map(file.expression, function.decorators):
        if mark.name.endswith("fixture"):
            return next(iter(mark.keyword("name").literals), function.name)
    return ""


def _find_fixture(file: File, function: str, name: str) -> Location | None:
    """Look in the test's class, its module, then each `conftest.py` above it and their plugins."""
    asker = file.path, function  # A fixture may take the one that it overrides.
    codebase, around = file.codebase, file.scopes[function].parent
    classes = codebase.lineage((file.path, around)) if file.scopes[around].kind == CLASS else ()
    for path, key in classes:
        if (found := dict(_own_fixtures(codebase, path, key)).get(name)) and (path, found) != asker:
            return path, found
    provided = (each for path in _providers(file) for each in _provided(codebase, path, name))
    return next((fixture for fixture in provided if fixture != asker), None)


def _providers(file: File) -> Iterator[str]:
    paths, folder = [file.path], file.path
    while folder:
        folder = dirname(folder)
        if conftest := file.codebase.module_file(join(folder, "conftest")):
            paths.append(conftest)
    yield from paths
    for path in paths:
        yield from _plugins(file.codebase, path)


@about_file
def _plugins(file: File) -> tuple[str, ...]:
    listed = file.variable("pytest_plugins").literals
    return files_of(file, (module for plugin in listed for module in file.imported(plugin)))


@about_file
def _provided(file: File, name: str) -> tuple[Location, ...]:
    """Return the fixture that a file defines or imports."""
    codebase, paths = file.codebase, [file.path]
    for path in paths:
        if key := dict(_own_fixtures(codebase, path, "")).get(name):
            return ((path, key),)
        if len(paths) < _MOST_WILDCARDS:
            paths += [other for other in _imported_whole(codebase, path) if other not in paths]
    for kind, origin, key, _ in codebase.top_level(file.path, name):
        if kind == values.FUNCTION and (key, key) in _own_fixtures(codebase, origin, ""):
            return ((origin, key),)
    return ()


@about_file
def _imported_whole(file: File) -> tuple[str, ...]:
    wildcards = reversed(file.imported_whole())
    return files_of(file, (module for wildcard in wildcards for module in wildcard.values))


@about_file
def _own_fixtures(file: File, around: str) -> tuple[tuple[str, str], ...]:
    """Return the name and key of each fixture in a class, or at the top level of a file."""
    inside = [(key, scope) for key, scope in file.scopes.items() if scope.parent == around]
    return tuple([(name, key) for key, scope in inside if (name := _fixture_name(file, scope))])


@about_file
def _fixture_value(file: File, key: str) -> Values:
    yields = key in file.scopes and file.scopes[key].flags & ir.GENERATOR
    return file.codebase.elements(file.result_of(key)) if yields else file.result_of(key)
