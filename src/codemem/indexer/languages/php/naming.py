from codemem.indexer.facets.naming import NEVER, Naming

NAMING = Naming(
    run_by_language=r"__(?!construct)\w+",
    run_on_loading=NEVER,
    override_mark="",
    harmless=r"Override|Deprecated|Pure|\w*Exception",
    computed_lookup=r"->\{|(?:->|::)\$\w+\(|\bcall_user_func(?:_array)?\(|\[\$this,\s*(?![\"']\w+[\"']\])",
    other_names=(
        (r"[gs]et([A-Z]\w*)Attribute", r"\1"),
        (r"(?:[gs]et|is|scope)([A-Z]\w*)", r"\1"),
    ),
    directives=r"@(?:dataProvider|depends)\s+",
    titles=r"\b(?:describe|it|test)\(",
    exported=r"(?!private)",
    marks_exports=True,
    not_importable=NEVER,
)
