from codemem.indexer.facets.naming import NEVER, Naming

NAMING = Naming(
    run_by_language=(
        r"String|GoString|Format|Error|Unwrap|Is|As|(?:Unm|M)arshal\w+|Gob\w+|Scan|Value|LogValue"
        r"|Len|Less|Swap|Push|Pop|ServeHTTP|RoundTrip|Read|Write|Close|Seek|Flush|WriteHeader"
    ),
    run_on_loading="init",
    override_mark=NEVER,
    harmless=r"\w*Mutex|WaitGroup",
    computed_lookup=r"\.(?:Method|Field)ByName\((?!\"\w+\"\))|\.NumMethod\(",
    other_names=(),
    directives=r"//(?:export|go:linkname|go:generate) .*",
    titles=r"\.Run\(",
    exported=r"public",
    marks_exports=True,
    not_importable=r"(?:^|/)internal/",
)
