"""C#."""

from codemem.indexer.family import Dialect, Family

FAMILY = Family(
    "csharp",
    __name__,
    dialects=[Dialect("csharp", "reading:LANGUAGE", (".cs", ".csx"))],
    manifests=(),
    frameworks=[],
    lacks=("borders", "manifests", "registry"),
)
