"""Scripts for sh and Bash, and the tests of Bats."""

from codemem.indexer.family import Dialect, Family

FAMILY = Family(
    "shell",
    __name__,
    dialects=[
        Dialect(
            "shell",
            "reading:LANGUAGE",
            (".sh", ".bash", ".bats"),
            interpreters=("sh", "bash", "dash", "bats"),
            is_masked_as_text=True,
            strings=("<<END", "$''"),
            is_pinned_as_text=True,
        )
    ],
    manifests=(),
    frameworks=[],
    lacks=("borders", "manifests", "registry"),
)
