from codemem.indexer.facets.conventions import PLAIN

CONVENTIONS = {"sql": PLAIN}
