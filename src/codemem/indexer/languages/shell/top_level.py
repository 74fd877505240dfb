from codemem.indexer.facets.top_level import HASH_REMARKS, TopLevel

TOP_LEVEL = TopLevel(remarks=HASH_REMARKS, imports=())  # To source a script is to run it.
