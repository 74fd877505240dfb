from codemem.indexer.facets.conventions import Conventions

_RUST = Conventions(
    entry_files={"lib.rs": "the root of the crate"},
    module_files=("mod.rs",),
    describing_files=("mod.rs", "lib.rs"),
    file_doc=r"^((?://!.*+\n)++)",
    modules_are_paths=False,
    constructors=(),
    named_receiver="",
    bare_names=(),
    declared_by="keyword",
    indentation_matters=False,
    maintainability=None,
    frames="innermost first",
)
CONVENTIONS = {"rust": _RUST}
