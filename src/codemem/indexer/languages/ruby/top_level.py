from codemem.indexer.facets.top_level import HASH_REMARKS, TopLevel

TOP_LEVEL = TopLevel(
    remarks=HASH_REMARKS,
    imports=(r"^(?P<source>require(?:_relative)? ['\"].*?['\"])(?P<items>)$",),
)
