from codemem.indexer.facets.top_level import HASH_REMARKS, TopLevel

TOP_LEVEL = TopLevel(HASH_REMARKS, imports=(r'^load\(\s*(?P<source>"[^"]*"),(?P<items>[^()]*)\)',))
