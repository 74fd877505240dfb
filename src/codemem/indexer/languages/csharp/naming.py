from codemem.indexer.facets.naming import NEVER, Naming

NAMING = Naming(
    run_by_language=(
        r"ToString|Equals|GetHashCode|Dispose(?:Async)?|Get(?:Async)?Enumerator|GetAwaiter"
        r"|Deconstruct|operator\b.*|~.*|this"
    ),
    run_on_loading=NEVER,
    override_mark=r"\boverride\b",
    harmless=r"Obsolete|Flags|Pure|MethodImpl|SuppressMessage|NotNull\w*|\w*Exception",
    computed_lookup=r"\.(?:Get(?:Method|Property|Field)|InvokeMember)\((?!\"\w+\"[,)])|\.GetMethods\(",
    other_names=((r"(\w+)(?:Attribute|Async)", r"\1"),),
    directives=NEVER,
    titles=r"\bDisplayName\s*=\s*",
    exported=r"(?!private)",
    marks_exports=True,
    not_importable=NEVER,
)
