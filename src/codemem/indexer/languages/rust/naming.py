from codemem.indexer.facets.naming import NEVER, Naming

NAMING = Naming(
    run_by_language=r"fmt|drop|deref(?:_mut)?",
    run_on_loading=NEVER,
    override_mark=r"(?ms)\Apublic (?:.*^)?\s+(?:async |unsafe )*fn\b",
    harmless=(
        r"inline|derive|allow|expect|warn|deny|cfg|cfg_attr|doc|must_use|deprecated|cold|repr"
        r"|track_caller|non_exhaustive|Send|Sync|Copy|Eq|Sized"
    ),
    computed_lookup=r"\[<\s*(?P<head>\w*+)[^>\n]{0,80}?(?P<tail>\w*+)\s*>\]",
    other_names=(),
    directives=NEVER,
    titles=NEVER,
    exported=r"public|.*\bextern\b",
    marks_exports=True,
    not_importable=NEVER,
)
