from codemem.indexer.facets.conventions import PLAIN

_GO = PLAIN._replace(
    describing_files=("doc.go", "{folder}.go"),
    file_doc=r"^(// Package .*+\n(?://.*+\n)*+)",
    named_receiver=r"func \((\w+) ",
    bare_names=("folder",),
    declared_by="keyword",
    frames="function above path",
)
CONVENTIONS = {"go": _GO}
