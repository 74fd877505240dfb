from codemem.indexer.facets.conventions import PLAIN

_DART = PLAIN._replace(
    entry_files={"main.dart": "a Dart program"},
    bare_names=("members", "included"),
    declared_by="parameters",
)
CONVENTIONS = {"dart": _DART}
