"""C and C++."""

from codemem.indexer.family import Dialect, Family

_CPP = (".cc", ".cpp", ".cxx", ".c++", ".hh", ".hpp", ".hxx", ".h++", ".ipp", ".tpp", ".tcc")
_RAW = ('R"()"',)

FAMILY = Family(
    "c",
    __name__,
    dialects=[
        Dialect(
            "cpp",
            "reading:CPP",
            (*_CPP, ".inl", ".cppm", ".ixx", ".cu", ".cuh", ".ino"),
            strings=_RAW,
        ),
        Dialect("c", "reading:PLAIN", (".c",)),
        Dialect("c", "reading:CPP", (".h",), strings=_RAW),
    ],
    manifests=(),
    frameworks=[],
    lacks=("borders", "manifests", "registry"),
)
