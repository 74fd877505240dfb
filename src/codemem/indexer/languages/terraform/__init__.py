"""Terraform and OpenTofu."""

from codemem.indexer.family import Dialect, schema_family

FAMILY = schema_family(
    __name__,
    Dialect(
        "terraform",
        "reading:LANGUAGE",
        (".tf", ".tofu"),
        is_masked_as_text=True,
        strings=("<<END",),
    ),
)
