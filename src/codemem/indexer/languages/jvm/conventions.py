from codemem.indexer.facets.conventions import OPENING_DOC_BLOCK, PLAIN

_JAVA = PLAIN._replace(
    describing_files=("package-info.java",),
    file_doc=OPENING_DOC_BLOCK,
    modules_are_paths=True,
    bare_names=("members", "folder"),
    declared_by="parameters",
)
CONVENTIONS = {
    "java": _JAVA,
    "kotlin": _JAVA._replace(constructors=("constructor",), declared_by="keyword"),
}
