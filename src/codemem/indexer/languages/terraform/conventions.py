from codemem.indexer.facets.conventions import PLAIN

CONVENTIONS = {"terraform": PLAIN}
