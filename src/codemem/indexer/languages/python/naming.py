from codemem.indexer.facets.naming import NEVER, Naming

NAMING = Naming(
    run_by_language=r"__(?!init__|new__|call__)\w+__|_missing_|_generate_next_value_",
    run_on_loading=NEVER,
    override_mark="",
    harmless=(
        r"property|\w+method|cached?(?:_property)?|lru_cache|wraps|(?:async)?contextmanager"
        r"|override|overload|final|dataclass|deprecated|total_ordering|[gs]etter|deleter|atomic"
        r"|patch\w*|runtime_checkable|unique|skip\w*|parametrize"
        r"|\w*(?:Error|Exception|Warning|Enum|Flag|Tuple|Dict)|str|int|dict|list|set|tuple"
    ),
    computed_lookup=(
        r"\b(?:getattr\([^,\n]+,|(?:globals|locals|vars)\(\w*\)(?:\[|\.get\()|__dict__\["
        r"|methodcaller\(|attrgetter\()(?!\s*[\"']\w+[\"']\s*[,)\]])|\bgetmembers\("
    ),
    other_names=(),
    directives=NEVER,
    titles=NEVER,
    exported=r"public",
    marks_exports=False,
    not_importable=NEVER,
)
