from codemem.indexer.facets.conventions import Conventions

_LUA = Conventions(
    entry_files={"main.lua": "a Lua program"},
    module_files=("init.lua",),
    describing_files=(),
    file_doc="",
    modules_are_paths=True,
    constructors=(),
    named_receiver="",
    bare_names=("folder",),
    declared_by="keyword",
    indentation_matters=False,
    maintainability=None,
    frames="innermost first",
)
CONVENTIONS = {"lua": _LUA}
