from codemem.indexer.facets.top_level import SLASH_REMARKS, TopLevel

TOP_LEVEL = TopLevel(
    remarks=SLASH_REMARKS,
    imports=(
        r"^[ \t]*(?:import|export)\s(?P<items>[\w\s{},*$]+?)from (?P<source>['\"].*?['\"]);?",
        r"^(?P<source>export|module\.exports =) \{(?P<items>[\w\s,$]*)\};?$",
        r"^(?:const |exports\.)(?P<items>[\w$]+|\{[\w\s,:$]*\}) = (?P<source>require\([^()]*\));?$",
    ),
)
