"""PHP."""

from codemem.indexer.family import Dialect, Family, KnownFramework

FAMILY = Family(
    "php",
    __name__,
    dialects=[Dialect("php", "reading:LANGUAGE", (".php", ".phtml"), interpreters=("php",))],
    manifests=(),
    frameworks=[KnownFramework(".laravel", "Illuminate")],
    lacks=("borders", "registry"),
)
