from codemem.indexer.facets.top_level import SLASH_REMARKS, TopLevel

# An import brings in names that it does not spell, so none is harmless.
TOP_LEVEL = TopLevel(remarks=SLASH_REMARKS, imports=())
