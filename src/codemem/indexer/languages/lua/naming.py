from codemem.indexer.facets.naming import NEVER, Naming

NAMING = Naming(
    run_by_language=r"__\w+",
    run_on_loading=NEVER,
    override_mark="",
    harmless=NEVER,
    computed_lookup=r"\b_G\[(?![\"']\w+[\"']\])|\w\[[^\]\n]+\]\(",
    other_names=(),
    directives=NEVER,
    titles=r"\b(?:describe|it|test)\(",
    exported=r"public",
    marks_exports=True,
    not_importable=NEVER,
)
