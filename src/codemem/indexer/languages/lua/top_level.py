from codemem.indexer.facets.top_level import TopLevel

TOP_LEVEL = TopLevel(
    remarks=r"^[ \t]*--(?!\[=*\[|\]).*",  # `--[[` may switch code off.
    imports=(r"^local (?P<items>\w+) = require[ (]*(?P<source>[\"'][\w./-]+[\"'])\)?$",),
)
