"""Lua."""

from codemem.indexer.family import Dialect, Family

FAMILY = Family(
    "lua",
    __name__,
    dialects=[
        Dialect(
            "lua",
            "reading:LANGUAGE",
            (".lua",),
            interpreters=("lua", "luajit"),
            is_pinned_as_text=True,
            strings=("[[]]", "--"),
        )
    ],
    manifests=(),
    frameworks=[],
    lacks=("borders", "manifests", "registry"),
)
