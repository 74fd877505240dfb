from codemem.indexer.facets.top_level import HASH_REMARKS, TopLevel

TOP_LEVEL = TopLevel(
    remarks=HASH_REMARKS,
    imports=(
        r"^[ \t]*from (?P<source>\S+) import (?P<items>\([^)]*\)|[^;\n]*)",
        r"^[ \t]*import (?P<items>[^;\n]*)",
        r"^(?P<source>__all__) = [\[(](?P<items>[\w\s,'\"]*)[\])]",
    ),
)
