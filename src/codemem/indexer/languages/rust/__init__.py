"""Rust."""

from codemem.indexer.family import Dialect, Family, KnownFramework

FAMILY = Family(
    "rust",
    __name__,
    dialects=[Dialect("rust", "reading:LANGUAGE", (".rs",), strings=('#""#',))],
    manifests=("Cargo.toml",),
    frameworks=[
        # An import starts with the inline module that it stands in.
        KnownFramework(
            ".axum",
            r"[\w.]*\|axum",
            calls="new|route|(?:route_)?layer|(?:route|nest)_service|get|post|put|patch|delete|any",
            types=r"Router(?:<.*>)?",
        ),
        KnownFramework(".rust_clients", r"[\w.]*\|(?:axum|reqwest|http|hyper)"),
    ],
    lacks=(),
)
