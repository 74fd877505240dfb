from codemem.indexer.facets.top_level import SLASH_REMARKS, TopLevel

TOP_LEVEL = TopLevel(
    remarks=SLASH_REMARKS,
    imports=(r"^(?P<source>import|package) (?P<items>[^;\n]*);?",),
)
