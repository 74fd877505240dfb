from codemem.indexer.facets.conventions import Conventions

_DART = Conventions(
    entry_files={"main.dart": "a Dart program"},
    module_files=(),
    describing_files=(),
    file_doc="",
    modules_are_paths=False,
    constructors=(),
    named_receiver="",
    bare_names=("members", "included"),
    declared_by="parameters",
    indentation_matters=False,
    maintainability=None,
    frames="innermost first",
)
CONVENTIONS = {"dart": _DART}
