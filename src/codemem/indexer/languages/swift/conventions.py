from codemem.indexer.facets.conventions import PLAIN

_SWIFT = PLAIN._replace(
    entry_files={"main.swift": "a Swift program"},
    constructors=("init",),
    bare_names=("members", "folder"),
    declared_by="keyword",
)
CONVENTIONS = {"swift": _SWIFT}
