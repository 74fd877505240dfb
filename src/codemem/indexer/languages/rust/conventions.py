from codemem.indexer.facets.conventions import PLAIN

_RUST = PLAIN._replace(
    entry_files={"lib.rs": "the root of the crate"},
    module_files=("mod.rs",),
    describing_files=("mod.rs", "lib.rs"),
    file_doc=r"^((?://!.*+\n)++)",
    declared_by="keyword",
)
CONVENTIONS = {"rust": _RUST}
