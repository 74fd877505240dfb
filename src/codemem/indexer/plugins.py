"""Lets installed packages add to the families of languages, and to their frameworks."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from codemem.indexer.family import Family, KnownFramework
from codemem.schema.errors import CodememError
from codemem.workspace.plugins import entry_points


def add_plugins(families: dict[str, Family]) -> list[str]:
    """Add those that are sound, and return a warning for each of the others."""
    declared: dict[str, object] = {}
    warnings: list[str] = []
    for entry in entry_points():
        with _noting_failure(entry.value, warnings):
            declared[entry.value] = entry.load()
    # Families go first, since a framework may be for one of them.
    for name in sorted(declared, key=lambda name: not isinstance(declared[name], Family)):
        with _noting_failure(name, warnings):
            _add(declared[name], families)
    return warnings


def imported(module: str, attribute: str) -> Any:
    """Load a part of a family or a framework. If that fails in a plugin, say whose fault it is."""
    try:
        return getattr(import_module(module), attribute)
    except Exception as error:
        if module.startswith("codemem."):
            raise
        problem = f"The plugin's module {module} cannot be loaded ({_described(error)})."
        raise CodememError(f"{problem} Mend or uninstall its package.") from error


@contextmanager
def _noting_failure(plugin: str, warnings: list[str]) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        problem = f"The plugin {plugin} is left out ({_described(error)})."
        warnings.append(f"{problem} Mend or uninstall its package.")


def _described(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"


def _add(declared: object, families: dict[str, Family]) -> None:
    if isinstance(declared, Family):
        _check(declared, families)
        families[declared.name] = declared
    elif isinstance(declared, KnownFramework) and declared.family in families:
        for pattern in (declared.imports, declared.calls, declared.types):
            re.compile(pattern)
        families[declared.family].frameworks += (declared,)
    else:
        raise TypeError("it is neither a Family, nor a KnownFramework of a known family")


def _check(family: Family, others: dict[str, Family]) -> None:
    """A plugin may take no file from another family: anchors depend on who reads a file."""
    if taken := _claims(family) & {claim for other in others.values() for claim in _claims(other)}:
        raise ValueError(f"{', '.join(sorted(taken))} is read already")
    modules = os.listdir(os.path.join(os.path.dirname(__file__), "facets"))
    for facet in sorted(os.path.splitext(name)[0] for name in modules if not name.startswith("_")):
        if facet not in family.lacks and not find_spec(f"{family.package}.{facet}"):
            raise ValueError(f"it has no module {facet}, and does not say that it lacks one")


def _claims(family: Family) -> set[str]:
    claims = {family.name}
    for dialect in family.dialects:
        claims.update(
            [dialect.language], dialect.suffixes, dialect.file_names, dialect.interpreters
        )
    return claims
