"""Dart, with Flutter."""

from codemem.indexer.family import Dialect, Family

FAMILY = Family(
    "dart",
    __name__,
    dialects=[Dialect("dart", "reading:LANGUAGE", (".dart",), is_pinned_as_text=True)],
    manifests=("pubspec.yaml",),
    frameworks=[],
    lacks=("borders", "manifests", "registry"),
)
