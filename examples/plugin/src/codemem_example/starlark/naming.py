from codemem.indexer.facets.naming import NEVER, Naming

NAMING = Naming(
    run_by_language=NEVER,
    run_on_loading=NEVER,
    override_mark="",
    harmless=NEVER,
    computed_lookup=r"\bgetattr\(",
    other_names=(),
    directives=NEVER,
    titles=NEVER,
    exported="public",
    marks_exports=False,
    not_importable=NEVER,
)
