from codemem.indexer.facets.conventions import Conventions

_ELIXIR = Conventions(
    entry_files={"application.ex": "an OTP application"},
    module_files=(),
    describing_files=(),
    file_doc="",
    modules_are_paths=False,
    constructors=(),
    named_receiver="",
    bare_names=("members",),
    declared_by="keyword",
    indentation_matters=False,
    maintainability=None,
    frames="innermost first",
)
CONVENTIONS = {"elixir": _ELIXIR}
