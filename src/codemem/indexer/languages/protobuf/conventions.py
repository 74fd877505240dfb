from codemem.indexer.facets.conventions import PLAIN

CONVENTIONS = {"protobuf": PLAIN}
