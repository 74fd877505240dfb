from codemem.indexer.facets.conventions import Conventions

CONVENTIONS = {
    "starlark": Conventions(
        entry_files={},
        module_files=(),
        describing_files=(),
        file_doc=r'\A"""((?s:.*?))"""',
        modules_are_paths=False,
        constructors=(),
        named_receiver="",
        bare_names=(),
        declared_by="keyword",
        indentation_matters=True,
        maintainability=None,
        frames="innermost last",
    )
}
