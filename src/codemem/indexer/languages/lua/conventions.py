from codemem.indexer.facets.conventions import PLAIN

_LUA = PLAIN._replace(
    entry_files={"main.lua": "a Lua program"},
    module_files=("init.lua",),
    modules_are_paths=True,
    bare_names=("folder",),
    declared_by="keyword",
)
CONVENTIONS = {"lua": _LUA}
