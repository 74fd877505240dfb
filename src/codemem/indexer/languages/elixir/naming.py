from codemem.indexer.facets.naming import NEVER, Naming

NAMING = Naming(
    run_by_language=r"__\w+__|child_spec|start_link|sigil_\w+",
    run_on_loading=NEVER,
    override_mark="",  # `@impl` is optional.
    harmless=r"spec|deprecated",
    computed_lookup=r"\bapply\([^,\n]+,\s*[^:\s]",
    other_names=(),
    directives=NEVER,
    titles=r"\b(?:describe|test) ",
    exported=r"public",
    marks_exports=True,
    not_importable=r"\.exs$",
)
