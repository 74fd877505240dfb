from codemem.indexer.facets.conventions import OPENING_DOC_BLOCK, PLAIN

_C = PLAIN._replace(
    file_doc=r"^((?://!.*+\n)++)|" + OPENING_DOC_BLOCK,
    bare_names=("members", "folder", "included"),
    declared_by="parser",  # Macros, templates and initialisers hide names from all else.
)
CONVENTIONS = {"c": _C, "cpp": _C}
