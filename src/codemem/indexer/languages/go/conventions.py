from codemem.indexer.facets.conventions import Conventions

_GO = Conventions(
    entry_files={},
    module_files=(),
    describing_files=("doc.go", "{folder}.go"),
    file_doc=r"^(// Package .*+\n(?://.*+\n)*+)",
    modules_are_paths=False,
    constructors=(),
    named_receiver=r"func \((\w+) ",
    bare_names=("folder",),
    declared_by="keyword",
    indentation_matters=False,
    maintainability=None,
    frames="function above path",
)
CONVENTIONS = {"go": _GO}
