"""Rust."""

from codemem.indexer.family import Dialect, Family

FAMILY = Family(
    "rust",
    __name__,
    dialects=[Dialect("rust", "reading:LANGUAGE", (".rs",))],
    manifests=("Cargo.toml",),
    frameworks=[],
    lacks=(),
)
