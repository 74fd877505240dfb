"""How each language of a family is hashed. Anchors depend on it: see `indexer.normal_form`."""

from typing import TYPE_CHECKING

from codemem.indexer.facets import LanguageFacet

if TYPE_CHECKING:
    from codemem.indexer.normal_form.tokens import NormalForm  # noqa: F401

NORMAL_FORM = LanguageFacet["NormalForm"]("normal_form")
