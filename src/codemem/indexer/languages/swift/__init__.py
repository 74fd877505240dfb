"""Swift."""

from codemem.indexer.family import Dialect, Family

FAMILY = Family(
    "swift",
    __name__,
    dialects=[
        Dialect("swift", "reading:LANGUAGE", (".swift",), is_pinned_as_text=True, strings=('#""#',))
    ],
    manifests=(),
    frameworks=[],
    lacks=("borders", "manifests", "registry"),
)
