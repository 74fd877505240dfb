from codemem.indexer.facets.naming import NEVER, Naming

NAMING = Naming(
    run_by_language=r"fmt|drop|deref(?:_mut)?",
    run_on_loading=NEVER,
    may_override=r"(?m)^\s*(?:async |unsafe )*fn\b",
    computed_lookup=NEVER,
    other_names=(),
    has_bare_members=False,
    directives=NEVER,
    titles=NEVER,
    exported=r"^\s*(?:pub|extern)\s",
)
