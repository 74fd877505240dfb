from codemem.indexer.facets.conventions import OPENING_DOC_BLOCK, Conventions

_C = Conventions(
    entry_files={},
    module_files=(),
    describing_files=(),
    file_doc=r"^((?://!.*+\n)++)|" + OPENING_DOC_BLOCK,
    modules_are_paths=False,
    constructors=(),
    named_receiver="",
    bare_names=("members", "folder", "included"),
    declared_by="parser",  # Macros, templates and initialisers hide names from all else.
    indentation_matters=False,
    maintainability=None,
    frames="innermost first",
)
CONVENTIONS = {"c": _C, "cpp": _C}
