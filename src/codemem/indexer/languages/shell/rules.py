"""How a script's commands are found: in what it sources, and else by a telling name."""

import re

from codemem.indexer.generic import operations
from codemem.indexer.generic.resolution.modules import about_paths, top_names
from codemem.indexer.generic.resolution.outside import outside
from codemem.indexer.generic.resolution.packages import PackageRules
from codemem.indexer.generic.spelling import FILE
from codemem.indexer.inference.engine import Engine, Unit, declared
from codemem.indexer.inference.memo import query
from codemem.indexer.inference.values import Values

# Not `git` or `docker-compose`: a function of such a name wraps the program for its own script.
_TELLING = re.compile(r"[_:]|[a-z][A-Z]|-.*-")


class ShellRules(PackageRules):
    shares_folder = has_extensions = sees_tests = False

    def included(self, origin: str, specifier: str) -> list[str]:
        """Where a path starts is seldom written, and Bats adds a suffix."""
        for relative in (specifier, f"{specifier}.bash"):
            end = re.sub(r"^(?:\.+/)+", "", relative)
            if found := self.files.beside(origin, relative) or self.files.find(origin, end):
                return found
        return []

    def definers(self, engine: Engine, origin: str, full_name: str) -> list[tuple[str, str]]:
        rows = declared(engine, "name", full_name)
        if sourced := [row for row in rows if row[0] in _sourced(engine, origin)]:
            return sourced
        anywhere = super().definers(engine, origin, full_name)
        return anywhere if len(anywhere) == 1 and _TELLING.search(full_name) else []

    def root(self, engine: Engine, unit: Unit, name: str) -> Values:
        return outside(name)

    def passed_over(self, engine: Engine, unit: Unit) -> set[str]:
        """A call into a file that is not seen to be sourced is a guess."""
        commands = {each.name for each in unit.expressions if isinstance(each, operations.Global)}
        rows = (
            self.definers(engine, unit.path, name) for name in commands - top_names(unit).keys()
        )
        return {path for found in rows for path, _ in found} - set(_sourced(engine, unit.path))


@query
def _sourced(engine: Engine, path: str) -> tuple[str, ...]:
    found = [path]
    for script in found:
        found += [each for each in _sourced_directly(engine, script) if each not in found]
    return tuple(found)


@query
def _sourced_directly(engine: Engine, path: str) -> tuple[str, ...]:
    assert isinstance(engine.rules, ShellRules)
    specifiers = (each.specifier.removeprefix(FILE) for each in engine.unit(path).code.imports)
    included = engine.rules.included
    return tuple([p for each in specifiers for p in about_paths(engine, included, path, each)])
