"""C and C++."""

from codemem.indexer.family import Dialect, Family

_CPP = (".cc", ".cpp", ".cxx", ".c++", ".hh", ".hpp", ".hxx", ".h++", ".ipp", ".tpp", ".tcc")

FAMILY = Family(
    "c",
    __name__,
    dialects=[
        Dialect("cpp", "reading:CPP", (*_CPP, ".inl", ".cppm", ".ixx", ".cu", ".cuh", ".ino")),
        Dialect("c", "reading:PLAIN", (".c",)),
        Dialect("c", "reading:CPP", (".h",)),
    ],
    manifests=(),
    frameworks=[],
    lacks=("borders", "manifests", "registry"),
)
