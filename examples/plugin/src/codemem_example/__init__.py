"""Every command loads these declarations, so they import nothing else."""

from codemem.indexer.family import Dialect, Family, KnownFramework

STARLARK = Family(
    "starlark",
    "codemem_example.starlark",
    dialects=[Dialect("starlark", "reading:LANGUAGE", (".bzl", ".bazel"), file_names=("BUILD",))],
    manifests=(),
    frameworks=[],
    lacks=("borders", "manifests", "registry", "testing"),
)
BOTTLE = KnownFramework("codemem_example.bottle", imports="bottle", family="python")
