"""Finds the families of languages, and loads the modules of their folders when they are needed."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from codemem.indexer.family import Dialect as Dialect
from codemem.indexer.family import Family
from codemem.indexer.languages import BUILT_IN
from codemem.indexer.plugins import add_plugins, imported

if TYPE_CHECKING:
    from codemem.indexer.language import Language

FAMILIES: dict[str, Family] = {
    name: import_module(f"codemem.indexer.languages.{name}").FAMILY for name in BUILT_IN
}
PLUGIN_WARNINGS = add_plugins(FAMILIES)
DIALECTS = tuple(dialect for family in FAMILIES.values() for dialect in family.dialects)
BY_LANGUAGE = {dialect.language: dialect for dialect in reversed(DIALECTS)}
_BY_SUFFIX = {suffix: dialect for dialect in DIALECTS for suffix in dialect.suffixes}
_CLAIMS = [(dialect.claims, dialect) for dialect in DIALECTS if dialect.claims]


def dialect_of(path: str, language: str = "") -> Dialect | None:
    """Return the dialect that reads this path, or None when it is not source code.

    A `language` overrules the suffix. See `recognising`.
    """
    last_dot = path.rfind(".")
    by_path = _BY_SUFFIX.get(path[path.rfind(".", 0, last_dot) :]) or _BY_SUFFIX.get(
        path[last_dot:]
    )
    by_path = by_path or next((dialect for claims, dialect in _CLAIMS if claims(path)), None)
    if by_path and language in ("", by_path.language):
        return by_path
    return BY_LANGUAGE.get(language)


@cache
def from_folder(family: str, reference: str) -> Any:
    """Return the `module:attribute` of a family's folder."""
    module, _, attribute = reference.partition(":")
    return imported(f"{FAMILIES[family].package}.{module}", attribute)


def load(dialect: Dialect) -> "Language":
    language: Language = from_folder(dialect.family, dialect.reader)
    return language


def load_family(family: str) -> "Language":
    """Return the language that resolves a family's files."""
    return load(FAMILIES[family].dialects[0])
