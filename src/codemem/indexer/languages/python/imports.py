"""Finds the module that an import means, even in a project whose root is itself a package.

The root folder's name cannot say what that package is called: a clone may have any. Nor can one
import that happens to fit, since a Django app has a `urls.py` and imports `django.urls`. So all the
imports that start with a name are weighed together.
"""

from collections.abc import Iterator
from sys import stdlib_module_names

from codemem.indexer.inference.engine import Engine, Entry, Unit, declared
from codemem.indexer.inference.memo import PROJECT, query_or
from codemem.indexer.languages.python.layout import (
    module_file,
    module_place,
    root_is_package,
    submodule,
)

# What an import counts for, by how well it fits the files under the root.
_FITS_NAME, _FITS_MODULE, _FITS_NOTHING = 2, 1, -3
_ENOUGH = 2


def find_module(engine: Engine, importer: str, specifier: str) -> str | None:
    """Return the place of the module that a file means by `a.b` or `..a`."""
    place = module_place(engine, importer.rpartition("/")[0], specifier)
    if place is not None:
        # `import json` in a script called json.py means the library.
        return None if f"{place}.py" == importer and "." not in specifier else place
    package, _, rest = specifier.partition(".")
    if root_is_package(engine) and _names_the_root(engine, PROJECT, package):
        return module_place(engine, "", f".{rest}")
    return None


def absolute_imports(unit: Unit) -> Iterator[Entry]:
    for statement in unit.code.imports:
        package, _, rest = statement.specifier.partition(".")
        if package and package not in stdlib_module_names:
            for name in statement.names or ("*",):
                yield ("imports from", package), (rest, name, unit.path)


@query_or(False)
def _names_the_root(engine: Engine, _: str, package: str) -> bool:
    weights: dict[tuple[str, str], int] = {}
    for module, name, importer in declared(engine, "imports from", package):
        weight = _weigh(engine, module, name, importer)
        weights[module, name] = min(weight, weights.get((module, name), weight))
    return sum(weights.values()) >= _ENOUGH


def _weigh(engine: Engine, module: str, name: str, importer: str) -> int:
    place = module_place(engine, "", f".{module}")
    if place is None:
        return _FITS_NOTHING
    inner = submodule(engine, place, name)
    path = module_file(engine, inner or place)
    if path == importer:
        return _FITS_NOTHING
    if inner or name == "*":
        return _FITS_MODULE if inner or place else 0
    return _FITS_NAME if path and _may_bind(engine, path, name) else _FITS_NOTHING


@query_or(False)
def _may_bind(engine: Engine, path: str, name: str) -> bool:
    unit = engine.unit(path)
    return name in unit.scopes[""].names or bool(unit.code.wildcards)
