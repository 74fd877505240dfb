from codemem.indexer.facets.naming import Naming

NAMING = Naming(
    run_by_language=r"__(?!construct)\w+",
    run_on_loading=r"__autoload",
    may_override=r"^(?!.*\bstatic\b)",
    computed_lookup=r"->\{|(?:->|::)\$\w+\(|\bcall_user_func(?:_array)?\(|\[\$this,\s*(?![\"']\w+[\"']\])",
    other_names=(
        (r"[gs]et([A-Z]\w*)Attribute", r"\1"),
        (r"(?:[gs]et|is|scope)([A-Z]\w*)", r"\1"),
    ),
    has_bare_members=False,
    directives=r"@(?:dataProvider|depends)\s+",
    titles=r"\b(?:describe|it|test)\(",
    exported=r"^(?!.*\bprivate\b)",
)
