from codemem.indexer.facets.conventions import PLAIN

CONVENTIONS = {
    "starlark": PLAIN._replace(
        file_doc=r'\A"""((?s:.*?))"""',
        declared_by="keyword",
        indentation_matters=True,
        frames="innermost last",
    )
}
