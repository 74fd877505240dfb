from codemem.indexer.facets.conventions import OPENING_DOC_BLOCK, PLAIN

_CSHARP = PLAIN._replace(
    entry_files={"Program.cs": "the program starts here"},
    file_doc=OPENING_DOC_BLOCK,
    bare_names=("members", "folder"),
    declared_by="parameters",
)
CONVENTIONS = {"csharp": _CSHARP}
