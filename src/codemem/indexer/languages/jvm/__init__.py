"""Java and Kotlin."""

from codemem.indexer.family import Dialect, Family, KnownFramework

FAMILY = Family(
    "jvm",
    __name__,
    dialects=[
        Dialect("java", "java:LANGUAGE", (".java",)),
        Dialect("kotlin", "kotlin:LANGUAGE", (".kt", ".kts")),
    ],
    manifests=(),
    frameworks=[
        KnownFramework(".spring", r"org\.springframework"),
        KnownFramework(".lombok", "lombok"),
    ],
    lacks=(),
)
