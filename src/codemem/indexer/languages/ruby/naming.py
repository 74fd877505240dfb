from codemem.indexer.facets.naming import NEVER, Naming

NAMING = Naming(
    run_by_language=(
        r"to_\w+|inspect|each|call|hash|eql\?|coerce|method_missing|const_missing|inherited"
        r"|respond_to_missing\?|included|extended|prepended|initialize_\w+|marshal_\w+|\W+"
    ),
    run_on_loading=NEVER,
    override_mark="",
    harmless=r"\w*Error",
    computed_lookup=(
        r"\b(?:(?:public_)?send|__send__|try!?|const_get)[( ](?!:\w|[\"']\w+[\"'])"
        r"|\bmethod\((?!:\w)|\.(?:safe_)?constantize\b"
    ),
    other_names=(),
    directives=NEVER,
    titles=r"\b(?:describe|it|test|context|specify|scenario|feature)[( ]",
    exported=r"public",
    marks_exports=True,
    not_importable=NEVER,
)
