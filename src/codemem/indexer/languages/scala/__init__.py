"""Scala 2 and 3."""

from codemem.indexer.family import Dialect, Family

FAMILY = Family(
    "scala",
    __name__,
    dialects=[Dialect("scala", "reading:LANGUAGE", (".scala", ".sc"), is_pinned_as_text=True)],
    manifests=(),
    frameworks=[],
    lacks=("borders", "manifests", "registry"),
)
