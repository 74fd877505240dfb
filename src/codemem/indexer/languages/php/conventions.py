from codemem.indexer.facets.conventions import PLAIN

_PHP = PLAIN._replace(
    constructors=("__construct",), bare_names=("folder", "included"), declared_by="keyword"
)
CONVENTIONS = {"php": _PHP}
