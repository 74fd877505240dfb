from codemem.indexer.facets.conventions import OPENING_DOC_BLOCK, Conventions

_JAVA = Conventions(
    entry_files={},
    module_files=(),
    describing_files=("package-info.java",),
    file_doc=OPENING_DOC_BLOCK,
    modules_are_paths=True,
    constructors=(),
    named_receiver="",
    bare_names=("members", "folder"),
    declared_by="parameters",
    indentation_matters=False,
    maintainability=None,
    frames="innermost first",
)
CONVENTIONS = {
    "java": _JAVA,
    "kotlin": _JAVA._replace(constructors=("constructor",), declared_by="keyword"),
}
