from codemem.indexer.facets.conventions import Conventions

_SCALA = Conventions(
    entry_files={},
    module_files=(),
    describing_files=(),
    file_doc="",
    modules_are_paths=True,
    constructors=("this",),
    named_receiver="",
    bare_names=("members", "folder"),
    declared_by="keyword",
    indentation_matters=True,
    maintainability=None,
    frames="innermost first",
)
CONVENTIONS = {"scala": _SCALA}
