from codemem.indexer.facets.conventions import PLAIN

CONVENTIONS = {"graphql": PLAIN}
