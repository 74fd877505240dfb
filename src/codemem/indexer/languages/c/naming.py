from codemem.indexer.facets.naming import NEVER, Naming

NAMING = Naming(
    run_by_language=r"operator\b.*|~.*|begin|end",
    run_on_loading=r"(?s).*(?:\(\( ?|gnu::)_*(?:con|de)structor.*",
    override_mark=r"\b(?:override|final)\b",
    harmless=r"nodiscard|deprecated|noreturn|maybe_unused",
    computed_lookup=(
        r"\b(?:dlsym|GetProcAddress)\([^,\n]+,(?!\s*\"\w+\"\))"
        r"|\b(?=(?P<head>\w++) ?## ?(?P<tail>\w+))"
    ),
    other_names=(),
    directives=NEVER,
    titles=NEVER,
    exported=r"(?!private)",
    marks_exports=True,
    not_importable=NEVER,
)
