"""Java and Kotlin."""

from codemem.indexer.family import Dialect, Family, KnownFramework

_VERBS = "get|post|put|patch|delete|head|options"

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
        KnownFramework(".messages", r"org\.springframework\.(?:context|transaction|modulith)"),
        KnownFramework(".jax_rs", r"(?:jakarta|javax)\.ws\.rs"),
        KnownFramework(
            ".ktor",
            r"io\.ktor(?:\.server)?\.routing",
            calls=f"{_VERBS}|webSocket|sse|handle|rout(?:e|ing)|resource",
        ),
        KnownFramework(
            ".jvm_clients", r"org\.springframework|io\.(?:ktor|restassured)|(?:jakarta|javax)\.ws"
        ),
        KnownFramework(".declared_clients", r"retrofit2|org\.springframework\.web\.service"),
        KnownFramework(".lombok", "lombok"),
    ],
    lacks=(),
)
