from codemem.indexer.facets.conventions import Conventions

_SHELL = Conventions(
    entry_files={},
    module_files=(),
    describing_files=(),
    file_doc="",
    modules_are_paths=False,
    constructors=(),
    named_receiver="",
    bare_names=("included",),
    declared_by="parser",
    indentation_matters=False,
    maintainability=None,
    frames="innermost first",
)
CONVENTIONS = {"shell": _SHELL}
