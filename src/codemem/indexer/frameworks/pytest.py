"""pytest gives a test's parameters their values: from fixtures, and from `parametrize`."""

import re
from collections.abc import Iterator
from posixpath import dirname, join

from codemem.indexer.frameworks.reading import uses
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.classes import lineage
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.framework import Framework
from codemem.indexer.inference.functions import NO_ARGUMENTS, result
from codemem.indexer.inference.literals import items, texts
from codemem.indexer.inference.members import elements
from codemem.indexer.inference.memo import query
from codemem.indexer.inference.names import file_member
from codemem.indexer.inference.values import Location, Value, Values, holding, union
from codemem.indexer.languages.python.imports import find_module
from codemem.indexer.languages.python.layout import module_file
from codemem.schema.code import CLASS, TEST, Edge

_MOST_WILDCARDS = 32


class Pytest(Framework):
    def parameter(self, engine: Engine, unit: Unit, function: str, name: str) -> Values:
        scope = unit.scopes[function]
        if not scope.flags & TEST and not _fixture_name(unit, scope):
            return ()
        if (cases := _cases(engine, unit, scope, name)) is not None:
            return cases
        if any(one.name == name and one.default is not None for one in scope.parameters):
            return ()
        fixture = _find_fixture(engine, unit, function, name)
        return _fixture_value(engine, *fixture) if fixture else ()

    def external_call(self, engine: Engine, unit: Unit, name: str, call: ir.Call) -> Values:
        if name != "pytest.param":
            return ()
        row = [engine.evaluate(unit, argument) for argument in call.arguments]
        return holding(values.TUPLE, *row) if len(row) > 1 else union(row)

    def additions(self, engine: Engine, unit: Unit) -> Iterator[Edge]:
        """A test runs the fixtures that it asks for, and its file those that need no asking."""
        has_tests = False
        for span in unit.spans if engine.rules.is_test(unit.path) or "fixture" in unit.path else ():
            scope = unit.scopes.get(span.key)
            if scope and (scope.flags & TEST or _fixture_name(unit, scope)):
                has_tests |= bool(scope.flags & TEST)
                found = (_find_fixture(engine, unit, span.key, n) for n in _asked_for(unit, scope))
                yield from uses(span.key, filter(None, found), "dependency", span.line)
        for path in _providers(engine, unit.path) if has_tests else ():
            yield from uses("", ((path, key) for key in _automatic(engine, path)), "dependency", 1)


FRAMEWORK = Pytest()


def _asked_for(unit: Unit, function: ir.Scope) -> Iterator[str]:
    yield from (one.name for one in function.parameters if one.mode in ir.BY_NAME)
    marks = (*function.decorators, *unit.scopes[function.parent].decorators)
    for index in (*marks, *items(unit, unit.scopes[""].names.get("pytestmark", ir.UNKNOWN))):
        if isinstance(mark := unit.expressions[index], ir.Call):
            named = mark.arguments if unit.written_name(index) == "usefixtures" else ()
            yield from (name for argument in named for name in texts(unit, argument))


@query
def _automatic(engine: Engine, path: str) -> tuple[str, ...]:
    marked = (span for span in engine.unit(path).spans if span.decorators)
    return tuple([span.key for span in marked if "autouse=True" in "".join(span.decorators)])


def _cases(engine: Engine, unit: Unit, test: ir.Scope, name: str) -> Values | None:
    """Return what `parametrize` passes to a parameter, or None if it does not fill that one."""
    for index in test.decorators:
        mark = unit.expressions[index]
        if not isinstance(mark, ir.Call) or unit.written_name(index) != "parametrize":
            continue
        names = re.findall(r"\w+", " ".join(texts(unit, mark.argument(0, "argnames"))))
        if name in names and "indirect" not in dict(mark.keywords):
            cases = elements(engine, engine.evaluate(unit, mark.argument(1, "argvalues")))
            return _column(engine, cases, names.index(name)) if len(names) > 1 else cases
    return None


def _column(engine: Engine, rows: Values, position: int) -> Values:
    found: list[Values] = []
    for row in rows:
        is_tuple = row.kind == values.TUPLE
        found += row.contents[position : position + 1] if is_tuple else [elements(engine, (row,))]
    return union(found)


def _fixture_name(unit: Unit, function: ir.Scope) -> str:
    """Return the name under which a function is a fixture, or ""."""
    for index in function.decorators:
        if unit.written_name(index).endswith("fixture"):
            mark = unit.expressions[index]
            renamed = texts(unit, mark.argument(None, "name")) if isinstance(mark, ir.Call) else []
            return next(iter(renamed), function.name)
    return ""


def _find_fixture(engine: Engine, unit: Unit, function: str, name: str) -> Location | None:
    """Look in the test's class, its module, then each `conftest.py` above it and their plugins."""
    asker = unit.path, function  # A fixture may take the one that it overrides.
    around = unit.scopes[function].parent
    classes = lineage(engine, unit.path, around) if unit.scopes[around].kind == CLASS else ()
    for path, key in classes:
        if (found := dict(_own_fixtures(engine, path, key)).get(name)) and (path, found) != asker:
            return path, found
    for path in _providers(engine, unit.path):
        for fixture in _provided(engine, path, name):
            if fixture != asker:
                return fixture
    return None


def _providers(engine: Engine, path: str) -> Iterator[str]:
    files, folder = [path], path
    while folder:
        folder = dirname(folder)
        if conftest := module_file(engine, join(folder, "conftest")):
            files.append(conftest)
    yield from files
    for file in files:
        yield from _plugins(engine, file)


@query
def _plugins(engine: Engine, path: str) -> tuple[str, ...]:
    unit = engine.unit(path)
    listed = texts(unit, unit.scopes[""].names.get("pytest_plugins", ir.UNKNOWN))
    places = filter(None, (find_module(engine, path, plugin) for plugin in listed))
    return tuple(filter(None, (module_file(engine, place) for place in places)))


@query
def _provided(engine: Engine, path: str, name: str) -> tuple[Location, ...]:
    """Return the fixture that a file defines or imports."""
    files = [path]
    for file in files:
        if key := dict(_own_fixtures(engine, file, "")).get(name):
            return ((file, key),)
        if len(files) < _MOST_WILDCARDS:
            files += [other for other in _imported_whole(engine, file) if other not in files]
    for kind, origin, key, _ in file_member(engine, path, name):
        if kind == values.FUNCTION and (key, key) in _own_fixtures(engine, origin, ""):
            return ((origin, key),)
    return ()


@query
def _imported_whole(engine: Engine, path: str) -> tuple[str, ...]:
    unit = engine.unit(path)
    modules = [module for one in unit.code.wildcards[::-1] for module in engine.evaluate(unit, one)]
    files = [module_file(engine, one.path) for one in modules if one.kind == values.MODULE]
    return tuple(filter(None, files))


@query
def _own_fixtures(engine: Engine, path: str, around: str) -> tuple[tuple[str, str], ...]:
    """Return the name and key of each fixture in a class, or at the top level of a file."""
    unit = engine.unit(path)
    inside = [(key, scope) for key, scope in unit.scopes.items() if scope.parent == around]
    return tuple([(name, key) for key, scope in inside if (name := _fixture_name(unit, scope))])


@query
def _fixture_value(engine: Engine, path: str, key: str) -> Values:
    unit = engine.unit(path)
    returned = result(engine, unit, Value(values.FUNCTION, path, key), NO_ARGUMENTS)
    yields = key in unit.scopes and unit.scopes[key].flags & ir.GENERATOR
    return elements(engine, returned) if yields else returned
