from codemem.indexer.facets.conventions import Conventions

_PHP = Conventions(
    entry_files={},
    module_files=(),
    describing_files=(),
    file_doc="",
    modules_are_paths=False,
    constructors=("__construct",),
    named_receiver="",
    bare_names=("folder", "included"),
    declared_by="keyword",
    indentation_matters=False,
    maintainability=None,
    frames="innermost first",
)
CONVENTIONS = {"php": _PHP}
