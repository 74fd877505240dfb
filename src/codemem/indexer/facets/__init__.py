"""What the rest of codemem may ask about a family of languages, beside reading its files.

Each module here is one facet: a type, and a `Facet` named as the module is. A family answers with
a module of that name in its folder, which holds a value of that type under the name in capitals:

    facets/conventions.py          CONVENTIONS = LanguageFacet[Conventions]("conventions")
    languages/go/conventions.py    CONVENTIONS = {"go": Conventions(...)}
    whoever asks                   CONVENTIONS.of_language(dialect.language)

Nothing has a default. A family that has no such module says so in `lacks`.
"""

from collections.abc import Mapping
from typing import Generic, TypeVar

from codemem.indexer.registry import BY_LANGUAGE, FAMILIES, from_folder

Answer = TypeVar("Answer")


class Facet(Generic[Answer]):
    def __init__(self, name: str) -> None:
        self.name = name
        self._reference = f"{name}:{name.upper()}"

    def of(self, family: str) -> Answer:
        """For a facet that no family may lack."""
        answer: Answer = from_folder(family, self._reference)
        return answer

    def if_any(self, family: str) -> Answer | None:
        return None if self.name in FAMILIES[family].lacks else self.of(family)

    def by_family(self) -> dict[str, Answer]:
        """Load the answer of every family that has one."""
        having = (name for name, family in FAMILIES.items() if self.name not in family.lacks)
        return {name: self.of(name) for name in having}


class LanguageFacet(Facet[Mapping[str, Answer]]):
    """One that no family may lack, with an answer for each of its languages."""

    def of_language(self, language: str) -> Answer:
        return self.of(BY_LANGUAGE[language].family)[language]

    def all(self) -> list[Answer]:
        return [answer for family in FAMILIES for answer in self.of(family).values()]
