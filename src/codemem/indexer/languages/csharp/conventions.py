from codemem.indexer.facets.conventions import OPENING_DOC_BLOCK, Conventions

_CSHARP = Conventions(
    entry_files={"Program.cs": "the program starts here"},
    module_files=(),
    describing_files=(),
    file_doc=OPENING_DOC_BLOCK,
    modules_are_paths=False,
    constructors=(),
    named_receiver="",
    bare_names=("members", "folder"),
    declared_by="parameters",
    indentation_matters=False,
    maintainability=None,
    frames="innermost first",
)
CONVENTIONS = {"csharp": _CSHARP}
