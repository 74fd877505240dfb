"""How a family of languages declares itself, in the `__init__.py` of its folder.

Every command reads these declarations, so they import no grammar and nothing else that is slow.
"""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple


class Dialect(NamedTuple):
    """One grammar, and the files that it reads."""

    language: str  # CodeFile.language
    reader: str  # `module:attribute` in the family's folder: a `language.Language`.
    suffixes: tuple[str, ...]  # The usual one first.
    file_names: tuple[str, ...] = ()  # Of files without a suffix.
    interpreters: tuple[str, ...] = ()  # As a `#!` line names them, without a version.
    claims: Callable[[str], bool] | None = None  # Asked of paths whose suffix no dialect has.
    is_embedded: bool = False  # Its code sits in another format: no part of a file parses alone.
    is_pinned_as_text: bool = False  # A memory on the whole file notices any change to it.
    is_masked_as_text: bool = False  # A bare word after `password =` may be the password.
    strings: tuple[str, ...] = ()  # Those without plain quotes, from `text.string_forms`.
    is_schema: bool = False  # It declares what other languages use. See `indexer.schemas`.
    unwrapper: str = ""  # `module:function` from a file's text to its code, or to a ValueError.
    family: str = ""  # Filled in by `Family`.


class KnownFramework(NamedTuple):
    """A framework, which is loaded only in a project that imports it."""

    module: str  # It holds a `FRAMEWORK`. A leading dot stands for `codemem.indexer.frameworks`.
    imports: str  # A regular expression for the packages that show it to be in use.
    # Two more, for what reading a file must keep although it has no bearing on types:
    calls: str = ""  # The names of calls that are told from equal ones, and whose end is known.
    types: str = ""  # The types of parameters that are known by their place, as routers are.
    family: str = ""  # Given by a plugin that adds it to a family.


class Family:
    """Languages that are resolved together, by the reader of the first dialect."""

    def __init__(
        self,
        name: str,
        package: str,
        *,
        dialects: Iterable[Dialect],
        manifests: tuple[str, ...],
        frameworks: Iterable[KnownFramework],
        lacks: tuple[str, ...],
    ) -> None:
        self.name = name
        self.package = package  # Its folder, as Python imports it.
        self.dialects = tuple(dialect._replace(family=name) for dialect in dialects)
        self.manifests = manifests  # Patterns for the names of files that bear on resolution.
        self.frameworks = tuple(frameworks)
        self.lacks = lacks  # The names of the `facets` that its folder has no module for.

    @cached_property
    def kept_calls(self) -> re.Pattern[str]:
        return re.compile(_any_of(known.calls for known in self.frameworks))

    @cached_property
    def kept_types(self) -> re.Pattern[str]:
        return re.compile(rf"\b(?:{_any_of(known.types for known in self.frameworks)})$")


def schema_family(package: str, dialect: Dialect) -> Family:
    """Declare a schema's language, which has no packages and no tests of its own."""
    return Family(
        dialect.language,
        package,
        dialects=[dialect._replace(is_schema=True, is_pinned_as_text=True)],
        manifests=(),
        frameworks=[],
        lacks=("borders", "manifests", "registry", "testing"),
    )


def _any_of(patterns: Iterable[str]) -> str:
    return "|".join(filter(None, patterns)) or "(?!)"
