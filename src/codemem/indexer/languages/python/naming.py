from codemem.indexer.facets.naming import NEVER, Naming

NAMING = Naming(
    run_by_language=r"__(?!init__|new__|call__)\w+__|_missing_|_generate_next_value_",
    run_on_loading=NEVER,
    may_override=r"\bdef [^\W_]",
    computed_lookup=(
        r"\b(?:getattr\([^,\n]+,|(?:globals|locals|vars)\(\w*\)(?:\[|\.get\()|__dict__\["
        r"|methodcaller\(|attrgetter\()(?!\s*[\"']\w+[\"']\s*[,)\]])|\bgetmembers\("
    ),
    other_names=(),
    has_bare_members=False,
    directives=NEVER,
    titles=NEVER,
    exported=r"^\s*(?:(?:async\s+)?def\s+|class\s+)?+[^\W_]",
)
