from codemem.indexer.facets.conventions import PLAIN

_SCALA = PLAIN._replace(
    modules_are_paths=True,
    constructors=("this",),
    bare_names=("members", "folder"),
    declared_by="keyword",
    indentation_matters=True,
)
CONVENTIONS = {"scala": _SCALA}
