from codemem.indexer.facets.conventions import Conventions

_SWIFT = Conventions(
    entry_files={"main.swift": "a Swift program"},
    module_files=(),
    describing_files=(),
    file_doc="",
    modules_are_paths=False,
    constructors=("init",),
    named_receiver="",
    bare_names=("members", "folder"),
    declared_by="keyword",
    indentation_matters=False,
    maintainability=None,
    frames="innermost first",
)
CONVENTIONS = {"swift": _SWIFT}
