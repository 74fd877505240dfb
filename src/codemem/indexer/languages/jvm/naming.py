from codemem.indexer.facets.naming import NEVER, Naming

NAMING = Naming(
    run_by_language=(
        r"toString|equals|hashCode|compareTo|finalize|close|iterator|(?:read|write)Object"
        r"|readResolve|writeReplace|serialVersionUID|invoke|component\d+|provideDelegate"
    ),
    run_on_loading=NEVER,
    override_mark=r"@Override|\boverride\b",
    harmless=(
        r"Override|Deprecated|Suppress\w*|SafeVarargs|Nullable|N[ou][nt][Nn]ull|FunctionalInterface"
        r"|Jvm\w+|Throws|OptIn|Composable|Stable|Immutable|VisibleForTesting|TestOnly|\w*Test"
        r"|[GS]etter|\w*(?:Error|Exception)|Serializable|Cloneable"
    ),
    computed_lookup=(
        r"\.get(?:Declared)?(?:Method|Field)\((?!\"\w+\"[,)]|\))|\.get(?:Declared)?Methods\("
        r"|\.(?:declaredM|m)emberFunctions\b"
    ),
    other_names=((r"(?:[gs]et|is)([A-Z]\w*)", r"\1"),),
    directives=NEVER,
    titles=r"@DisplayName\(",
    exported=r"(?!private)",
    marks_exports=True,
    not_importable=NEVER,
)
