"""How each language of a family is hashed. Anchors depend on it: see `indexer.normal_form`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from codemem.indexer.facets import Facet
from codemem.indexer.registry import BY_LANGUAGE

if TYPE_CHECKING:
    from codemem.indexer.normal_form.tokens import NormalForm

NORMAL_FORM = Facet[Mapping[str, "NormalForm"]]("normal_form")


def normal_form_of(language: str) -> "NormalForm":
    return NORMAL_FORM.of(BY_LANGUAGE[language].family)[language]
