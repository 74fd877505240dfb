"""Elixir."""

from codemem.indexer.family import Dialect, Family

FAMILY = Family(
    "elixir",
    __name__,
    dialects=[
        Dialect(
            "elixir",
            "reading:LANGUAGE",
            (".ex", ".exs"),
            strings=("~s()",),
            interpreters=("elixir",),
            is_pinned_as_text=True,
        )
    ],
    manifests=(),
    frameworks=[],
    lacks=("borders", "manifests", "registry"),
)
